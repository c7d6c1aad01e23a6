"""Reads DATABASE_URL. It may hold a password, so no message repeats it."""

import os
from pathlib import Path

from games.common import Refusal


def sqlite_file(url: str) -> Path | None:
    """None for PostgreSQL."""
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


def at_home(path: str | Path) -> Path:
    """With a leading ~ as a shell reads it."""
    return Path(os.path.expanduser(path))  # noqa: PTH111 - Path.expanduser raises for a name that is no user's.
