"""Weekly bookings, Words of the Week and their challenge."""

from alembic.op import create_table
from sqlalchemy import Boolean, Column, Double, Integer, LargeBinary, Text

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    create_table(
        "bookings",
        Column("server", Text, primary_key=True),
        Column("name", Text, primary_key=True),
        Column("weekday", Integer, nullable=False),
        Column("minute", Integer, nullable=False),
        Column("zone", Text, nullable=False),
        Column("channel", Text),
        Column("detail", Text, nullable=False),
        Column("since", Double, nullable=False),
        Column("failures", Integer, nullable=False),
        Column("failed_at", Double, nullable=False),
    )
    create_table(
        "bookers",
        Column("server", Text, primary_key=True),
        Column("booking", Text, primary_key=True),
        Column("person", Text, nullable=False),
    )
    create_table(
        "weeks",
        Column("server", Text, primary_key=True),
        Column("day", Integer, primary_key=True),
        Column("follows", Integer, nullable=False),
        Column("deal", LargeBinary, nullable=False),
        Column("queued", Text, nullable=False),
        Column("posted_in", Text),
        Column("recapped", Boolean, nullable=False),
    )
    create_table(
        "challengers",
        Column("server", Text, primary_key=True),
        Column("person", Text, primary_key=True),
        Column("name", Text, nullable=False),
        Column("seen", Integer, nullable=False),
        Column("played", Integer, nullable=False),
        Column("streak", Integer, nullable=False),
        Column("shared", Integer, nullable=False),
    )
    create_table(
        "challenge_hands",
        Column("server", Text, primary_key=True),
        Column("day", Integer, primary_key=True),
        Column("person", Text, primary_key=True),
        Column("number", Integer, primary_key=True),
        Column("cards", Text, nullable=False),
        Column("table_id", Text),
        Column("score", Integer),
        Column("play", LargeBinary),
    )
