"""An INSERT that can say what to do on a conflict, for SQLite and PostgreSQL alike.

SQLAlchemy has a class for each database, although the two share the syntax. These are SQLite's classes,
with the one attribute more that PostgreSQL's compiler reads.
"""

from typing import Any, Self

from sqlalchemy import Table
from sqlalchemy.dialects.sqlite import dml


class _DoNothing(dml.OnConflictDoNothing):
    inherit_cache = True
    constraint_target = None


class _DoUpdate(dml.OnConflictDoUpdate):
    inherit_cache = True
    constraint_target = None


class Insert(dml.Insert):
    inherit_cache = True

    def on_conflict_do_nothing(self, *arguments: Any, **options: Any) -> Self:  # noqa: ANN401
        return self.ext(_DoNothing(*arguments, **options))

    def on_conflict_do_update(self, *arguments: Any, **options: Any) -> Self:  # noqa: ANN401
        return self.ext(_DoUpdate(*arguments, **options))


def insert(table: Table) -> Insert:
    return Insert(table)


def replacing(table: Table) -> Insert:
    """Inserts a whole row, over any that has its key."""
    row = insert(table)
    others = {column.name: row.excluded[column.name] for column in table.c if not column.primary_key}
    return row.on_conflict_do_update(table.primary_key, set_=others)
