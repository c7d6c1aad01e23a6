"""An INSERT that can say what to do on a conflict, for SQLite and PostgreSQL alike."""

from sqlalchemy import Table
from sqlalchemy.dialects.sqlite import Insert, dml, insert

# The two share the syntax, and this attribute is all that PostgreSQL's compiler would miss.
dml.OnConflictClause.constraint_target = None  # type: ignore[attr-defined]

__all__ = ["insert", "replacing"]


def replacing(table: Table) -> Insert:
    """Inserts a whole row, over any that has its key."""
    row = insert(table)
    others = {column.name: row.excluded[column.name] for column in table.c if not column.primary_key}
    return row.on_conflict_do_update(table.primary_key, set_=others)
