"""A stand-in for Slack on loopback: its Web API, response URLs, uploads and OAuth.

It goes by whichever clock it is given, so with the system's it can serve bots in other processes: pass
`api_url` to `adapters.slack.serve.serve`. Whatever Slack's documentation forbids is added to `breaches`.
"""

import asyncio
import base64
import math
from collections import defaultdict
from dataclasses import dataclass
from email.utils import formatdate

from aiohttp import web

from adapters.slack.manifest import SCOPES
from tests.rigs import slack_blocks
from tests.rigs.slack_events import Events
from tests.rigs.slack_methods import METHODS, Methods
from tests.rigs.slack_world import No, Shown, Team, new_id

APP_TOKEN, CLIENT_ID, CLIENT_SECRET = "xapp-1-standin", "1.2", "client-secret"
LOST = object()
_BURST = 5  # Of posts to one channel.


@dataclass
class Fault:
    """`answer` is an error's name, an HTTP status, or an asyncio.Event for the call to hang on.

    `after` calls pass first. With LOST as the answer, Slack does what was asked and then answers 500.
    """

    answer: object
    times: float = 1
    channel: str | None = None
    retry_after: int = 30
    after: int = 0


class Slack(Events):
    def __init__(self, clock):
        super().__init__(clock)
        self.teams = []
        self.scopes = list(SCOPES)
        self.calls = []  # Each method called, "response_url" and "upload" among them.
        self.faults = defaultdict(list)  # By method.
        self.hanging = asyncio.Event()  # Set when a call begins to hang.
        self.rate_limited = False  # A scripted clock makes every scenario a burst, so tests opt in.
        self.echoes = True
        self.page_size = 200
        self.uploads, self.fetched, self.triggers, self.codes = {}, {}, {}, {}
        self.on_show = lambda shown, former_blocks: None
        self.alter = lambda message: message  # What the answer to a post or an edit says is there.
        self.on_form = lambda user: None
        self._methods = Methods(self)
        self._responses = {}
        self._recent, self._held_until = defaultdict(list), defaultdict(float)

    async def start(self):
        app = web.Application()
        app.on_response_prepare.append(self._date)
        app.router.add_route("*", "/api/{method}", self._api)
        app.router.add_post("/respond/{key}", self._respond)
        app.router.add_post("/upload/{file}", self._upload)
        app.router.add_get("/socket/{ticket}", self.accept)
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1, handler_cancellation=True)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0).start()
        self.url = f"http://127.0.0.1:{self._runner.addresses[0][1]}"
        self.api_url = f"{self.url}/api/"

    async def close(self):
        await super().close()
        await self._runner.cleanup()

    def new_team(self, name="Parlor"):
        self.teams.append(Team(name))
        return self.teams[-1]

    def user_with(self, user_id):
        home = (team for team in self.teams if any(user.id == user_id for user in team.users.values()))
        return next(home, self.teams[0]).user_with(user_id)

    def fail(self, method, answer, **manner):
        self.faults[method].append(Fault(answer, **manner))

    def show(self, shown, former_blocks=None):
        everything = (shown.channel or shown.viewer).team.shown
        if former_blocks is None:
            everything.append(shown)
        elif shown.blocks != former_blocks:
            everything.remove(shown)
            everything.append(shown)
        self.on_show(shown, former_blocks)

    def interaction(self, user, channel, pressed=None):
        """The trigger, good for 3 seconds, and the response URL, good for 5 uses in 30 minutes."""
        key = new_id("")
        self.triggers[key] = user, self.clock.now()
        if channel is None:
            return {"trigger_id": key}
        self._responses[key] = user, channel, pressed, self.clock.now() + 1800, iter(range(5))
        return {"trigger_id": key, "response_url": f"{self.url}/respond/{key}"}

    async def _date(self, _request, response):
        response.headers["Date"] = formatdate(self.clock.now(), usegmt=True)

    async def _api(self, request):
        method, as_json = request.match_info["method"], request.content_type == "application/json"
        arguments = {**request.query, **await (request.json() if as_json else request.post())}
        if as_json and not method.startswith(("chat.", "views.")):
            self.breaches.append(f"{method} does not take JSON")
        token = request.headers.get("Authorization", "").partition(" ")[2]
        team = next((team for team in self.teams if team.token == token), None)
        limit = team, method, self._channel_limited(team, method, arguments)
        try:
            if (failure := await self._failure(method, arguments.get("channel"), limit)) is LOST:
                self._answer(method, token, team, arguments)
                return web.Response(status=500)
            if failure is not None:
                return failure
            if method != "blocks.validate":
                await self._fetch_image(arguments.get("view", arguments))
            answer = {"ok": True} | self._answer(method, token, team, arguments)
        except No as no:
            answer = {"ok": False, "error": str(no)}
        except (KeyError, TypeError) as error:
            self.breaches.append(f"{method} was called wrongly: {error!r}")
            answer = {"ok": False, "error": "invalid_arguments"}
        return web.json_response(answer, headers={"x-oauth-scopes": ",".join(self.scopes)})

    async def _fetch_image(self, content):
        """Slack takes a message only once it has downloaded its image."""
        if link := (slack_blocks.image(content.get("blocks", ())) or {}).get("image_url"):
            self.fetched[link] = await self.download(link)

    def _answer(self, method, token, team, arguments):
        if method == "oauth.v2.access":
            return self._exchange(token, arguments["code"])
        if method == "apps.connections.open":
            if token != APP_TOKEN:
                raise No("not_allowed_token_type" if team else "invalid_auth")
            return {"url": f"ws{self.url[4:]}/socket/{self.ticket()}"}
        if team is None:
            raise No("invalid_auth")
        if METHODS[method][0] not in (None, *self.scopes):
            raise No("missing_scope")
        return self._methods.call(method, team, arguments)

    def _exchange(self, credentials, code):
        if base64.b64decode(credentials).decode() != f"{CLIENT_ID}:{CLIENT_SECRET}":
            raise No("bad_client_secret")
        if code not in self.codes:
            raise No("invalid_code")
        installer = self.codes.pop(code)
        team = installer.team
        team.token = new_id("xoxb-")
        bot = {"access_token": team.token, "bot_user_id": team.bot_user, "scope": ",".join(self.scopes)}
        return bot | {"app_id": "A1", "team": {"id": team.id}, "authed_user": {"id": installer.id}}

    def _channel_limited(self, team, method, arguments):
        channel = arguments.get("channel") if team and method == "chat.postMessage" else None
        return self.user_with(channel).dm.id if channel and channel.startswith("U") else channel

    async def _failure(self, method, channel, limit=None):
        self.calls.append(method)
        channels = (None, channel, limit and limit[2])
        fault = next((f for f in self.faults[method] if f.times > 0 and f.channel in channels), None)
        if fault and fault.after:
            fault.after -= 1
            fault = None
        if fault is None:
            return self._too_fast(limit, wait) if limit and (wait := self._over_rate(limit)) else None
        fault.times -= 1
        if isinstance(fault.answer, asyncio.Event):
            self.hanging.set()
            await fault.answer.wait()
            return None
        if fault.answer is LOST:
            return LOST
        if isinstance(fault.answer, str):
            raise No(fault.answer)
        return (
            self._too_fast(limit, fault.retry_after)
            if fault.answer == 429
            else web.Response(status=fault.answer)
        )

    def _over_rate(self, limit):
        now, method = self.clock.now(), limit[1]
        if now < self._held_until[limit]:
            return self._held_until[limit] - now
        if not self.rate_limited or method not in METHODS:
            return 0
        most, seconds = (_BURST, _BURST) if limit[2] else (METHODS[method][1], 60)
        recent = self._recent[limit] = [at for at in self._recent[limit] if at > now - seconds]
        if len(recent) >= most:
            return recent[0] + seconds - now
        recent.append(now)
        return 0

    def _too_fast(self, limit, seconds):
        self._held_until[limit] = self.clock.now() + seconds
        headers = {"Retry-After": str(math.ceil(seconds))}
        return web.json_response({"ok": False, "error": "ratelimited"}, status=429, headers=headers)

    async def _respond(self, request):
        message = await request.json()
        user, channel, pressed, expires, uses = self._responses[request.match_info["key"]]
        try:
            if (failure := await self._failure("response_url", channel.id)) is not None:
                return failure
            if self.clock.now() > expires or next(uses, None) is None:
                raise No("expired_url")
            await self._fetch_image(message)
            self._methods.check(channel.team, slack_blocks.message_flaws(message), message["blocks"])
        except No as no:
            return web.Response(status=404, text=str(no))
        if pressed and message.get("replace_original", True):
            if pressed.viewer is None:
                self.breaches.append("a private reply replaced a message that everyone sees")
            self._methods.replace(pressed, message["blocks"])
        else:
            if message.get("response_type") == "in_channel":
                self.breaches.append("a private reply was shown to the channel")
            self.show(
                Shown(message["blocks"], user, channel, channel.stamp(self.clock.now()), ephemeral=True)
            )
        return web.Response(text="ok")

    async def _upload(self, request):
        self.uploads[request.match_info["file"]] = await request.read()
        failure = await self._failure("upload", None)
        return web.Response(text="OK") if failure is None else failure
