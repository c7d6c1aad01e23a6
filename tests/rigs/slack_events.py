"""How the stand-in for Slack reaches the bot: down a Socket Mode connection, or by signed HTTP."""

import asyncio
import hashlib
import hmac
import json
from itertools import count
from urllib.parse import urlencode

import aiohttp
from aiohttp import web
from yarl import URL

from tests.rigs.slack_world import new_id

SIGNING_SECRET = "signing-secret"
PUBLIC_URL = "https://parlor.example.com"
EVENT, COMMAND, INTERACTIVE = "events_api", "slash_commands", "interactive"


def signed(body, at, secret=SIGNING_SECRET):
    digest = hmac.new(secret.encode(), f"v0:{int(at)}:{body}".encode(), hashlib.sha256).hexdigest()
    return {"X-Slack-Request-Timestamp": str(int(at)), "X-Slack-Signature": f"v0={digest}"}


class SkewedClock:
    """Slack's time, on a host whose clock is `behind` by so many seconds."""

    def __init__(self, host, behind):
        self.now = lambda: host.now() + behind


class Events:
    def __init__(self, clock):
        self.clock = clock
        self.breaches = []
        self.request_urls = []  # With any, events go to each in turn, as through a load balancer.
        self.connected = asyncio.Event()
        self.last = None  # The last thing that a person caused, as `deliver` takes it.
        self.busy = set()
        self.other_connections = 0  # Those of another copy of the bot.
        self._sockets, self._tickets, self.silent = {}, set(), set()
        self._turns = count()
        self._session = None

    async def close(self):
        await self.drop()
        for task in self.busy:
            task.cancel()
        if self._session:
            await self._session.close()

    def spawn(self, delivery):
        self.busy.add(task := asyncio.ensure_future(delivery))
        task.add_done_callback(self.busy.discard)
        return task

    def ticket(self):
        self._tickets.add(ticket := new_id(""))
        return ticket

    async def accept(self, request):
        self._tickets.remove(request.match_info["ticket"])
        socket, awaited = web.WebSocketResponse(timeout=0.1, autoping=False), {}
        await socket.prepare(request)
        connections = len(self._sockets) + self.other_connections + 1
        await socket.send_json({"type": "hello", "num_connections": connections})
        self._sockets[socket] = awaited
        self.connected.set()
        try:
            async for frame in socket:
                if socket in self.silent:
                    continue
                if frame.type is aiohttp.WSMsgType.PING:
                    await socket.pong(frame.data)
                elif frame.type is aiohttp.WSMsgType.TEXT:
                    awaited.pop(frame.json()["envelope_id"]).set_result(True)
        finally:
            self.silent.discard(socket)
            self._forget(socket)
        return socket

    def go_silent(self):
        """Each connection stays open, but carries nothing more either way. The next one works."""
        for socket in list(self._sockets):
            self.silent.add(socket)
            self._forget(socket)

    async def drop(self, reason=None):
        """Ends every connection, with Slack's notice if there is a reason."""
        for socket in [*self._sockets, *self.silent]:
            self._forget(socket)
            if reason:
                await socket.send_json({"type": "disconnect", "reason": reason})
            await socket.close()

    async def warn(self):
        """As Slack does before a refresh. The connection carries events until `hang_up_oldest`."""
        self.connected.clear()
        for socket in self._sockets:
            await socket.send_json({"type": "disconnect", "reason": "warning"})

    async def hang_up_oldest(self):
        socket = next(iter(self._sockets))
        self._forget(socket)
        await socket.send_json({"type": "disconnect", "reason": "refresh_requested"})
        await socket.close()

    async def deliver(self, kind, payload):
        """Whether the bot acknowledged it. One that it did not is for the caller to send again, or not."""
        began = self.clock.now()
        taken = await (self._post if self.request_urls else self._send)(kind, payload)
        if taken and kind != EVENT and self.clock.now() - began > 3:
            self.breaches.append(f"{kind} took more than 3 seconds to be acknowledged")
        return taken

    def wrapped(self, team, event):
        authorization = {"team_id": team.id, "user_id": team.bot_user, "is_bot": True}
        when = {"event_id": new_id("Ev"), "event_time": int(self.clock.now())}
        return when | {
            "type": "event_callback",
            "team_id": team.id,
            "authorizations": [authorization],
            "event": event,
        }

    def in_dm(self, channel, event):
        ts = event.get("ts") or channel.stamp(self.clock.now())
        where = {"type": "message", "channel": channel.id, "channel_type": "im", "ts": ts, "event_ts": ts}
        return self.wrapped(channel.team, where | event)

    def dm_event(self, channel, event):
        return self.deliver(EVENT, self.in_dm(channel, event))

    async def check_certificate(self):
        """The status that an `ssl_check` gets. It is not signed."""
        self._session = self._session or aiohttp.ClientSession()
        async with self._session.post(self.request_urls[0], data={"ssl_check": "1", "token": "old"}) as got:
            return got.status

    async def download(self, link):
        """From the bot, for which its public address stands. Any other address gives nothing."""
        if not (self.request_urls and link.startswith(f"{PUBLIC_URL}/")):
            return b""
        self._session = self._session or aiohttp.ClientSession()
        local = URL(self.request_urls[next(self._turns) % len(self.request_urls)])
        async with self._session.get(local.with_path(URL(link).path)) as got:
            return await got.read() if got.ok else b""

    async def _send(self, kind, payload):
        if not self._sockets:
            return False
        socket, awaited = list(self._sockets.items())[next(self._turns) % len(self._sockets)]
        envelope = new_id("E")
        acknowledged = awaited[envelope] = asyncio.get_running_loop().create_future()
        try:
            await socket.send_json({"type": kind, "envelope_id": envelope, "payload": payload})
        except ConnectionError:
            return False
        return await asyncio.shield(acknowledged)

    async def _post(self, kind, payload):
        self._session = self._session or aiohttp.ClientSession()
        form = payload if kind == COMMAND else {"payload": json.dumps(payload)}
        body = json.dumps(payload) if kind == EVENT else urlencode(form)
        content = {"Content-Type": f"application/{'json' if kind == EVENT else 'x-www-form-urlencoded'}"}
        url = self.request_urls[next(self._turns) % len(self.request_urls)]
        try:
            async with self._session.post(
                url, data=body, headers=content | signed(body, self.clock.now())
            ) as got:
                return got.status == 200
        except aiohttp.ClientError:
            return False

    def _forget(self, socket):
        for acknowledged in self._sockets.pop(socket, {}).values():
            acknowledged.set_result(False)
        if not self._sockets:
            self.connected.clear()
