"""The ids of DM channels on Discord."""

from alembic import op
from sqlalchemy import Column, Double, Text

revision = "0009"
down_revision = "0008"


def upgrade() -> None:
    op.create_table(
        "discord_dms",
        Column("person", Text, primary_key=True),
        Column("bot", Text, nullable=False),
        Column("channel", Text, nullable=False),
        Column("at", Double, nullable=False),
    )
    op.create_index("discord_dms_at", "discord_dms", ["at"])
