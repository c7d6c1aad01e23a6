"""Joins a bot to players in another process, by a socket that carries events one way and posts the other."""

import asyncio
import socket
from collections.abc import Callable
from itertools import count

from msgspec import Struct, json

from benchmarks.harness.hall import Hall, StubPlatform
from bot.chat.events import Message, Person, Request
from bot.chat.platform import Post
from bot.support.clock import SystemClock
from bot.support.tasks import Tasks


class _Event(Struct, omit_defaults=True):
    number: int
    message: Message | None = None
    command: tuple[Person, str, str | None, str | None] | None = None  # With its line, server and channel.


class _Line(asyncio.Protocol):
    """JSON, a value to a line. What is sent in one turn of the loop goes in one write."""

    def __init__(self, kind: object, take: Callable[..., None]) -> None:
        self.closed = asyncio.Event()
        self._decoder, self._take = json.Decoder(kind), take
        self._unread, self._unsent = b"", list[object]()

    def connection_made(self, transport: asyncio.WriteTransport) -> None:
        self.transport = transport

    def connection_lost(self, _error: Exception | None) -> None:
        self.closed.set()

    def data_received(self, data: bytes) -> None:
        lines, _, self._unread = (self._unread + data).rpartition(b"\n")
        for value in self._decoder.decode_lines(lines):
            self._take(value)

    def send(self, value: object) -> None:
        if not self._unsent:
            asyncio.get_running_loop().call_soon(self._flush)
        self._unsent.append(value)

    def _flush(self) -> None:
        values, self._unsent = self._unsent, []
        if not self.transport.is_closing():
            self.transport.write(json.Encoder().encode_lines(values))


async def serve(hall: Hall, end: socket.socket) -> None:
    """The bot's side. It returns when the players hang up."""

    async def handle(event: _Event) -> None:
        if event.message:
            await hall.parlor.message(event.message)
        elif event.command:
            person, command, server, channel = event.command
            where = {"server": server, "channel": channel, "at": hall.parlor.clock.now()}
            await hall.parlor.request(
                Request(key=f"command {event.number}", person=person, line=command, **where)
            )
        line.send(event.number)

    line, loop = (
        _Line(_Event, lambda event: hall.parlor.tasks.spawn(handle(event))),
        asyncio.get_running_loop(),
    )
    await loop.create_connection(lambda: line, sock=end)
    hall.platform.watch = lambda post: loop.call_soon(
        line.send, post
    )  # Behind the word that its DM is saved.
    await line.closed.wait()


class RemoteParlor:
    """The players' side: as much of a Parlor as a Hall needs in order to play."""

    def __init__(self) -> None:
        self.clock, self.tasks, self.platform = SystemClock(), Tasks(), StubPlatform()
        self.unsaved: dict[int, asyncio.Future[None]] = {}
        self._numbers = count()
        self._line = _Line(Post | int, self._take)

    async def connect(self, end: socket.socket) -> Hall:
        await asyncio.get_running_loop().create_connection(lambda: self._line, sock=end)
        return Hall(self, self.platform, "a")

    async def message(self, message: Message) -> None:
        await self._send(message=message)

    async def request(self, request: Request) -> None:
        await self._send(command=(request.person, request.line, request.server, request.channel))

    def _send(self, **what: object) -> asyncio.Future[None]:
        number = next(self._numbers)
        self._line.send(_Event(number, **what))
        return self.unsaved.setdefault(number, asyncio.get_running_loop().create_future())

    def _take(self, value: Post | int) -> None:
        if isinstance(value, Post):
            self.platform.watch(value)
        else:
            self.unsaved.pop(value).set_result(None)
