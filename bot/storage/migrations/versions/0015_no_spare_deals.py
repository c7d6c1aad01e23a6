"""Expert Wrummy deals are no longer made ahead."""

from alembic.op import drop_table, execute

revision = "0015"
down_revision = "0014"


def upgrade() -> None:
    drop_table("wrummy_spares")
    execute("DELETE FROM chores WHERE name = 'wrummy spares'")
