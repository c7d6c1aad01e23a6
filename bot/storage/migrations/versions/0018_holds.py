"""What each of a platform's workers has yet to handle, and an index by which they share the outbox."""

from alembic.op import create_index, create_table, get_bind
from sqlalchemy import Column, Double, Integer, Text

revision = "0018"
down_revision = "0017"


def upgrade() -> None:
    create_table(
        "holds",
        Column("worker", Integer, primary_key=True, autoincrement=False),
        Column("name", Text, primary_key=True),
        Column("platform", Text, nullable=False),
        Column("since", Double, nullable=False),
    )
    if get_bind().dialect.name == "postgresql":
        create_index("outbox_address", "outbox", ["address"])
