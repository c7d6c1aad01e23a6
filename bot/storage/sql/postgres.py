"""Connects to PostgreSQL with a URL as psql would take it."""

import ssl
from contextlib import AsyncExitStack
from functools import partial
from typing import Any
from urllib.parse import parse_qsl, urlencode

import asyncpg
from sqlalchemy import NullPool, event
from sqlalchemy.engine import ExceptionContext
from sqlalchemy.ext.asyncio import AsyncEngine, create_async_engine

from bot.storage.sql.outage_reason import Unavailable
from bot.storage.sql.revisions import OWN_TABLE
from games.common import Refusal

OLDEST = 14  # The first with idle_session_timeout.
_CONNECT_SECONDS = 5
_STATEMENT_SECONDS = 60

# psql takes these options, and asyncpg would send them to the server as settings. None affects security,
# and the limit on each statement finds a dead connection as the keepalives would.
_UNUSED_OPTIONS = (
    "fallback_application_name",
    "keepalives",
    "keepalives_count",
    "keepalives_idle",
    "keepalives_interval",
    "load_balance_hosts",
    "sslcompression",
    "sslsni",
    "tcp_user_timeout",
)
_UNKNOWN_OPTION = ("42704", "55P02")  # The server has no such setting, or does not let a client set it.

# SQL for the schema that holds wordparlor's tables, or else the one in which they would be made.
OWN_SCHEMA = f"""coalesce(
    (SELECT nspname FROM pg_class JOIN pg_namespace n ON n.oid = relnamespace
     WHERE pg_class.oid = to_regclass('{OWN_TABLE}')),
    current_schema())"""


async def create_engine(url: str) -> AsyncEngine:
    """Refuses a server that wordparlor cannot work with."""
    arguments = connect_arguments(url)
    try:
        schema = await _check_server(arguments)
    except asyncpg.PostgresError as error:
        if error.sqlstate not in _UNKNOWN_OPTION:
            raise
        raise Refusal(f"PostgreSQL does not take an option in DATABASE_URL: {error}. Remove it.") from None
    except Unavailable as error:
        if "channel_binding=require" not in url or not _is_about_tls(error.__cause__):
            raise
        raise Refusal(
            "For channel_binding=require, wordparlor checks PostgreSQL's certificate, and that failed: "
            f"{error}. In DATABASE_URL, set sslrootcert to its issuer's file, or remove channel_binding."
        ) from None
    engine = create_async_engine(
        "postgresql+asyncpg://",
        async_creator=partial(_connect, arguments, schema),
        hide_parameters=True,  # They hold players' lists, which must not reach a log.
        poolclass=NullPool,  # Each user of the database keeps its one connection.
    )
    event.listen(engine.sync_engine, "handle_error", _blame_the_database)
    return engine


def connect_arguments(url: str) -> dict[str, Any]:
    """For `asyncpg.connect`, which reads the rest of the URL itself."""
    address, _, query = url.partition("://")[2].partition("?")
    options = {name: value for name, value in parse_qsl(query) if name not in _UNUSED_OPTIONS}
    seconds = int(options.pop("connect_timeout", 0))
    arguments: dict[str, Any] = {
        "timeout": seconds if seconds > 0 else _CONNECT_SECONDS,
        "command_timeout": _STATEMENT_SECONDS,
    }
    if options.pop("gssencmode", None) == "require":
        raise Refusal("wordparlor cannot encrypt with GSSAPI. In DATABASE_URL, use sslmode, not gssencmode.")
    # Channel binding keeps out an impostor. asyncpg lacks it, and a checked certificate does the same.
    if options.pop("channel_binding", None) == "require" and options.get("sslmode") != "verify-ca":
        options["sslmode"] = "verify-full"
        options.setdefault("sslrootcert", "system")
    if options.get("sslrootcert") == "system":
        arguments["ssl"] = context = ssl.create_default_context()
        if "sslcert" in options:
            context.load_cert_chain(options["sslcert"], options.get("sslkey"), options.get("sslpassword"))
    return arguments | {"dsn": f"postgresql://{address}?{urlencode(options)}"}


def _is_about_tls(error: BaseException | None) -> bool:
    return isinstance(error, ssl.SSLError) or "rejected SSL" in str(error)


async def _connect(arguments: dict[str, Any], schema: str | None = None) -> asyncpg.Connection:
    try:
        connection = await asyncpg.connect(**arguments)
        if schema:
            await connection.execute("SELECT set_config('search_path', quote_ident($1), false)", schema)
        return connection
    except OSError as error:
        raise Unavailable.because_of(error) from error


def _blame_the_database(context: ExceptionContext) -> Unavailable | None:
    """asyncpg passes on its socket's errors and timeouts as they are, so they look like a platform's."""
    error = context.original_exception
    if not isinstance(error, OSError):
        return None
    context.is_disconnect = True
    return Unavailable.because_of(error)


async def _check_server(arguments: dict[str, Any]) -> str | None:
    """Gives the schema that holds wordparlor's tables, if another comes before it on the search path.

    Connections then switch to it, since locks and new tables go by the path's first schema.
    """
    arguments = arguments | {"statement_cache_size": 0}  # A pooler would fail on a named statement.
    async with AsyncExitStack() as stack:
        first = await _connect(arguments)
        stack.push_async_callback(first.close)
        if (version := first.get_server_version().major) < OLDEST:
            raise Refusal(f"PostgreSQL {version} is too old. Use version {OLDEST} or later.")
        schema, leading = await first.fetchrow(f"SELECT {OWN_SCHEMA}, current_schema()")
        if schema is None:
            raise Refusal(
                "No schema on this user's search_path exists and is open to it. If DATABASE_URL has "
                "search_path=parlor, run: CREATE SCHEMA parlor AUTHORIZATION user"
            )
        elsewhere: str | None = None if schema == leading else schema
        if await _backend_of(first) == first.get_server_pid():
            return elsewhere  # Nothing stands between the two ends.
        second = await _connect(arguments)
        stack.push_async_callback(second.close)
        # In this order, a pooler shows itself whether it hands out its last backend or takes them in turn.
        order = (first, second, second, first, first, second, second)
        pairs = {(connection is first, await _backend_of(connection)) for connection in order}
    if len(pairs) != 2 or len({backend for _, backend in pairs}) != 2:
        raise Refusal(
            "DATABASE_URL leads to a pooler in transaction mode, such as PgBouncer, through which "
            "wordparlor cannot hold its locks. Use the database's direct address, or session mode."
        )
    return elsewhere


async def _backend_of(connection: asyncpg.Connection) -> int:
    """The id of the server's process that answers this connection just now."""
    async with connection.transaction():
        backend: int = await connection.fetchval("SELECT pg_backend_pid()")
    return backend
