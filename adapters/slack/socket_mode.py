"""Socket Mode: events over a WebSocket that the bot opens.

The SDK's client notices a broken connection seconds late and tells nobody, and meanwhile deadlines would
fire on players who cannot be heard. So this holds the socket itself, and hands each envelope to Bolt.
"""

import asyncio
import logging
from contextlib import suppress

import aiohttp
from slack_bolt.async_app import AsyncApp
from slack_bolt.request.async_request import AsyncBoltRequest

from adapters.backoff import backoff
from adapters.slack.api import Api, Unreachable
from adapters.slack.credentials import socket_url
from adapters.slack.ids import Json
from bot.chat.platform import TryLater
from bot.parlor import Parlor
from bot.support.clock import sleep
from games.common import Refusal

log = logging.getLogger(__name__)

_PING_SECONDS = 8
_STEADY_SECONDS = 30  # A connection that lasted this long is opened again without a wait.
_GRACE_SECONDS = 15  # Slack warns about 10 seconds before it hangs up.
_Socket = aiohttp.ClientWebSocketResponse


class SocketMode:
    def __init__(self, app: AsyncApp, api: Api, parlor: Parlor, app_token: str) -> None:
        self._app = app
        self._api = api
        self._parlor = parlor
        self._token = app_token
        self._live: set[_Socket] = set()
        self._readers: set[asyncio.Task[None]] = set()

    async def run(self) -> None:
        try:
            await self._keep_connected()
        finally:
            for reader in self._readers:
                reader.cancel()
            await asyncio.gather(*self._readers, return_exceptions=True)

    async def _keep_connected(self) -> None:
        clock, waits = self._parlor.clock, backoff()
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
                    waits = backoff()
                    continue
            wait = max(next(waits), least)
            log.warning("Cannot stay connected to Slack (%s). Trying again in %d s.", cause, wait)
            await sleep(clock, wait)

    async def _connection(self) -> str:
        """Opens one, and says why when it is time for the next.

        That may be before this one ends. Slack sends no command or press again, so the two overlap.
        """
        socket = await self._api.session.ws_connect(
            await socket_url(self._api, self._token),
            heartbeat=_PING_SECONDS,
            proxy=self._api.client.proxy,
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
                match frame.json() if frame.type is aiohttp.WSMsgType.TEXT else None:
                    case {"type": "hello"}:
                        if not self._live:
                            self._parlor.tasks.spawn(self._catch_up())
                        self._live.add(socket)
                    case {"type": "disconnect", **notice}:
                        ending.put_nowait(str(notice.get("reason", "disconnect")))
                    case {"envelope_id": envelope, "payload": payload}:
                        self._parlor.tasks.spawn(self._dispatch(socket, envelope, payload))
        finally:
            self._live.discard(socket)
            if not self._live:
                self._parlor.disconnected()
            ending.put_nowait("the connection closed")
            await socket.close()

    async def _catch_up(self) -> None:
        if self._live:
            await self._parlor.connected()
            log.info("Ready on Slack.")

    async def _dispatch(self, socket: _Socket, envelope: str, payload: Json) -> None:
        response = await self._app.async_dispatch(AsyncBoltRequest(mode="socket_mode", body=payload))
        if response.status < 500:
            with suppress(ConnectionError):  # Slack will send it again, and it will have no second effect.
                await socket.send_json({"envelope_id": envelope})
