"""The workspaces that have installed the Slack app, and installs that are under way.

Tokens come and go as they are saved. `adapters.slack.token_keys` encrypts and decrypts them.
"""

from sqlalchemy import Column, Double, Table, Text, delete, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.storage.schema import metadata
from bot.storage.sql import leftovers
from bot.storage.sql.upsert import insert, replacing

installations = Table(
    "slack_installations",
    metadata,
    Column("server", Text, primary_key=True),
    Column("token", Text, nullable=False),
    Column("at", Double, nullable=False),
)

states = Table(
    "slack_states",
    metadata,
    Column("state", Text, primary_key=True),
    Column("expires", Double, nullable=False),
)


async def install(connection: AsyncConnection, server: str, token: str, now: float) -> None:
    await connection.execute(replacing(installations), {"server": server, "token": token, "at": now})


async def uninstall(connection: AsyncConnection, server: str, at: float) -> None:
    """Keeps an installation made after `at`. Slack gives the time of a removal in whole seconds."""
    made_before = installations.c.at < at + 1
    await connection.execute(delete(installations).where(installations.c.server == server, made_before))
    await connection.run_sync(leftovers.mark)


async def token_of(connection: AsyncConnection, server: str) -> str | None:
    query = select(installations.c.token).where(installations.c.server == server)
    token: str | None = await connection.scalar(query)
    return token


async def tokens(connection: AsyncConnection) -> dict[str, str]:
    """Every token, by its server."""
    rows = await connection.execute(select(installations.c.server, installations.c.token))
    return {row.server: row.token for row in rows}


async def replace_token(connection: AsyncConnection, server: str, old: str, new: str) -> None:
    """Does nothing if another worker has saved a token since `old` was read."""
    unchanged = installations.c.server == server, installations.c.token == old
    await connection.execute(update(installations).where(*unchanged).values(token=new))
    await connection.run_sync(leftovers.mark)


async def issue(connection: AsyncConnection, state: str, now: float, seconds: float) -> None:
    """Keeps the one-time value of an install that has begun, for so many seconds."""
    await connection.execute(delete(states).where(states.c.expires < now))
    await connection.execute(insert(states).values(state=state, expires=now + seconds))


async def consume(connection: AsyncConnection, state: str, now: float) -> bool:
    """True once for each state, and only until it expires."""
    taken = delete(states).where(states.c.state == state, states.c.expires >= now).returning(states.c.state)
    return await connection.scalar(taken) is not None
