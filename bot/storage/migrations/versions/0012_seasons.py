"""Seasons, teams and reminders, and the kind and place of each result."""

from alembic.op import add_column, create_index, create_table, execute
from sqlalchemy import Boolean, Column, Double, Integer, LargeBinary, Text

revision = "0012"
down_revision = "0011"


def upgrade() -> None:
    _create_reminders()
    _create_seasons()
    add_column("results", Column("kind", Text, nullable=False, server_default="table"))
    add_column("results", Column("place", Integer))
    execute("UPDATE results SET kind = 'solo' WHERE game = 'wrummy'")
    # Places are fixed now, so that erasing one player later moves no other up.
    execute(
        """UPDATE results SET place = 1 + (
            SELECT count(*) FROM results rival WHERE rival.table_id = results.table_id
                AND (rival.won, rival.points) > (results.won, results.points)
        ) WHERE kind = 'table'"""
    )
    execute(
        """UPDATE results SET kind = 'daily' WHERE game = 'wrummy' AND EXISTS (
            SELECT 1 FROM attempts a JOIN editions e
                ON e.server = a.server AND e.contest = a.contest AND e.number = a.edition
            WHERE a.person = results.person AND a.contest = 'wrummy-daily' AND a.server = results.server
                AND a.points = results.points AND results.at BETWEEN e.opened_at AND e.closes_at
        )"""
    )


def _create_reminders() -> None:
    create_table(
        "reminder_choices",
        *(Column(name, Text, primary_key=True) for name in ("server", "kind", "channel", "person")),
        Column("wanted", Boolean, nullable=False),
    )
    create_table(
        "recipients",
        Column("person", Text, primary_key=True),
        Column("server", Text),
        Column("zone", Text),
        Column("day", Integer, nullable=False),
        Column("sent", Integer, nullable=False),
    )
    create_table(
        "held_reminders",
        *(Column(name, Text, primary_key=True) for name in ("server", "person", "kind", "about")),
        Column("due", Double, nullable=False),
        Column("until", Double, nullable=False),
        Column("screen", LargeBinary, nullable=False),
    )
    create_index("reminder_choices_person", "reminder_choices", ["person"])
    create_index("held_reminders_due", "held_reminders", ["server", "due"])


def _create_seasons() -> None:
    create_table(
        "season_points",
        Column("server", Text, primary_key=True),
        Column("month", Integer, primary_key=True),
        Column("person", Text, primary_key=True),
        Column("name", Text, nullable=False),
        *(Column(name, Integer, nullable=False) for name in ("points", "played", "for_places")),
    )
    create_table(
        "season_progress",
        Column("server", Text, primary_key=True),
        Column("contest", Text, primary_key=True),
        Column("edition", Integer, nullable=False),
    )
    create_table(
        "team_members",
        Column("server", Text, primary_key=True),
        Column("person", Text, primary_key=True),
        Column("season", Integer, primary_key=True),
        Column("team", Text, nullable=False),
    )
