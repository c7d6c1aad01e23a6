"""How often each server's players have typed each refused word."""

from alembic.op import create_table
from sqlalchemy import Column, Double, Integer, Text

revision = "0013"
down_revision = "0012"


def upgrade() -> None:
    create_table(
        "refused_words",
        Column("server", Text, primary_key=True),
        Column("word", Text, primary_key=True),
        Column("times", Integer, nullable=False),
        Column("at", Double, nullable=False),
    )
