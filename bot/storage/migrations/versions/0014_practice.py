"""Games of WOW practice."""

from alembic.op import create_table
from sqlalchemy import Boolean, Column, Double, Integer, Text

revision = "0014"
down_revision = "0013"


def upgrade() -> None:
    create_table(
        "practice_games",
        Column("person", Text, primary_key=True),
        Column("table_id", Text, primary_key=True),
        Column("server", Text),
        Column("at", Double, nullable=False),
        Column("level", Text, nullable=False),
        Column("won", Boolean, nullable=False),
        Column("points", Integer, nullable=False),
        Column("best", Integer, nullable=False),
        Column("letters", Integer, nullable=False),
    )
