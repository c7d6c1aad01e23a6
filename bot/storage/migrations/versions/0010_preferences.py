"""Each person's choice of text in place of pictures."""

from alembic.op import create_table
from sqlalchemy import Boolean, Column, Text

revision = "0010"
down_revision = "0009"


def upgrade() -> None:
    create_table(
        "preferences",
        Column("person", Text, primary_key=True),
        Column("server", Text),
        Column("text_only", Boolean, nullable=False),
    )
