"""Tables, the outbox, timers and leaderboards."""

from alembic.op import create_index, create_table
from sqlalchemy import BigInteger, Boolean, Column, Double, Integer, LargeBinary, Text

revision = "0001"
down_revision = None


def upgrade() -> None:
    create_table(
        "tables",
        Column("id", Text, primary_key=True),
        Column("platform", Text, nullable=False),
        Column("server", Text),
        Column("place", Text, unique=True),
        Column("timed", Boolean, nullable=False),
        Column("solo", Boolean, nullable=False),
        Column("due", Double),
        Column("touched", Double, nullable=False),
        Column("data", LargeBinary, nullable=False),
    )
    create_index("tables_due", "tables", ["platform", "due"])
    create_index("tables_server", "tables", ["server"])
    create_table(
        "seats",
        Column("person", Text, primary_key=True),
        Column("table_id", Text, nullable=False),
    )
    create_table(
        "sitters", Column("table_id", Text, primary_key=True), Column("person", Text, primary_key=True)
    )
    create_index("sitters_person", "sitters", ["person"])
    create_table(
        "seen",
        Column("key", Text, primary_key=True),
        Column("at", Double, nullable=False),
        sqlite_with_rowid=False,
    )
    create_table(
        "outbox",
        Column("position", BigInteger().with_variant(Integer, "sqlite"), primary_key=True),
        Column("nonce", Text, nullable=False, unique=True),
        Column("platform", Text, nullable=False),
        Column("address", Text, nullable=False),
        Column("worker", Integer),
        Column("data", LargeBinary, nullable=False),
    )
    create_table(
        "slots",
        Column("address", Text, primary_key=True),
        Column("slot", Text, primary_key=True),
        Column("message", Text, nullable=False),
        Column("at", Double, nullable=False),
    )
    create_table(
        "shelf",
        Column("key", Text, primary_key=True),
        Column("at", Double, nullable=False),
        Column("data", LargeBinary, nullable=False),
    )
    create_table(
        "chores",
        Column("platform", Text, primary_key=True),
        Column("name", Text, primary_key=True),
        Column("subject", Text, primary_key=True),
        Column("due", Double, nullable=False),
    )
    create_index("chores_due", "chores", ["platform", "due"])
    create_table(
        "results",
        Column("table_id", Text, primary_key=True),
        Column("person", Text, primary_key=True),
        Column("server", Text, nullable=False),
        Column("game", Text, nullable=False),
        Column("at", Double, nullable=False),
        Column("points", Integer, nullable=False),
        Column("best", Integer, nullable=False),
        Column("won", Boolean, nullable=False),
        Column("ranked", Boolean, nullable=False),
    )
    create_table(
        "standings",
        Column("server", Text, primary_key=True),
        Column("game", Text, primary_key=True),
        Column("period", Text, primary_key=True),
        Column("person", Text, primary_key=True),
        Column("name", Text, nullable=False),
        Column("games", Integer, nullable=False),
        Column("wins", Integer, nullable=False),
        Column("points", Integer, nullable=False),
        Column("best", Integer, nullable=False),
    )
    create_index("standings_rank", "standings", ["server", "game", "period", "wins", "points"])
