"""The core tables of the database, as they are now. A change here needs a migration.

Erasure goes by the names of columns. Call a column that holds a person's id `person`, and one that holds a
server's id `server`, and the table's rows are erased with that person or server.
"""

from pathlib import Path

from sqlalchemy import BigInteger, Boolean, Column, Double, Index, Integer, LargeBinary, MetaData, Table, Text

# The newest migration. Its file is named for it, which saves importing Alembic at every start.
REVISION = max(file.name[:4] for file in Path(__file__).parent.glob("migrations/versions/[0-9]*.py"))

metadata = MetaData()

# Every game that is open or lately over.
tables = Table(
    "tables",
    metadata,
    Column("id", Text, primary_key=True),
    Column("platform", Text, nullable=False),
    Column("server", Text),
    Column("place", Text, unique=True),  # Its channel or solo player, until it is over.
    Column("timed", Boolean, nullable=False),
    Column("solo", Boolean, nullable=False),
    Column("due", Double),
    Column("touched", Double, nullable=False),
    Column("data", LargeBinary, nullable=False),
    Index("tables_due", "platform", "due"),
    Index("tables_server", "server"),
)

# The table that owns each person's DMs: one seat for a person.
seats = Table(
    "seats",
    metadata,
    Column("person", Text, primary_key=True),
    Column("table_id", Text, nullable=False),
)

# Everyone who has sat at each table that is still kept, so that a person can be forgotten.
sitters = Table(
    "sitters",
    metadata,
    Column("table_id", Text, primary_key=True),
    Column("person", Text, primary_key=True),
    Index("sitters_person", "person"),
)

# The keys of events that have been handled, so that one which arrives twice has one effect.
seen = Table(
    "seen",
    metadata,
    Column("key", Text, primary_key=True),
    Column("at", Double, nullable=False),
    sqlite_with_rowid=False,
)

# Posts that have yet to be sent.
outbox = Table(
    "outbox",
    metadata,
    Column("position", BigInteger().with_variant(Integer, "sqlite"), primary_key=True),
    Column("nonce", Text, nullable=False, unique=True),
    Column("platform", Text, nullable=False),
    Column("address", Text, nullable=False),
    Column("worker", Integer),  # The worker that is sending it.
    Column("data", LargeBinary, nullable=False),
)

# The message that each slot holds, so that a later post in the slot can edit it.
slots = Table(
    "slots",
    metadata,
    Column("address", Text, primary_key=True),
    Column("slot", Text, primary_key=True),
    Column("message", Text, nullable=False),
    Column("at", Double, nullable=False),
)

# The later pages of long posts. The SQL name is that of the first release.
stored_pages = Table(
    "shelf",
    metadata,
    Column("key", Text, primary_key=True),
    Column("at", Double, nullable=False),
    Column("data", LargeBinary, nullable=False),
)

# Timers that belong to no table. The SQL name is that of the first release.
scheduled_jobs = Table(
    "chores",
    metadata,
    Column("platform", Text, primary_key=True),
    Column("name", Text, primary_key=True),
    Column("subject", Text, primary_key=True),
    Column("due", Double, nullable=False),
    Index("chores_due", "platform", "due"),
)

# Each person's result in each finished game.
results = Table(
    "results",
    metadata,
    Column("table_id", Text, primary_key=True),
    Column("person", Text, primary_key=True),
    Column("server", Text, nullable=False),
    Column("game", Text, nullable=False),
    Column("at", Double, nullable=False),
    Column("points", Integer, nullable=False),
    Column("best", Integer, nullable=False),
    Column("won", Boolean, nullable=False),
    Column("ranked", Boolean, nullable=False),
    Column("kind", Text, nullable=False, server_default="table"),  # Or "solo", "duel" or "daily".
    Column("place", Integer),  # None if it was played alone, or saved before places were.
    Column("language", Text),  # None if it was saved before languages were.
    Index("results_player", "server", "person", "at"),
)

# The results, summed for each period, so that a leaderboard reads only its own rows.
# Change it only through `rankings.standings`, which keeps `rank_counts` in step.
standings = Table(
    "standings",
    metadata,
    Column("server", Text, primary_key=True),
    Column("game", Text, primary_key=True),
    Column("period", Text, primary_key=True),
    Column("person", Text, primary_key=True),
    Column("name", Text, nullable=False),
    Column("games", Integer, nullable=False),
    Column("wins", Integer, nullable=False),
    Column("points", Integer, nullable=False),
    Column("best", Integer, nullable=False),
    Index("standings_rank", "server", "game", "period", "wins", "points"),
)

# Each server's settings, as JSON.
servers = Table(
    "servers",
    metadata,
    Column("server", Text, primary_key=True),
    Column("data", LargeBinary, nullable=False),
)

# The people whom a server's own moderators have named as moderators too.
moderators = Table(
    "moderators",
    metadata,
    Column("server", Text, primary_key=True),
    Column("person", Text, primary_key=True),
    Column("name", Text, nullable=False),
)

# Each player's rating, streak and bests in one game.
profiles = Table(
    "profiles",
    metadata,
    Column("server", Text, primary_key=True),
    Column("game", Text, primary_key=True),
    Column("person", Text, primary_key=True),
    Column("name", Text, nullable=False),
    Column("skill", Double),
    Column("doubt", Double),
    Column("streak", Integer, nullable=False),
    Column("best_streak", Integer, nullable=False),
    Column("best", Integer, nullable=False),
    Column("longest_word", Text, nullable=False),
    Column("letters", Integer, nullable=False),
    *(Index(f"profiles_{figure}", "server", "game", figure) for figure in ("best", "letters", "best_streak")),
)

# The bests of `profiles` are in the default language. These are those in each other one.
language_bests = Table(
    "language_bests",
    metadata,
    Column("server", Text, primary_key=True),
    Column("game", Text, primary_key=True),
    Column("language", Text, primary_key=True),
    Column("person", Text, primary_key=True),
    Column("name", Text, nullable=False),
    Column("best", Integer, nullable=False),
    Column("longest_word", Text, nullable=False),
    Column("letters", Integer, nullable=False),
)

# What each person on a server's leaderboards or standings is called there now.
names = Table(
    "names",
    metadata,
    Column("server", Text, primary_key=True),
    Column("person", Text, primary_key=True),
    Column("name", Text, nullable=False),
)

# Each person's season points, by month. `bot.contests.seasons` says how months and seasons are numbered.
season_points = Table(
    "season_points",
    metadata,
    Column("server", Text, primary_key=True),
    Column("month", Integer, primary_key=True),
    Column("person", Text, primary_key=True),
    Column("name", Text, nullable=False),
    Column("points", Integer, nullable=False),
    Column("played", Integer, nullable=False),  # How many contests.
    Column("for_places", Integer, nullable=False),  # The points for their places, before any weighing.
)

# The last edition of each contest that has been added to the season points.
season_progress = Table(
    "season_progress",
    metadata,
    Column("server", Text, primary_key=True),
    Column("contest", Text, primary_key=True),
    Column("edition", Integer, nullable=False),
)

# The team that a person is in, from this season until their next row. An empty name is no team.
team_members = Table(
    "team_members",
    metadata,
    Column("server", Text, primary_key=True),
    Column("person", Text, primary_key=True),
    Column("season", Integer, primary_key=True),
    Column("team", Text, nullable=False),
)

# Who has been shown how to play Wrummy.
wrummy_players = Table(
    "wrummy_players", metadata, Column("person", Text, primary_key=True), Column("server", Text)
)
