"""Wrummy's deals, daily tries and players."""

from alembic.op import create_table
from sqlalchemy import BigInteger, Boolean, Column, Integer, LargeBinary, Text

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    create_table(
        "wrummy_spares",
        Column("platform", Text, primary_key=True),
        Column("seed", BigInteger, primary_key=True),
        Column("deal", LargeBinary, nullable=False),
    )
    create_table(
        "wrummy_dailies",
        Column("server", Text, primary_key=True),
        Column("day", Text, primary_key=True),
        Column("deal", LargeBinary, nullable=False),
    )
    create_table(
        "wrummy_tries",
        Column("server", Text, primary_key=True),
        Column("day", Text, primary_key=True),
        Column("person", Text, primary_key=True),
        Column("name", Text, nullable=False),
        Column("won", Boolean),
        Column("helps", Integer, nullable=False),
        Column("words", Integer, nullable=False),
        Column("streak", Integer, nullable=False),
    )
    create_table("wrummy_players", Column("person", Text, primary_key=True), Column("server", Text))
