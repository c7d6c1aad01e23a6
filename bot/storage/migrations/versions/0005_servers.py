"""Servers' settings."""

from alembic.op import create_table
from sqlalchemy import Column, LargeBinary, Text

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    create_table(
        "servers", Column("server", Text, primary_key=True), Column("data", LargeBinary, nullable=False)
    )
    create_table(
        "moderators",
        Column("server", Text, primary_key=True),
        Column("person", Text, primary_key=True),
        Column("name", Text, nullable=False),
    )
