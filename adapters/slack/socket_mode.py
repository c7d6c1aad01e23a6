"""Socket Mode: events over a WebSocket that the bot opens.

The SDK's client notices a broken connection seconds late and tells nobody, and meanwhile deadlines would
fire on players who cannot be heard. So this holds the socket itself, and hands each envelope to Bolt.
"""

import asyncio
import logging
import secrets
from contextlib import suppress
from weakref import WeakSet

import aiohttp
from slack_bolt.async_app import AsyncApp
from slack_bolt.request.async_request import AsyncBoltRequest

from adapters.for_platforms import Parlor, Refusal, TryLater, at_most, backoff, sleep
from adapters.slack.api import Api, Unreachable, testing_token
from adapters.slack.ids import Json
from adapters.slack.settings import APP_TOKEN

log = logging.getLogger(__name__)

_PING_SECONDS = 8
_STEADY_SECONDS = 30  # A connection that lasted this long is opened again without a wait.
_GRACE_SECONDS = 15  # Slack warns about 10 seconds before it hangs up.
_HANDOVER_SECONDS = 1.5  # An event may wait 1 for its sender's name.
_Socket = aiohttp.ClientWebSocketResponse


async def socket_url(api: Api, app_token: str, called: str = "SLACK_APP_TOKEN") -> str:
    """An address that is good for one connection."""
    with testing_token(called, APP_TOKEN):
        url: str = (await api.with_token(app_token, "apps.connections.open", {}))["url"]
    return url


class SocketMode:
    _app: AsyncApp
    _parlor: Parlor

    def __init__(self, api: Api, app_token: str) -> None:
        self._api = api
        self._token = app_token
        self._live: dict[_Socket, asyncio.Task[None]] = {}  # Those that Slack has greeted, and their readers.
        self._readers: set[asyncio.Task[None]] = set()
        self._dispatching: WeakSet[asyncio.Task[None]] = WeakSet()
        self._pongs: dict[bytes, asyncio.Event] = {}

    async def run(self, app: AsyncApp, parlor: Parlor) -> None:
        self._app, self._parlor = app, parlor
        try:
            await self._keep_connected()
        finally:
            for reader in self._readers:
                reader.cancel()
            await asyncio.gather(*self._readers, return_exceptions=True)

    async def ping(self) -> None:
        """Returns once Slack has answered, and the events that it sent before have reached the core."""
        if not self._live:
            raise Unreachable("there is no connection")
        payload = secrets.token_bytes(8)
        self._pongs[payload] = answered = asyncio.Event()
        try:
            await next(reversed(self._live)).ping(payload)  # An older one is about to be closed.
            await answered.wait()
        finally:
            del self._pongs[payload]
        earlier = asyncio.gather(*self._dispatching, return_exceptions=True)
        await at_most(self._parlor.clock, _HANDOVER_SECONDS, earlier)

    async def reconnect(self) -> None:
        for reader in self._live.values():
            reader.cancel()

    async def _keep_connected(self) -> None:
        clock, failures = self._parlor.clock, 0
        while True:
            began, least = clock.now(), 0.0
            try:
                cause = await self._connection()
            except TryLater as later:
                cause, least = str(later), later.seconds
            except (Unreachable, OSError, aiohttp.ClientError) as error:
                cause = type(error).__name__  # Its text may hold the socket's address, which is a secret.
            else:
                if cause == "link_disabled":
                    raise Refusal("Socket Mode is off. Turn it on, on the Slack app's Socket Mode page.")
                if clock.now() - began >= _STEADY_SECONDS:
                    log.info("Connecting to Slack again (%s).", cause)
                    failures = 0
                    continue
            failures += 1
            wait = max(backoff(clock, failures), least)
            log.warning("Cannot stay connected to Slack (%s). Trying again in %.0f s.", cause, wait)
            await sleep(clock, wait)

    async def _connection(self) -> str:
        """Opens a connection, and returns the reason once another is needed.

        Slack warns before it hangs up, and never repeats a command or a press. So the two overlap.
        """
        socket = await self._api.session.ws_connect(
            await socket_url(self._api, self._token),
            heartbeat=_PING_SECONDS,
            autoping=False,  # Or aiohttp would keep the pongs to itself.
            timeout=aiohttp.ClientWSTimeout(ws_close=1),
        )
        ending: asyncio.Queue[str] = asyncio.Queue()
        reader = asyncio.create_task(self._read(socket, ending))
        self._readers.add(reader)
        reader.add_done_callback(self._readers.discard)
        cause = await ending.get()
        self._parlor.clock.call_at(self._parlor.clock.now() + _GRACE_SECONDS, reader.cancel)
        return cause

    async def _read(self, socket: _Socket, ending: asyncio.Queue[str]) -> None:
        try:
            async for frame in socket:
                if frame.type is aiohttp.WSMsgType.PING:
                    await socket.pong(frame.data)
                elif frame.type is aiohttp.WSMsgType.PONG and (
                    answered := self._pongs.get(bytes(frame.data))
                ):
                    answered.set()
                match frame.json() if frame.type is aiohttp.WSMsgType.TEXT else None:
                    case {"type": "hello"}:
                        self._greeted(socket, frame.json().get("num_connections", 1))
                    case {"type": "disconnect", **notice}:
                        ending.put_nowait(str(notice.get("reason", "disconnect")))
                    case {"envelope_id": envelope, "payload": payload}:
                        dispatch = self._parlor.tasks.spawn(self._dispatch(socket, envelope, payload))
                        self._dispatching.add(dispatch)
        except ConnectionError:
            pass  # The connection broke under a pong.
        finally:
            self._live.pop(socket, None)
            if not self._live:
                self._parlor.disconnected()
            ending.put_nowait("the connection closed")
            await socket.close()

    def _greeted(self, socket: _Socket, connections: int) -> None:
        """Slack can count a broken connection for hours, so one that is not ours only gets a warning."""
        if not self._live:
            self._parlor.tasks.spawn(self._catch_up())
        reader = asyncio.current_task()
        assert reader
        self._live[socket] = reader
        if connections > len(self._readers):
            log.warning(
                "This Slack app has %d Socket Mode connections, and each press or DM goes to only one. "
                "If another copy of the bot is running, stop it, or give it an app of its own.",
                connections,
            )

    async def _catch_up(self) -> None:
        if self._live:
            await self._parlor.connected()
            log.info("Ready on Slack.")

    async def _dispatch(self, socket: _Socket, envelope: str, payload: Json) -> None:
        response = await self._app.async_dispatch(AsyncBoltRequest(mode="socket_mode", body=payload))
        if response.status < 500:
            with suppress(ConnectionError):  # Slack will send it again, and it will have no second effect.
                await socket.send_json({"envelope_id": envelope})
