"""The stand-in for Slack in bad weather, with a load balancer in front of any workers that listen."""

import asyncio
from contextlib import suppress
from functools import partial

from aiohttp import ClientError, web

from adapters.slack.manifest import EVENTS_PATH
from tests.chaos.players.room import Room
from tests.chaos.world.weather import ROUTE
from tests.rigs import slack_blocks
from tests.rigs.slack_client import Client
from tests.rigs.slack_events import EVENT
from tests.rigs.slack_sim import Slack as StandIn

_ACK_SECONDS = 3
_RETRY_SECONDS = (1, 60, 300)


class Slack(StandIn):
    name = "Slack"

    def __init__(self, clock, weather):
        super().__init__(clock)
        self.team = self.new_team()
        self.rooms = {}  # By channel or DM.
        self.ports = list
        self.echoes = False
        self.on_show = lambda shown, former: self.rooms[shown.channel].take(shown, new=former is None)
        self._weather = weather

    def room(self, *details):
        return SlackRoom(self, *details)

    async def deliver(self, kind, payload):
        for delay in self._weather.delays(lasting=kind == EVENT):
            self.spawn(self._try(kind, payload, (delay, *(_RETRY_SECONDS if kind == EVENT else ()))))

    async def download(self, link):
        try:
            return await super().download(link)
        except ClientError:  # The worker has been killed.
            return b""

    async def _try(self, kind, payload, waits):
        route = ROUTE.get()
        for wait in waits:
            await asyncio.sleep(wait)
            self._weather.traffic.set()
            ports, route = filter(route, self.ports()), None
            self.request_urls = [f"http://127.0.0.1:{port}{EVENTS_PATH}" for port in ports]
            with suppress(TimeoutError):
                async with asyncio.timeout(_ACK_SECONDS):
                    if await (self._post if self.request_urls else self._send)(kind, payload):
                        return

    async def _api(self, request):
        history = request.match_info["method"] == "conversations.history"
        return await self._weather.call(partial(super()._api, request), _refusal, for_history=history)

    async def _respond(self, request):
        return await self._weather.call(partial(super()._respond, request), _refusal)


class SlackRoom(Room):
    platform = "Slack"

    def __init__(self, slack, *details):
        super().__init__(*details)
        self._slack, self._channel = slack, slack.team.new_channel()
        self._clients = {name: Client(slack, slack.team.user(name)) for name in self.names}
        slack.rooms |= dict.fromkeys([self._channel, *(c.user.dm for c in self._clients.values())], self)

    def command(self, name, line, **options):
        self.note(name, f"/{line}")
        given = "".join(f" {key}" if v is True else f" {key}:{v}" for key, v in options.items())
        self._slack.spawn(self._clients[name].command(line + given, self._channel))

    def send_dm(self, name, text):
        self._slack.spawn(self._clients[name].dm(text))

    def change(self, name, text):
        self.note(name, f"(changed to) {text}")
        client = self._clients[name]
        self._slack.spawn(client.edit(text) if text else client.delete())

    def take(self, message, *, new):
        actions = {
            button["value"]: partial(self._press, message, block, button)
            for button, block in slack_blocks.buttons(message.blocks)
            if "|" in button.get("value", "")
        }
        viewer = message.viewer and message.viewer.name
        self.show(viewer, slack_blocks.text(message.blocks), actions, message, new=new)

    def _press(self, message, block, button, name):
        self.note(name, f"[{button['text']['text']}]")
        self._slack.spawn(self._clients[name].act(message, block, button))


def _refusal(status, seconds):
    if status == 500:
        return web.Response(status=status)
    refused = {"ok": False, "error": "ratelimited"}
    return web.json_response(refused, status=status, headers={"Retry-After": str(seconds)})
