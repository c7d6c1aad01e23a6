"""Everything that depends on the private parts of discord.py.

pyproject.toml caps discord.py at the minor version that this module was checked against. To raise the cap,
check this module against the library's http.py, gateway.py and state.py, and run tests/adapters/discord.
"""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from types import TracebackType
from typing import Any, Self

import discord
import yarl
from discord.gateway import DiscordWebSocket, ReconnectWebSocket
from discord.http import Ratelimit, Route

from adapters.for_platforms import Connector

_GOODBYE_SECONDS = 1
_COMMANDS = "/applications/{application}/commands"


def adjust_http(client: discord.Client) -> None:
    """Corrects two ways in which discord.py's rate limiter holds up calls. Call it once, after logging in."""
    http = client.http
    request, get_ratelimit = http.request, http.get_ratelimit

    async def cancellable_request(*args: Any, **kwargs: Any) -> Any:  # noqa: ANN401
        # All calls wait while one call sleeps through a global limit, and for ever if that one is cancelled.
        try:
            return await request(*args, **kwargs)
        except asyncio.CancelledError:
            http._global_over.set()
            raise

    def prompt_bucket(key: str) -> Ratelimit:
        bucket = get_ratelimit(key)
        bucket.__class__ = _PromptBucket
        return bucket

    http.request = cancellable_request  # type: ignore[method-assign]
    http.get_ratelimit = prompt_bucket  # type: ignore[method-assign]


class _PromptBucket(Ratelimit):
    """discord.py sleeps inside the call that empties a bucket. Here that call returns, and the next waits."""

    __slots__ = ()

    async def __aexit__(
        self, kind: type[BaseException], error: BaseException, traceback: TracebackType
    ) -> None:
        leaving = super().__aexit__(kind, error, traceback)
        if self.remaining >= self.outgoing or not self.reset_after:
            await leaving
            return
        refill = asyncio.create_task(leaving)
        _refills.add(refill)
        refill.add_done_callback(_refills.discard)


_refills: set[asyncio.Task[None]] = set()  # The event loop holds its tasks only weakly.


async def forget_failed_login(client: discord.Client) -> None:
    """Closes the login's HTTP session, and replaces its closed connector for the next login."""
    await client.http.close()
    client.http.connector = Connector()


def cancel_event_handlers() -> None:
    """discord.py leaves its handlers running when it closes, and they would reply on a closed session."""
    for task in asyncio.all_tasks():
        if task.get_name().startswith("discord.py: on_"):
            task.cancel()


async def declared_commands(client: discord.Client) -> list[dict[str, Any]]:
    route = Route("GET", _COMMANDS, application=client.application_id)
    commands: list[dict[str, Any]] = await client.http.request(route, params={"with_localizations": "true"})
    return commands


async def declare_commands(client: discord.Client, commands: list[dict[str, Any]]) -> None:
    await client.http.request(Route("PUT", _COMMANDS, application=client.application_id), json=commands)


async def add_command(client: discord.Client, command: dict[str, Any]) -> dict[str, Any]:
    route = Route("POST", _COMMANDS, application=client.application_id)
    added: dict[str, Any] = await client.http.request(route, json=command)
    return added


async def delete_command(client: discord.Client, command: str) -> None:
    path = f"{_COMMANDS}/{{command}}"
    await client.http.request(Route("DELETE", path, application=client.application_id, command=command))


async def fetch_member(client: discord.Client, guild: int, user: int) -> Any:  # noqa: ANN401
    """The member as Discord's JSON, which needs neither a privileged intent nor the guild in the cache."""
    return await client.http.get_member(guild, user)


async def start_thread(channel: discord.PartialMessageable, message: int, name: str) -> None:
    """discord.py's own method needs the channel's guild in its cache."""
    await channel._state.http.start_thread_with_message(
        channel.id, message, name=name, auto_archive_duration=60
    )


async def gateway_advice(client: discord.Client) -> tuple[int, str, discord.SessionStartLimits]:
    """How many shards Discord advises, the gateway's address, and how many sessions the bot may start."""
    shards, url, limits = await client.http.get_bot_gateway()
    return shards, url, discord.SessionStartLimits(**limits)


def set_shard_count(client: discord.AutoShardedClient, count: int) -> None:
    client.shard_count = client._connection.shard_count = count
    client._connection.shard_ids = range(count)


def forget_guilds_on_ready(client: discord.AutoShardedClient) -> None:
    """Makes `client.guilds` lose the guilds that removed the bot while their shard had no session."""
    state = client._connection
    parse_ready = state.parsers["READY"]

    def parse_afresh(data: Any) -> None:  # noqa: ANN401
        for guild in client.guilds:
            if guild.shard_id == data["shard"][0]:
                state._remove_guild(guild)
        parse_ready(data)

    state.parsers["READY"] = parse_afresh


class Socket(DiscordWebSocket):
    """One shard's gateway connection: discord.py's, with heartbeats on demand and a way to drop it."""

    @classmethod
    async def opened(cls, client: discord.Client, shard: int, url: str, resuming: Self | None) -> Self:
        if resuming is None:
            return await cls.from_client(client, shard_id=shard, gateway=yarl.URL(url))
        return await cls.from_client(
            client,
            shard_id=shard,
            gateway=resuming.gateway,
            resume=True,
            session=resuming.session_id,
            sequence=resuming.sequence,
        )

    @property
    def can_resume(self) -> bool:
        return self.session_id is not None

    async def listen(self, on_heartbeat_answered: Callable[[], None]) -> None:
        """Hands events to the client until Discord asks for a new connection.

        Raises discord.ConnectionClosed if Discord has hung up with a code that forbids one.
        """
        assert self._keep_alive
        acknowledge = self._keep_alive.ack

        def acknowledged() -> None:
            acknowledge()
            on_heartbeat_answered()

        self._keep_alive.ack = acknowledged  # type: ignore[method-assign]
        try:
            while True:
                await self.poll_event()
        except ReconnectWebSocket:
            return

    async def ask_for_heartbeat(self) -> None:
        if self._keep_alive:
            await self.send_heartbeat(self._keep_alive.beat())

    async def end_session(self) -> None:
        """Shows the bot as offline at once, if Discord answers."""
        with suppress(TimeoutError):
            async with asyncio.timeout(_GOODBYE_SECONDS):
                await self.close(code=1000)

    def abort(self) -> None:
        """Drops the connection, leaving its session resumable. `close` would wait 30 seconds for a reply."""
        if self._keep_alive:
            self._keep_alive.stop()
        self.socket._response.close()


# What opening a socket raises if Discord asks for a new connection before it has said hello.
TurnedAway = ReconnectWebSocket
