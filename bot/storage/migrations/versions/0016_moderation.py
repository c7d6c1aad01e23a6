"""The moderators' log, the counts from which ranks are found, and an index of each server's results."""

from alembic.op import create_index, create_table, execute
from sqlalchemy import Column, Double, Integer, Text

revision = "0016"
down_revision = "0015"


def upgrade() -> None:
    create_table(
        "moderator_log",
        Column("server", Text, primary_key=True),
        Column("number", Integer, primary_key=True),
        Column("at", Double, nullable=False),
        Column("command", Text, nullable=False),
        Column("options", Text, nullable=False),
    )
    create_table(
        "moderator_log_people",
        Column("server", Text, primary_key=True),
        Column("number", Integer, primary_key=True),
        Column("part", Text, primary_key=True),
        Column("person", Text, nullable=False),
        Column("name", Text, nullable=False),
    )
    create_index("moderator_log_person", "moderator_log_people", ["person"])
    create_index("results_player", "results", ["server", "person", "at"])
    create_table(
        "rank_counts",
        Column("server", Text, primary_key=True),
        Column("game", Text, primary_key=True),
        Column("period", Text, primary_key=True),
        Column("tier", Integer, primary_key=True),
        Column("figure", Integer, primary_key=True),
        Column("players", Integer, nullable=False),
        sqlite_with_rowid=False,
    )
    board = "server, game, period"
    execute(
        f"INSERT INTO rank_counts SELECT {board}, -1, wins, count(*) FROM standings GROUP BY {board}, wins "
        f"UNION ALL SELECT {board}, wins, points, count(*) FROM standings GROUP BY {board}, wins, points"
    )
