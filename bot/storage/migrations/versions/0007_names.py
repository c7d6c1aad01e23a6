"""People's current names, starting from those that were saved with their results."""

from alembic.op import create_table, execute
from sqlalchemy import Column, Text

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    create_table(
        "names",
        Column("server", Text, primary_key=True),
        Column("person", Text, primary_key=True),
        Column("name", Text, nullable=False),
    )
    saved = " UNION ".join(
        f"SELECT server, person, name FROM {table}" for table in ("standings", "challengers", "wrummy_tries")
    )
    execute(
        f"INSERT INTO names SELECT server, person, min(name) FROM ({saved}) AS saved GROUP BY server, person"
    )
