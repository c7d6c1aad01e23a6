"""Sends text to every process of one PostgreSQL installation, with LISTEN and NOTIFY. Nothing is stored."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress

import asyncpg

from bot.storage.sql.postgres import OWN_SCHEMA, connect_arguments
from bot.support.clock import Clock, sleep, within

log = logging.getLogger(__name__)

_CHANNEL = f"SELECT concat('wordparlor ', md5({OWN_SCHEMA}))"  # The whole database shares each channel.
_PIECE = 1990  # Characters, of up to four bytes each. A notification holds fewer than 8,000 bytes.
_NOTIFY = "SELECT pg_notify($1, piece) FROM unnest($2::text[]) AS piece"
_RETRY_SECONDS = 1
_QUIET_SECONDS = 10  # After this, the connection is tested.


class Notifications:
    """Each process hears the others' lines in the order sent. Lines are lost while it is not connected."""

    def __init__(
        self, url: str, clock: Clock, hear: Callable[[str], None], on_connect: Callable[[], None]
    ) -> None:
        self._arguments = connect_arguments(url) | {"command_timeout": _QUIET_SECONDS}
        self._clock = clock
        self._hear = hear
        self._on_connect = on_connect
        self._unsent: list[str] | None = None  # None while it is not connected.
        self._woken = asyncio.Event()
        self._pieces: list[str] = []
        self._own_pid = 0

    def send(self, line: str) -> None:
        """The line may be of any length, but holds no line break and no NUL."""
        if self._unsent is not None:
            self._unsent.append(line)
            self._woken.set()

    async def run(self) -> None:
        """Keeps a connection until it is cancelled."""
        while True:
            try:
                await self._listen()
            except (
                OSError,
                asyncpg.PostgresError,
                asyncpg.InterfaceError,
                asyncpg.InternalClientError,
            ) as error:
                if self._unsent is not None:
                    log.warning("Pages cannot reach the other processes: %s", type(error).__name__)
            self._unsent = None
            await sleep(self._clock, _RETRY_SECONDS)

    async def _listen(self) -> None:
        connection = await asyncpg.connect(**self._arguments)
        try:
            self._own_pid = await connection.fetchval("SELECT pg_backend_pid()")
            await connection.execute("SET synchronous_commit = off")
            connection.add_termination_listener(lambda _connection: self._woken.set())
            channel = await connection.fetchval(_CHANNEL)
            await connection.add_listener(channel, self._notified)
            self._unsent, self._pieces = [], []
            self._on_connect()
            while True:
                lines, self._unsent = self._unsent, []
                self._woken.clear()
                await connection.execute(_NOTIFY, channel, _in_pieces("\n".join(lines)))
                with suppress(TimeoutError):
                    async with within(self._clock, _QUIET_SECONDS):
                        await self._woken.wait()
        finally:
            connection.terminate()

    def _notified(self, _connection: object, pid: int, _channel: str, payload: str) -> None:
        """One transaction's notifications arrive together, so no other's can come between its pieces."""
        if pid == self._own_pid:
            return
        to_come, _, piece = payload.partition(" ")
        self._pieces.append(piece)
        if to_come == "0":
            text, self._pieces = "".join(self._pieces), []
            for line in text.split("\n"):
                self._hear(line)


def _in_pieces(text: str) -> list[str]:
    """Each starts with the number still to come, which also keeps PostgreSQL from merging equal ones."""
    size = 4 * _PIECE if text.isascii() else _PIECE
    pieces = [text[start : start + size] for start in range(0, len(text), size)]
    return [f"{len(pieces) - number} {piece}" for number, piece in enumerate(pieces, 1)]
