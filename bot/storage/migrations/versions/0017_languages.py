"""Each edition's language, and people's bests in languages other than English."""

from alembic.op import add_column, create_table
from sqlalchemy import Column, Integer, Text

revision = "0017"
down_revision = "0016"


def upgrade() -> None:
    add_column("editions", Column("language", Text, nullable=False, server_default="en"))
    create_table(
        "language_bests",
        Column("server", Text, primary_key=True),
        Column("game", Text, primary_key=True),
        Column("language", Text, primary_key=True),
        Column("person", Text, primary_key=True),
        Column("name", Text, nullable=False),
        Column("best", Integer, nullable=False),
        Column("longest_word", Text, nullable=False),
        Column("letters", Integer, nullable=False),
    )
