"""HTTP: the page's files, and its socket. No GET changes anything."""

import asyncio
import gzip
import os
from collections.abc import AsyncIterator, Coroutine, Sequence
from contextlib import asynccontextmanager, suppress
from functools import cache, partial
from hashlib import sha256
from pathlib import Path
from typing import ClassVar, NamedTuple
from urllib.parse import urlsplit

from aiohttp import WSMsgType, web

from adapters.web.site import Routes, Site
from games.common import Refusal

HEARTBEAT_SECONDS = 30
_TOKEN_SECONDS = 10  # For a new socket to say whose it is.
_LARGEST_FRAME = 256 * 1024  # More than the longest DM takes as JSON, so that one can be refused in words.
_LARGEST_BACKLOG = 1024 * 1024  # A page that is this far behind is dropped, and starts afresh.

_STATIC = Path(__file__).with_name("static")
_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}
_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "X-Robots-Tag": "noindex",
    "Cache-Control": "no-cache",
    "Vary": "Accept-Encoding",
}


class File(NamedTuple):
    plain: bytes
    gzipped: bytes
    content_type: str
    etag: str


@cache
def files() -> dict[str, File]:
    """Everything that the page loads, by name."""
    found = {path: path.read_bytes() for path in _STATIC.iterdir() if path.suffix in _TYPES}
    return {
        path.name: File(
            data, gzip.compress(data), _TYPES[path.suffix], f'W/"{sha256(data).hexdigest()[:16]}"'
        )
        for path, data in found.items()
    }


def application(routes: Sequence[Routes]) -> web.Application:
    """Serves the platforms' routes, which may change while it runs."""
    app = web.Application()
    app.router.add_get("/healthz", _healthy)
    app.router.add_route("*", "/{path:.+}", partial(_route, routes))
    return app


@asynccontextmanager
async def serving(site: Site) -> AsyncIterator[None]:
    """Serves the page as well. If `site.port` is 0, it becomes the port that was free."""
    app, sockets = application(site.routes), set[_Socket]()
    app.router.add_get("/", _file)
    app.router.add_get("/static/{name}", _file)
    app.router.add_get("/socket", partial(_socket, site, sockets))

    async def hang_up(_app: web.Application) -> None:
        for socket in sockets:
            socket.close()

    app.on_shutdown.append(hang_up)
    async with listening(app, site.host, site.port, "pages") as site.port:
        yield


@asynccontextmanager
async def listening(app: web.Application, host: str, port: int, purpose: str) -> AsyncIterator[int]:
    """Gives the port. There is no access log, since addresses hold install codes and players' pictures."""
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=3)
    await runner.setup()
    try:
        try:
            await web.TCPSite(runner, host or None, port, backlog=1024).start()
        except (OSError, OverflowError) as error:
            number = getattr(error, "errno", None) or 0
            reason = os.strerror(number) if number > 0 else error
            raise Refusal(
                f"Cannot listen for {purpose} on port {port}: {reason}. Set PORT to a free one."
            ) from error
        yield runner.addresses[0][1]
    finally:
        await runner.cleanup()


async def _healthy(_request: web.Request) -> web.Response:
    return web.Response(text="ok")


async def _file(request: web.Request) -> web.Response:
    if (file := files().get(request.match_info.get("name", "index.html"))) is None:
        raise web.HTTPNotFound
    headers = _HEADERS | {"ETag": file.etag}
    if request.headers.get("If-None-Match") == file.etag:
        return web.Response(status=304, headers=headers)
    body = file.plain
    if "gzip" in request.headers.get("Accept-Encoding", ""):
        body, headers["Content-Encoding"] = file.gzipped, "gzip"
    return web.Response(body=body, headers=headers, content_type=file.content_type, charset="utf-8")


async def _route(routes: Sequence[Routes], request: web.Request) -> web.StreamResponse:
    method = "GET" if request.method == "HEAD" else request.method
    for each in reversed(routes):
        for path in (request.path, f"{request.path.rpartition('/')[0]}/"):
            if handler := each.get((method, path)):
                return await handler(request)
    raise web.HTTPNotFound


class _Socket:
    _writing: ClassVar[set[asyncio.Task[object]]] = set()  # The event loop holds its tasks only weakly.

    def __init__(self, request: web.Request) -> None:
        # Compression would take several times the memory of the socket itself.
        self.response = web.WebSocketResponse(
            compress=False, heartbeat=HEARTBEAT_SECONDS, max_msg_size=_LARGEST_FRAME, timeout=1
        )
        self._transport = request.transport

    def send(self, frame: bytes) -> None:
        if self._transport and self._transport.get_write_buffer_size() > _LARGEST_BACKLOG:
            self._transport.abort()
        else:
            self._start(self._write(frame))

    def close(self) -> None:
        self._start(self.response.close())

    async def _write(self, frame: bytes) -> None:
        with suppress(ConnectionError):
            await self.response.send_frame(frame, WSMsgType.TEXT)

    def _start(self, work: Coroutine[None, None, object]) -> None:
        """A frame is written before this returns, so frames keep their order."""
        task = asyncio.Task(work, loop=asyncio.get_running_loop(), eager_start=True)
        if not task.done():
            self._writing.add(task)
            task.add_done_callback(self._writing.discard)


async def _socket(site: Site, sockets: set[_Socket], request: web.Request) -> web.WebSocketResponse:
    origin = request.headers.get("Origin")
    if origin and origin.partition("://")[2] not in (request.host, urlsplit(site.address).netloc):
        raise web.HTTPForbidden(text="Open the page at its own address.")
    socket = _Socket(request)
    await socket.response.prepare(request)
    sockets.add(socket)
    try:
        await _carry(site, socket)
    finally:
        sockets.discard(socket)
    return socket.response


async def _carry(site: Site, socket: _Socket) -> None:
    try:
        message = await socket.response.receive(_TOKEN_SECONDS)
    except TimeoutError:
        return
    if message.type is not WSMsgType.TEXT or (connection := site.connect(message.data, socket)) is None:
        return
    try:
        while message.type is WSMsgType.TEXT:
            await connection.take(message.data)
            message = await socket.response.receive()
    finally:
        connection.closed()
