"""The schema's revisions: which one a database has, and how to bring it to a later one.

A database may hold other programs' tables, even an `alembic_version` or a `results`. So before anything is
created, read or dropped, these functions make sure that the tables with wordparlor's names are its own.
"""

import re
from functools import cache

from sqlalchemy import Connection, create_engine, func, inspect, select, text

from bot.storage.schema import REVISION
from bot.storage.sql import leftovers
from bot.storage.sql.lock_names import in_this_schema
from games.common import Refusal
lazy from bot.storage.sql.lease import refuse_if_served

VERSION_TABLE = "alembic_version"
OWN_TABLE = "sitters"  # Every revision has it, so it marks a database as wordparlor's.


def revision_of(connection: Connection) -> str | None:
    """None if wordparlor has never used this database."""
    present = _present(connection)
    if VERSION_TABLE not in present:
        return None
    if OWN_TABLE in present:
        match connection.scalars(text(f"SELECT version_num FROM {VERSION_TABLE}")).all():
            case [str(revision)] if is_revision(revision):
                return revision
    raise _not_ours(connection, VERSION_TABLE)


def is_revision(name: str) -> bool:
    return bool(re.fullmatch("(?!0000)[0-9]{4}", name))


def check_upgrade(connection: Connection) -> None:
    """Refuses a database from a newer release, or one in which a migration would meet another's table."""
    revision = revision_of(connection)
    others = _present(connection) - (table_names(revision) if revision else frozenset())
    if others:
        later = range(int(revision or 0) + 1, int(REVISION) + 1)
        if taken := others & {name for number in later for name in table_names(f"{number:04}")}:
            raise _not_ours(connection, min(taken))


def missing_tables(connection: Connection, revision: str) -> list[str]:
    return sorted(table_names(revision) - _present(connection))


def migrate(connection: Connection) -> None:
    if (revision := revision_of(connection)) != REVISION:
        lock_schema(connection)
        check_upgrade(connection)
        if (current := revision_of(connection)) and current != REVISION:  # Another worker may have done it.
            _refuse_if_in_use(connection, current)
        upgrade(connection, REVISION)
        if revision:  # Older releases left what they erased in the file.
            leftovers.mark(connection)


def _refuse_if_in_use(connection: Connection, revision: str) -> None:
    """An older release that is still running could save nothing to the upgraded tables."""
    try:
        refuse_if_served(connection, revision)
    except Refusal as served:
        raise Refusal(f"The database needs upgrading, and was left as it is. {served}") from None


def lock_schema(connection: Connection) -> None:
    """Keeps other processes from changing the schema until the transaction ends."""
    if connection.dialect.name == "sqlite":
        connection.exec_driver_sql("BEGIN IMMEDIATE")  # The driver would commit each schema change alone.
    else:
        connection.execute(
            select(func.pg_advisory_xact_lock(func.hashtext(in_this_schema("wordparlor migration"))))
        )


def upgrade(connection: Connection, revision: str) -> None:
    # Alembic is slow to import, and most starts have no need of it.
    from alembic import command, config

    settings = config.Config(attributes={"connection": connection})
    settings.set_main_option("script_location", "bot.storage:migrations")
    command.upgrade(settings, revision)


@cache
def table_names(revision: str) -> frozenset[str]:
    """wordparlor's tables at that revision, found by running the migrations in memory."""
    if revision > REVISION:
        raise Refusal("The database was written by a newer wordparlor. Upgrade this one.")
    scratch = create_engine("sqlite://")
    try:
        with scratch.begin() as connection:
            upgrade(connection, revision)
            return _present(connection)
    finally:
        scratch.dispose()


def _present(connection: Connection) -> frozenset[str]:
    inspector = inspect(connection)
    return frozenset([*inspector.get_table_names(), *inspector.get_view_names()])


def _not_ours(connection: Connection, table: str) -> Refusal:
    if connection.dialect.name == "sqlite":
        return Refusal(
            f"The table {table} in this file is another program's. Set DATABASE_URL to a new file."
        )
    return Refusal(
        f"The table {table} in this database is another program's. Give wordparlor its own database, or "
        "run CREATE SCHEMA parlor and add the option search_path=parlor to DATABASE_URL."
    )
