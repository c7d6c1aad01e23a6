"""Joins the processes that share a PostgreSQL database, so that a page may connect to any of them.

Discord and Socket Mode are each served by one process. Any other process that gets a page's socket is only
its *front*: it passes the frames on, and the page itself lives beside the platform's connection. So a page's
moves keep their place among that person's DMs, and are timed by the same clock.

Slack over HTTP is served by every web process. Each keeps its own pages, and tells the others of its commits.

Nothing is stored or sent twice. Whenever a frame may have been lost, the socket is closed, and the browser
connects again and repeats its unanswered moves.
"""

import asyncio
import secrets
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial
from typing import Literal

from msgspec import Struct, json

from bot.pages.hub import Changes, Pages
from bot.pages.page import Page, Socket
from bot.storage.sql.notifications import Notifications
from bot.support.clock import Clock, sleep

ROLL_CALL_SECONDS = 30  # A front that misses two roll calls has died, and its pages are closed.


class _Note(Struct, array_like=True):
    """What one process says to the others. A socket's id starts with that of its front."""

    kind: Literal[
        "open",  # From a front, with the token.
        "from page",
        "page closed",
        "front alive",  # With the front's id.
        "front restarted",
        "to page",  # From the process that serves the platform.
        "close page",
        "serving",  # It has no page from before.
        "changes",  # From one of several workers.
    ]
    platform: str = ""
    socket: str = ""
    text: str = ""


class Relay:
    def __init__(self, url: str, clock: Clock) -> None:
        self._clock = clock
        self._id = secrets.token_hex(8)
        self._notifications = Notifications(url, clock, self._hear, self._connected)
        self._served: dict[str, Pages] = {}  # By platform.
        self._together: dict[str, Pages] = {}
        self._sockets: dict[str, tuple[str, Socket]] = {}  # As a front: each one's platform, and the socket.
        self._pages: dict[str, Page] = {}  # Those whose sockets are elsewhere.
        self._heard: dict[str, float] = {}  # When each front last spoke.

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        tasks = [asyncio.create_task(work) for work in (self._notifications.run(), self._call_roll())]
        try:
            yield
        finally:
            for task in tasks:
                task.cancel()
            await asyncio.wait(tasks)

    def add(self, platform: str, pages: Pages, *, together: bool) -> None:
        if together:
            self._together[platform], pages.share = pages, partial(self._share, platform, pages)
        else:
            self._served[platform] = pages
            self.say(_Note("serving", platform))

    def remove(self, platform: str) -> None:
        self._served.pop(platform, None)
        self._together.pop(platform, None)

    def connect(self, platform: str, socket: Socket) -> _FarPage:
        socket_id = f"{self._id} {secrets.token_hex(8)}"
        self._sockets[socket_id] = platform, socket
        return _FarPage(self, platform, socket_id)

    def say(self, note: _Note) -> None:
        if note.kind == "page closed":
            del self._sockets[note.socket]
        elif note.kind == "close page":
            self._close_page(note.socket)
        self._notifications.send(json.encode(note).decode())

    def _share(self, platform: str, pages: Pages, changes: Changes) -> None:
        if pages.parlor.engine.workers.others:
            self.say(_Note("changes", platform, text=json.encode(changes).decode()))

    def _connected(self) -> None:
        """Notes may have been lost in either direction."""
        self.say(_Note("front restarted", socket=self._id))
        for platform in self._served:
            self.say(_Note("serving", platform))
        for socket_id in list(self._pages):
            self._close_page(socket_id)
        for _, socket in list(self._sockets.values()):
            socket.close()
        for platform, pages in self._together.items():
            self.say(_Note("changes", platform))
            pages.look_again()

    def _hear(self, line: str) -> None:
        note = json.decode(line, type=_Note)
        match note.kind:
            case "to page" | "close page" | "serving":
                self._hear_as_front(note)
            case "changes" if pages := self._together.get(note.platform):
                if note.text:
                    pages.apply(json.decode(note.text, type=Changes))
                else:
                    pages.look_again()
            case "front alive":
                self._heard[note.socket] = self._clock.now()
            case "front restarted":
                self._close_front(note.socket)
            case "page closed":
                self._close_page(note.socket)
            case "open" | "from page" if pages := self._served.get(note.platform):
                self._take(pages, note)

    def _hear_as_front(self, note: _Note) -> None:
        if note.kind == "serving":
            for platform, socket in list(self._sockets.values()):
                if platform == note.platform:
                    socket.close()
        elif found := self._sockets.get(note.socket):
            if note.kind == "to page":
                found[1].send(note.text.encode())
            else:
                found[1].close()

    def _take(self, pages: Pages, note: _Note) -> None:
        socket = _FarSocket(self, note.socket)
        if note.kind == "open" and (page := pages.connect(socket)):
            self._pages[note.socket] = page
            self._heard[note.socket.split()[0]] = self._clock.now()
        if page := self._pages.get(note.socket):
            pages.parlor.tasks.spawn(page.take(note.text))
        else:
            socket.close()

    def _close_page(self, socket_id: str) -> None:
        if page := self._pages.pop(socket_id, None):
            page.closed()

    def _close_front(self, front: str) -> None:
        self._heard.pop(front, None)
        for socket_id in [each for each in self._pages if each.startswith(front)]:
            self._close_page(socket_id)

    async def _call_roll(self) -> None:
        while True:
            await sleep(self._clock, ROLL_CALL_SECONDS)
            if self._sockets:
                self.say(_Note("front alive", socket=self._id))
            for front, heard in list(self._heard.items()):
                if heard < self._clock.now() - 2.5 * ROLL_CALL_SECONDS:
                    self._close_front(front)


class _FarPage:
    """A page in another process, as its front sees it."""

    def __init__(self, relay: Relay, platform: str, socket_id: str) -> None:
        self._relay, self._platform, self._id = relay, platform, socket_id
        self._opened = False

    async def take(self, frame: str) -> None:
        self._relay.say(_Note("from page" if self._opened else "open", self._platform, self._id, frame))
        self._opened = True

    def closed(self) -> None:
        self._relay.say(_Note("page closed", socket=self._id))


class _FarSocket:
    """A socket at a front, as its page sees it."""

    def __init__(self, relay: Relay, socket_id: str) -> None:
        self._relay, self._id = relay, socket_id

    def send(self, frame: bytes) -> None:
        self._relay.say(_Note("to page", socket=self._id, text=frame.decode()))

    def close(self) -> None:
        self._relay.say(_Note("close page", socket=self._id))
