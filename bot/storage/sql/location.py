"""Reads DATABASE_URL. It may hold a password, so no message repeats it."""

import os
from pathlib import Path

from games.common import Refusal


def sqlite_file(url: str) -> Path | None:
    """The file that the URL names, or None if it names a PostgreSQL database."""
    scheme, _, rest = url.partition("://")
    engine = scheme.lower().partition("+")[0]
    if engine in ("postgres", "postgresql"):
        return None
    if engine != "sqlite" or not rest.startswith("/") or rest in ("/", "/:memory:"):
        raise Refusal(
            "DATABASE_URL must name an SQLite file, as sqlite:///wordparlor.db does, "
            "or a PostgreSQL database, as postgres://user:password@host/name does."
        )
    return at_home(rest[1:])


def address_of(url: str) -> str:
    """A PostgreSQL URL's host and database, without the login or the options."""
    return url.partition("://")[2].partition("?")[0].rpartition("@")[2]


def at_home(path: str | Path) -> Path:
    """Expands a leading ~, as a shell would."""
    return Path(os.path.expanduser(path))  # noqa: PTH111 - Path.expanduser raises for a name that is no user's.
