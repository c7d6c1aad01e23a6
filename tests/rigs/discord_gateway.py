"""The loopback stand-in's gateway: shards, sessions that resume, and connections that go silent."""

import asyncio
from contextlib import suppress
from dataclasses import dataclass, field

from aiohttp import WSMsgType, web
from simcord.backend import serializers

HEARTBEAT, IDENTIFY, RESUME, _INVALID_SESSION, _HELLO, _HEARTBEAT_ACK = 1, 2, 6, 9, 10, 11


@dataclass
class Connection:
    socket: web.WebSocketResponse
    frames: asyncio.Queue = field(default_factory=asyncio.Queue)
    silent: bool = False  # Nothing gets through either way, and nothing closes.

    def send(self, frame):
        if not self.silent:
            self.frames.put_nowait(frame)

    async def pump(self):
        with suppress(ConnectionError):
            while True:
                await self.socket.send_json(await self.frames.get())


@dataclass
class Session:
    id: str
    connection: Connection
    events: list = field(default_factory=list)  # Kept for a resume.

    def dispatch(self, event, payload):
        self.events.append({"op": 0, "t": event, "s": len(self.events) + 1, "d": payload})
        self.connection.send(self.events[-1])


class Gateway:
    def __init__(self, backend, on_frame):
        self._backend = backend
        self._on_frame = on_frame
        self.url = ""
        self.shards = 1  # As many as Discord advises.
        self.sessions = {}  # By shard.
        self.unready = set()  # Shards whose IDENTIFY or RESUME gets no answer.

    def dispatch(self, event, payload):
        guild = payload.get("guild_id") or (payload["id"] if event.startswith("GUILD_") else 0)
        if session := self.sessions.get(self.shard_of(int(guild))):
            session.dispatch(event, payload)

    def shard_of(self, guild):
        return (guild >> 22) % self.shards

    def go_silent(self, shard=0):
        self.sessions[shard].connection.silent = True

    async def hang_up(self, code=4000, shard=0, *, resumable=True):
        session = self.sessions[shard] if resumable else self.sessions.pop(shard)
        await session.connection.socket.close(code=code)

    async def serve(self, request):
        connection = Connection(web.WebSocketResponse())
        await connection.socket.prepare(request)
        connection.send({"op": _HELLO, "d": {"heartbeat_interval": 41_250}})
        pump = asyncio.create_task(connection.pump())
        try:
            async for message in connection.socket:
                if message.type is WSMsgType.TEXT:
                    frame = message.json()
                    self._heard(connection, frame["op"], frame["d"])
                    self._on_frame(frame)
        finally:
            pump.cancel()
        return connection.socket

    def _heard(self, connection, op, data):
        if op == HEARTBEAT:
            connection.send({"op": _HEARTBEAT_ACK})
        elif op == IDENTIFY and data["shard"][0] not in self.unready:
            self._identify(connection, data["shard"])
        elif op == RESUME:
            session = next((each for each in self.sessions.values() if each.id == data["session_id"]), None)
            if session is None:
                connection.send({"op": _INVALID_SESSION, "d": False})
                return
            session.connection = connection
            for missed in session.events[data["seq"] :]:
                connection.send(missed)
            session.dispatch("RESUMED", {})

    def _identify(self, connection, shard):
        backend = self._backend
        session = self.sessions[shard[0]] = Session(str(backend.snowflake()), connection)
        guilds = [guild for guild in backend.guilds.values() if self.shard_of(guild.id) == shard[0]]
        ready = {
            "user": serializers.user_payload(backend.bot_user),
            "guilds": [{"id": str(guild.id), "unavailable": True} for guild in guilds],
            "session_id": session.id,
            "resume_gateway_url": self.url.replace("http", "ws"),
            "shard": shard,
        }
        session.dispatch("READY", ready)
        for guild in guilds:
            session.dispatch(
                "GUILD_CREATE", {**serializers.guild_create_payload(backend, guild), "unavailable": False}
            )
