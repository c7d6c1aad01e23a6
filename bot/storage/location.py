"""Reads DATABASE_URL. It may hold a password, so no message repeats it."""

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
    return Path(rest[1:]).expanduser()
