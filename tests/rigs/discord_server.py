"""A stand-in for Discord on the loopback: real HTTP and a gateway socket, in front of simcord's world."""

import asyncio
import json
import os
import sys
from contextlib import asynccontextmanager
from io import BytesIO
from types import SimpleNamespace

from aiohttp import web
from simcord.backend import Backend, serializers
from simcord.backend.errors import BackendError
from simcord.http import router
from simcord.interactions import base_payload

from adapters.config import ENVIRONMENT
from tests.rigs.discord_gateway import Gateway
from tests.rigs.discord_rules import Buckets, DiscordsClock, Rules

TOKEN = "stand-in.not-a.real-token"
_POINTED_HERE = """
import sys, discord
url = sys.argv.pop(1)
discord.http.Route.BASE = f"{url}/api"
from adapters.cli import main
main()
"""


class StandIn:
    def __init__(self, clock):
        self.backend = Backend(clock=DiscordsClock(clock))
        self.guild = self.backend.create_guild("Parlor")
        self.channel = self.backend.create_channel(self.guild.id, "games")
        self.backend.subscribers.append(self._dispatch)
        self.url = ""
        self.refusals = {}  # A path, and the statuses and bodies that its next calls get.
        self.sessions = {"total": 1000, "remaining": 999, "reset_after": 86_400_000, "max_concurrency": 1}
        self.calls = asyncio.Queue()  # Each as its method and path, and its body. The gateway's are "WS".
        self.rules = Rules(self.backend)
        self.buckets = Buckets(self.backend.clock)
        self.gateway = Gateway(
            self.backend, lambda frame: self.calls.put_nowait((f"WS {frame['op']}", frame["d"]))
        )

    @asynccontextmanager
    async def serving(self):
        app = web.Application()
        app.router.add_get("/", self._gateway)
        app.router.add_route("*", "/api{path:.*}", self._rest)
        runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
        await runner.setup()
        await web.TCPSite(runner, "127.0.0.1", 0).start()
        self.url = self.gateway.url = f"http://127.0.0.1:{runner.addresses[0][1]}"
        try:
            yield self
        finally:
            await runner.cleanup()

    async def launch(self, config, database_url, token=TOKEN):
        """A real `wordparlor run`, connected to this stand-in and to nothing else."""
        environment = {name: value for name, value in os.environ.items() if name not in ENVIRONMENT}
        return await asyncio.create_subprocess_exec(
            *(sys.executable, "-c", _POINTED_HERE, self.url, "--config", str(config), "run"),
            env=environment | {"DISCORD_TOKEN": token, "DATABASE_URL": database_url},
            stderr=asyncio.subprocess.PIPE,
        )

    async def until(self, start):
        """Waits for the next call that starts so, and gives its body."""
        async with asyncio.timeout(30):
            while True:
                call, body = await self.calls.get()
                if call.startswith(start):
                    return body

    async def until_posted(self, user, text=""):
        """Waits for the next DM to them, or edit of one, that holds this text."""
        dms = f"/channels/{self.backend.get_dm_channel(user).id}/messages"
        while text not in (body := await self.until((f"POST {dms}", f"PATCH {dms}")))["content"]:
            pass
        return body

    def add_server(self, shard):
        """Gives its one channel."""
        guild = self.backend.create_guild("Another", shard_id=shard, shard_count=self.gateway.shards)
        return self.backend.create_channel(guild.id, "games")

    def member(self, name, channel=None):
        user = self.backend.make_user(name)
        self.backend.add_member((channel or self.channel).guild_id, user.id)
        return user.id

    def dm(self, user, text):
        return self.backend.create_message(self.backend.get_dm_channel(user).id, user, text)

    async def slash(self, user, line, channel=None, **numbers):
        group, name = line.split()
        options = [{"name": key, "type": 4, "value": value} for key, value in numbers.items()]
        data = {
            "id": "1",
            "name": group,
            "type": 1,
            "options": [{"name": name, "type": 1, "options": options}],
        }
        return await self._interact(2, user, channel or self.channel, data)

    async def press(self, user, message, custom_id):
        channel = self.backend.get_channel(message.channel_id)
        return await self._interact(3, user, channel, {"custom_id": custom_id, "component_type": 2}, message)

    async def _interact(self, kind, user, channel, data, message=None):
        record, payload = base_payload(
            self.backend, type=kind, channel_id=channel.id, guild_id=channel.guild_id, user_id=user, data=data
        )
        if message:
            record.source_message_id = message.id
            payload["message"] = serializers.message_payload(self.backend, message)
        self.backend.emit("INTERACTION_CREATE", payload)
        return await self.until(f"POST /interactions/{record.id}/")

    def _dispatch(self, event, payload):
        self.gateway.dispatch(event, payload)

    async def _rest(self, request):
        path, (body, files) = request.match_info["path"], await _contents(request)
        headers, wait = self.buckets.take(request.method, path)
        try:
            if wait is None:
                status, answer = self._answer(request, path, body, files)
            else:
                status, answer = 429, {"message": "Slow down", "retry_after": wait, "global": False}
        except BackendError as error:
            status, answer = error.status, error.to_json()
        self.calls.put_nowait((f"{request.method} {path}", body))
        headers |= {"Content-Type": "application/json", "Via": "1.1 stand-in", **self.backend.clock.header()}
        return web.Response(body=json.dumps(answer).encode(), status=status, headers=headers)

    def _answer(self, request, path, body, files):
        if self.refusals.get(path):
            return self.refusals[path].pop(0)
        if request.headers.get("Authorization") != f"Bot {TOKEN}" and not path.startswith(
            ("/inter", "/webhooks")
        ):
            return 401, {"code": 0, "message": "401: Unauthorized"}
        if path == "/users/@me":
            return 200, serializers.user_payload(self.backend.bot_user)
        if path == "/gateway/bot":
            return 200, {"url": self.url, "shards": self.gateway.shards, "session_start_limit": self.sessions}
        if (answer := self.rules.answer(request.method, path, body)) is not None:
            return 200, answer
        params = dict(request.query)
        return 200, router.dispatch(self.backend, request.method, path, json=body, params=params, files=files)

    async def _gateway(self, request):
        if self.refusals.get("/"):
            return web.Response(status=self.refusals["/"].pop(0)[0])
        return await self.gateway.serve(request)


async def _contents(request):
    if request.content_type != "multipart/form-data":
        return (await request.json() if request.can_read_body else None), []
    parts = {part.name: bytes(await part.read()) async for part in await request.multipart()}
    body = json.loads(parts.pop("payload_json"))
    described = body.get("data", body)["attachments"]
    return body, [
        SimpleNamespace(fp=BytesIO(png), filename=about["filename"], description=about.get("description"))
        for png, about in zip(parts.values(), described, strict=True)
    ]
