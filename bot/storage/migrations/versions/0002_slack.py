"""Slack's installations."""

from alembic import op
from sqlalchemy import Column, Double, Text

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.create_table(
        "slack_installations",
        Column("server", Text, primary_key=True),
        Column("token", Text, nullable=False),
        Column("at", Double, nullable=False),
    )
    op.create_table(
        "slack_states",
        Column("state", Text, primary_key=True),
        Column("expires", Double, nullable=False),
    )
