"""Ratings and records."""

from alembic.op import create_index, create_table
from sqlalchemy import Column, Double, Integer, Text

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    create_table(
        "profiles",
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
    )
    for figure in ("best", "letters", "best_streak"):
        create_index(f"profiles_{figure}", "profiles", ["server", "game", figure])
