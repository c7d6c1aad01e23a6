"""simcord on the rig's clock, with the rules and faults of Discord that it leaves out."""

import asyncio
import contextvars
import json
from dataclasses import dataclass
from fnmatch import fnmatch
from types import SimpleNamespace
from unittest.mock import patch

import discord
import simcord
import yarl
from simcord._settlement import _is_parked
from simcord.backend.errors import BackendError

from bot.support.clock import ManualClock
from tests.rigs.discord_rules import DiscordsClock, Rules

_INVALID_BODY = 50035
_API = yarl.URL(discord.http.Route.BASE)


class OwnedClock(ManualClock):
    """An alarm runs as the code that set it, so simcord knows that its work is the bot's and waits for it."""

    def call_at(self, when, callback):
        context = contextvars.copy_context()
        return super().call_at(when, lambda: context.run(callback))


class SoundGateway:
    """simcord has no sockets, so none goes silent. The stand-in on the loopback covers those."""

    def session_began(self, shard):
        pass

    async def ping(self):
        pass


@dataclass
class Fault:
    call: str  # A pattern, such as "POST /channels/*/messages".
    error: Exception | None  # None: it hangs.
    times: float
    lands: bool  # Discord acts on the call, and it is the answer that fails.
    uploads_only: bool


class Sim(simcord.Env):
    def __init__(self, bot, clock):
        super().__init__(bot, settle_timeout=60, shard_count=1)
        self.backend.clock = DiscordsClock(clock)
        self.rules = Rules(self.backend)
        self.faults = []
        self.flaws = []  # What the bot did that Discord would not take, or should not get.
        self.hanging = 0
        self._by_nonce = {}

    def fail(self, call, error=None, *, times=1, lands=False, uploads_only=False):
        self.faults.append(Fault(call, error, times, lands, uploads_only))

    def calls(self, pattern="*"):
        """Those that reached Discord, such as "POST /channels/1/messages"."""
        made = (f"{request.method} {request.path}" for request in self.http_requests)
        return [call for call in made if fnmatch(call, pattern)]

    def dispatch(self, event):
        """An event of the connection itself, such as "disconnect"."""
        with self._bot_scope():
            self.bot.dispatch(f"shard_{event}", 0)

    async def hang(self, until=None):
        self.hanging += 1
        try:
            await self.external_wait((until or asyncio.Event()).wait(), reason="a call that hangs")
        finally:
            self.hanging -= 1

    def intercept(self):
        """Call it once the fakes are installed, and before the bot logs in."""
        self.bot.http._global_over = asyncio.Event()  # As a real login makes it.
        self.bot.gateway = SoundGateway()
        for transport in (self.bot.http, self._webhook_adapter):
            transport.request = self._traced(self._intercepted(transport.request))

    def _traced(self, request):
        """Tells the bot's trace of each call, as aiohttp would."""
        trace = self.bot.trace

        async def traced(route, *args, **kwargs):
            context = SimpleNamespace()
            for began in trace.on_request_start:
                await began(None, context, None)
            answer = await request(route, *args, **kwargs)
            response = SimpleNamespace(status=200, headers=self.backend.clock.header())
            for ended in trace.on_request_end:
                await ended(None, context, SimpleNamespace(url=_API, response=response))
            return answer

        return traced

    def _intercepted(self, request):
        async def intercepted(route, *args, **kwargs):
            call = f"{route.method} {route.url.removeprefix(route.BASE)}"
            uploads = bool(kwargs.get("files"))
            live = (f for f in self.faults if f.times and (uploads or not f.uploads_only))
            fault = next((f for f in live if fnmatch(call, f.call)), None)
            if fault is None or fault.lands:
                answer = await self._answer(request, route, args, kwargs)
            if fault is None:
                return answer
            fault.times -= 1
            raise fault.error or await self.hang()

        return intercepted

    async def _answer(self, request, route, args, kwargs):
        form = kwargs.get("form")
        body = json.loads(form[0]["value"]) if form else kwargs.get("json")
        nonce = isinstance(body, dict) and body.get("enforce_nonce") and (route.url, body["nonce"])
        assert not nonce or len(body["nonce"]) <= 25
        if nonce in self._by_nonce:
            return self._by_nonce[nonce]
        path = route.url.removeprefix(route.BASE)
        try:
            if form and (channel := self.backend.channels.get(route.channel_id)):
                self.backend.require_permissions(
                    channel.guild_id, self.bot.user.id, channel.id, "attach_files"
                )
            if (answer := self.rules.answer(route.method, path, body)) is not None:
                return answer
        except BackendError as error:
            self.backend.http_requests.append(simcord.HttpLogEntry(route.method, path, {}, body, None))
            raise refusal(error.status, error.code) from None
        try:
            answer = await request(route, *args, **kwargs)
        except discord.HTTPException as error:
            if error.code == _INVALID_BODY:
                self.flaws.append(str(error))
            raise
        if nonce:
            self._by_nonce[nonce] = answer
        return answer

    async def _settle_internal(self, *, timeout=None, idle=None, **rest):  # noqa: ASYNC109
        """Looks often, and gives a busy machine as long at the start as later."""
        with patch.object(simcord.env, "_is_parked", self._is_parked):
            await super()._settle_internal(idle=0.001, **rest)

    def _is_parked(self, state, task, deadline):
        """While a call hangs, so may whatever waits for it. Only work for the database is sure to end."""
        if _is_parked(state, task, deadline):
            return True
        waits = task._fut_waiter is not None and not task._fut_waiter.done()
        return bool(self.hanging) and waits and not _in_database(task.get_coro())


def _in_database(coroutine):
    while frame := getattr(coroutine, "cr_frame", None):
        if frame.f_globals["__name__"].startswith(("sqlalchemy", "aiosqlite", "asyncpg", "bot.storage")):
            return True
        coroutine = coroutine.cr_await
    return False


def refusal(status, code=0):
    """What discord.py raises for this answer, once its own tries are over."""
    kinds = {403: discord.Forbidden, 404: discord.NotFound, 500: discord.DiscordServerError}
    response = type("Response", (), {"status": status, "reason": "Refused"})
    return kinds.get(status, discord.HTTPException)(response, {"code": code, "message": "Refused"})
