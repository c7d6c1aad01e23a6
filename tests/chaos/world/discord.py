"""The stand-in for Discord in bad weather, with any number of gateway sessions."""

import asyncio
import json
import logging
from functools import partial, wraps
from types import SimpleNamespace

from aiohttp import WSMsgType, web
from simcord.backend import serializers
from simcord.interactions import base_payload

from adapters.discord.render import action_of
from tests.chaos.players.room import Room
from tests.rigs import discord_reading as reading
from tests.rigs.discord_server import StandIn

_HEARTBEAT, _IDENTIFY, _RESUME, _HELLO, _HEARTBEAT_ACK = 1, 2, 6, 10, 11
_FOR_THE_BOT = ("INTERACTION_CREATE", "MESSAGE_CREATE", "MESSAGE_UPDATE", "MESSAGE_DELETE")


class Discord(StandIn):
    name = "Discord"

    def __init__(self, clock, weather, ledger):
        super().__init__(clock)
        self.calls = SimpleNamespace(put_nowait=lambda call: None)
        self.rooms = {}  # By the id of a channel or a DM.
        self.listeners = {}  # Each session's socket, and the frames on their way down it.
        self._clock, self._weather, self._ledger = clock, weather, ledger
        self._by_nonce, self._silent = {}, set()
        self._guild = serializers.guild_create_payload(self.backend, self.guild) | {"unavailable": False}
        self.backend.commit_message = self._watched(self.backend.commit_message, new=True)
        self.backend.edit_message = self._watched(self.backend.edit_message, new=False)

    def room(self, *details):
        return DiscordRoom(self, *details)

    async def drop(self):
        for socket in list(self.listeners):
            await socket.close(code=4000)

    def go_silent(self):
        """Each connection stays open, but carries nothing more. The next one works."""
        self._silent.update(self.listeners)
        self.listeners.clear()

    def interact(self, kind, user, channel, data, message=None):
        record, payload = base_payload(
            self.backend, type=kind, channel_id=channel.id, guild_id=channel.guild_id, user_id=user, data=data
        )
        if message:
            record.source_message_id = message.id
            payload["message"] = serializers.message_payload(self.backend, message)
        self._dispatch("INTERACTION_CREATE", payload)

    def _watched(self, change, *, new):
        @wraps(change)
        def watched(*args, **kwargs):
            message = change(*args, **kwargs)
            if message.author_id == self.backend.bot_user.id and message.content:
                self.rooms[message.channel_id].take(message, self._clock.now(), new=new)
            return message

        return watched

    def _dispatch(self, event, payload):
        if event in _FOR_THE_BOT and not payload.get("author", {}).get("bot"):
            for delay in self._weather.delays(lasting=event != "INTERACTION_CREATE"):
                asyncio.get_running_loop().call_later(delay, self._broadcast, event, payload)

    def _broadcast(self, event, payload):
        self._weather.traffic.set()
        for frames in self.listeners.values():
            frames.put_nowait(_frame(event, payload))

    async def _rest(self, request):
        try:
            history = request.method == "GET" and request.path.endswith("/messages")
            return await self._weather.call(partial(super()._rest, request), _refusal, for_history=history)
        except ConnectionError:  # The bot was killed halfway through its call.
            return web.Response(status=400)
        except Exception as error:
            logging.exception("The stand-in failed")
            self._ledger.breach("other", f"The stand-in for Discord failed: {error!r}")
            self._weather.calm = True
            return _refusal(500, 0)

    def _answer(self, request, path, body, files):
        nonce = isinstance(body, dict) and body.get("enforce_nonce") and (path, body["nonce"])
        if nonce in self._by_nonce:
            self._ledger.counts["repeats stopped by a nonce"] += 1
            return self._by_nonce[nonce]
        answer = super()._answer(request, path, body, files)
        if nonce:
            self._by_nonce[nonce] = answer
        return answer

    async def _gateway(self, request):
        socket, frames = web.WebSocketResponse(), asyncio.Queue()
        frames.put_nowait({"op": _HELLO, "d": {"heartbeat_interval": 41_250}})
        pump = None
        try:
            await socket.prepare(request)
            pump = asyncio.create_task(_pump(frames, socket))
            async for frame in socket:
                if frame.type is WSMsgType.TEXT and socket not in self._silent:
                    self._greet(socket, frames, frame.json()["op"])
        finally:
            self.listeners.pop(socket, None)
            if pump:
                pump.cancel()
        return socket

    def _greet(self, socket, frames, op):
        """A session that resumes is not sent what it missed, which is worse than Discord does."""
        if op == _HEARTBEAT:
            frames.put_nowait({"op": _HEARTBEAT_ACK})
            return
        self.listeners[socket] = frames
        if op == _RESUME:
            frames.put_nowait(_frame("RESUMED", {}))
        elif op == _IDENTIFY:
            ready = {
                "user": serializers.user_payload(self.backend.bot_user),
                "guilds": [{"id": str(self.guild.id), "unavailable": True}],
                "session_id": "session",
                "shard": [0, 1],
                "resume_gateway_url": self.url.replace("http", "ws"),
            }
            frames.put_nowait(_frame("READY", ready))
            frames.put_nowait(_frame("GUILD_CREATE", self._guild))


class DiscordRoom(Room):
    platform = "Discord"

    def __init__(self, discord, *details):
        super().__init__(*details)
        self._discord, backend = discord, discord.backend
        self._channel = backend.create_channel(discord.guild.id, f"room-{self.number}")
        self._users = {name: discord.member(name) for name in self.names}
        self._dms = {backend.get_dm_channel(user).id: name for name, user in self._users.items()}
        self._last_dm = {}
        discord.rooms |= dict.fromkeys([self._channel.id, *self._dms], self)

    def command(self, name, line, **options):
        self.note(name, f"/{line}")
        group, verb = line.split()
        given = [{"name": key, "type": 5 if v is True else 4, "value": v} for key, v in options.items()]
        data = {"id": "1", "name": group, "type": 1, "options": [{"name": verb, "type": 1, "options": given}]}
        self._discord.interact(2, self._users[name], self._channel, data)

    def send_dm(self, name, text):
        self._last_dm[name] = self._discord.dm(self._users[name], text)

    def change(self, name, text):
        self.note(name, f"(changed to) {text}")
        backend, last = self._discord.backend, self._last_dm[name]
        if text:
            backend.edit_message(last.channel_id, last.id, {"content": text})
        else:
            backend.delete_message(last.channel_id, last.id)

    def take(self, message, now, *, new):
        viewer = self._dms.get(message.channel_id)
        if message.is_ephemeral:
            viewer = self._discord.backend.users[int(message.interaction_metadata["user"]["id"])].name
        actions = {
            action_of(button["custom_id"]): partial(self._press, message, button)
            for button in reading.buttons(message)
            if "custom_id" in button
        }
        self.show(viewer, reading.text(message, now, str), actions, message.id, new=new)

    def _press(self, message, button, name):
        self.note(name, f"[{button['label']}]")
        channel = self._discord.backend.get_channel(message.channel_id)
        data = {"custom_id": button["custom_id"], "component_type": 2}
        self._discord.interact(3, self._users[name], channel, data, message)


def _frame(event, payload):
    return {"op": 0, "t": event, "s": 1, "d": payload}


async def _pump(frames, socket):
    try:
        while True:
            await socket.send_json(await frames.get())
    except ConnectionError:
        pass


def _refusal(status, seconds):
    body = json.dumps({"code": 0, "message": "Refused", "retry_after": seconds, "global": False}).encode()
    headers = {
        "Content-Type": "application/json",
        "Via": "1.1 stand-in",
        "Date": "",
    }  # Or it is the real one.
    return web.Response(body=body, status=status, headers=headers)
