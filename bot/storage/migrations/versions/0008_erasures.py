"""The record of erasures."""

from alembic.op import create_table
from sqlalchemy import Column, Double, Text

revision = "0008"
down_revision = "0007"


def upgrade() -> None:
    create_table(
        "erasures",
        Column("digest", Text, primary_key=True),
        Column("key", Text, nullable=False),
        Column("stamp", Text, nullable=False),
        Column("at", Double, nullable=False),
    )
