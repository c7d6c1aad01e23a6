"""An INSERT that can say what to do on a conflict, for SQLite and PostgreSQL alike."""

from sqlalchemy.dialects.sqlite import dml, insert

# The two share the syntax, and this attribute is all that PostgreSQL's compiler would miss.
dml.OnConflictClause.constraint_target = None  # type: ignore[attr-defined]

__all__ = ["insert"]
