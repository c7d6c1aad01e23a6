"""PostgreSQL's advisory locks belong to a database, which may hold an installation in each of its schemas."""

from sqlalchemy import ColumnElement, Text, cast, func, literal_column


def in_this_schema(name: str | ColumnElement[str]) -> ColumnElement[str]:
    """The name to hash for a lock. In `public` it is the bare name, which older releases lock too."""
    return func.concat(literal_column("nullif(current_schema(), 'public') || ' '"), cast(name, Text))
