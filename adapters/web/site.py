"""One process's side of the page: the platforms whose tables it can show, and how a socket reaches them."""

from collections.abc import AsyncIterator, Awaitable, Callable, Mapping
from contextlib import asynccontextmanager
from contextvars import ContextVar
from typing import TYPE_CHECKING, Protocol

from bot.core.links import Links, platform_of
from bot.pages.hub import Pages
from bot.pages.page import Socket, refuse_link
from bot.parlor import Parlor

if TYPE_CHECKING:
    from aiohttp import web

    from adapters.web.relay import Relay

# Handlers by method and path. A path that ends in a slash stands for every path in that folder.
type Routes = Mapping[tuple[str, str], Callable[[web.Request], Awaitable[web.StreamResponse]]]


class Connection(Protocol):
    """A `Page`, or the way to one in another process."""

    async def take(self, frame: str) -> None: ...

    def closed(self) -> None: ...


class Site:
    def __init__(self, address: str, secrets: Mapping[str, str], host: str, port: int) -> None:
        """`secrets` has what signs each platform's links. Every process must be given the same."""
        self.address = address
        self.relay: Relay | None = None  # On PostgreSQL.
        self.host, self.port = host, port  # Where it listens.
        self.routes: list[Routes] = []  # The platforms' own. The last to match a request takes it.
        self._secrets = secrets
        self.served: dict[str, Pages] = {}  # By platform, in this process.

    @asynccontextmanager
    async def serving(self, parlor: Parlor, *, together: bool) -> AsyncIterator[Pages]:
        """`together` is for a platform that several workers serve at once."""
        name = parlor.engine.platform_name
        self.served[name] = pages = Pages(parlor, Links(self.address, name, self._secrets[name]))
        if self.relay:
            self.relay.add(name, pages, together=together)
        try:
            yield pages
        finally:
            del self.served[name]
            if self.relay:
                self.relay.remove(name)
            await pages.close()

    def connect(self, token: str, socket: Socket) -> Connection | None:
        """None if the socket is to be closed. A page whose bot is not ready tries again."""
        platform = platform_of(token)
        if platform not in self._secrets:
            refuse_link(socket)
            return None
        if pages := self.served.get(platform):
            return pages.connect(socket)
        return self.relay.connect(platform, socket) if self.relay else None


SITE: ContextVar[Site | None] = ContextVar("site", default=None)  # Set where the page is served.
