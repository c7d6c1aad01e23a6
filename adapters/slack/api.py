"""Calls Slack's Web API, with the token of the workspace concerned and within that workspace's rates."""

import math
from collections import deque
from collections.abc import AsyncIterator, Iterator, Mapping
from contextlib import asynccontextmanager, contextmanager
from typing import Any, Protocol

import aiohttp
from cachetools import LRUCache, TTLCache
from slack_sdk.errors import SlackApiError
from slack_sdk.web.async_client import AsyncWebClient
from slack_sdk.web.async_slack_response import AsyncSlackResponse

from adapters.for_platforms import (
    Clock,
    Connector,
    PlatformClock,
    Refusal,
    SystemClock,
    TryLater,
    follow_date_header,
)
from adapters.slack.ids import Json

SLACK_API = "https://slack.com/api/"
POST, EDIT, EPHEMERAL = "chat.postMessage", "chat.update", "chat.postEphemeral"
REMEMBERED = 20_000  # The size of each cache of people, channels or workspaces.
BAD_TOKEN = ("invalid_auth", "not_authed", "token_revoked", "token_expired", "account_inactive")
NOT_INSTALLED = "not_installed"

_MIGRATING = ("org_login_required", "team_added_to_org", "external_channel_migrating")
_PASSING = ("internal_error", "fatal_error", "service_unavailable", "request_timeout", *_MIGRATING)
_TOO_FAST = ("ratelimited", "rate_limited", "message_limit_exceeded")
_TAKE_JSON = ("chat.", "views.")  # The other methods take only forms.
_CALL_SECONDS = 30

# Slack caps a workspace's posts at "several hundred" a minute. This stands until a 429 gives the figure.
ASSUMED_CAP = 300
_LOWEST_CAP = 100
_CAP_SECONDS = 3600
_FREE_SHARE = 1 / 3  # Of the cap. Up to here, nothing waits.
_PLAYING_SHARE = 2 / 3  # The rest is for tables that have yet to open.
_KEPT_FOR_EACH = 2  # Posts a minute to each channel or DM: a flip, and the receipt that has waited for it.
_ASK_AGAIN_SECONDS = 3
# Calls a minute that can be spent on keeping DMs quiet. Slack allows 50 and 100, and the rest are kept for
# the edits and private replies that have no other way to go.
_QUIET_CALLS = {EDIT: 44, EPHEMERAL: 70}
_BURST, _BURST_SECONDS = 3, 5  # With this many posts to one channel, a 429 may be for that channel alone.


class Refused(Exception):
    """Slack answered with an error. This holds nothing but the error's name, so it is safe to log."""

    def __init__(self, code: str) -> None:
        super().__init__(code)
        self.code = code


class Unreachable(Exception):
    """A failure that may pass."""


FAILURES = (Refused, Unreachable, TryLater)


class Tokens(Protocol):
    async def token(self, team: str) -> str | None:
        """None where the app is not installed."""

    async def refused(self, team: str, token: str, code: str) -> None:
        """The token did not work, so whatever is remembered of it is out of date."""


class Api:
    tokens: Tokens

    def __init__(self, session: aiohttp.ClientSession, url: str, clock: PlatformClock) -> None:
        self.clock = clock
        self.session = session
        # The SDK's own retry could post a message twice, and its waits would not go by our clock.
        self.client = AsyncWebClient(base_url=url, session=session, retry_handlers=[])
        self.rates = Rates(clock)

    async def call(self, team: str, method: str, **arguments: Any) -> Json:  # noqa: ANN401
        call = team, method, arguments.get("channel", "")
        self.rates.check(*call)
        self.rates.calling(team, method)
        try:
            response = await self._as_workspace(team, method, arguments)
        except TryLater as later:
            self.rates.refused(*call, later.seconds)
            raise
        assert isinstance(response.data, dict)
        if method == POST:
            self.rates.posted(team, response.data["channel"])
        return response.data

    async def with_token(self, token: str, method: str, arguments: Json) -> AsyncSlackResponse:
        given = {name: value for name, value in arguments.items() if value is not None}
        body: Json = {"json" if method.startswith(_TAKE_JSON) else "data": given}
        asked_at = self.clock.machine.now()
        try:
            answer = await self.client.api_call(method, headers={"Authorization": f"Bearer {token}"}, **body)
        except SlackApiError as error:
            if not isinstance(error.response, AsyncSlackResponse):
                raise Unreachable("Slack's answer was not JSON") from None
            data = error.response.data
            code = data.get("error") if isinstance(data, dict) else None
            raise _failure(error.response.status_code, code, error.response.headers) from None
        except (OSError, aiohttp.ClientError) as error:
            raise Unreachable(type(error).__name__) from None
        if method == POST:  # Its stamp tells Slack's time more exactly than the Date header does.
            self.clock.observe(math.floor(float(answer["ts"]) * 100) / 100, asked_at, precision=0.01)
        return answer

    async def post(self, url: str, **body: Any) -> None:  # noqa: ANN401
        """Posts to an address that Slack gave out, for a reply or an upload. The address is a secret."""
        if self.session.closed:
            raise Unreachable("the bot is stopping")
        try:
            async with self.session.post(url, **body) as response:
                await response.read()
        except (OSError, aiohttp.ClientError) as error:
            raise Unreachable(type(error).__name__) from None
        if not response.ok:
            raise Refused(f"status {response.status}")

    async def upload(self, team: str, name: str, data: bytes, channel: str | None = None) -> str:
        """Returns the file's id. With a channel, Slack posts the file there as a message of its own."""
        place = await self.call(team, "files.getUploadURLExternal", filename=name, length=len(data))
        file: str = place["file_id"]
        await self.post(place["upload_url"], data=data)
        await self.call(
            team, "files.completeUploadExternal", files=f'[{{"id": "{file}"}}]', channel_id=channel
        )
        return file

    async def _as_workspace(self, team: str, method: str, arguments: Json) -> AsyncSlackResponse:
        token = await self.tokens.token(team)
        if token is None:
            raise Refused(NOT_INSTALLED)
        try:
            return await self.with_token(token, method, arguments)
        except Refused as refusal:
            if refusal.code not in BAD_TOKEN:
                raise
            await self.tokens.refused(team, token, refusal.code)
            if await self.tokens.token(team) == token:
                raise
        return await self._as_workspace(team, method, arguments)


class Rates:
    """What each workspace has spent of Slack's rates, and what it can spare."""

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._held_until: LRUCache[tuple[str, str, str], float] = LRUCache(REMEMBERED)
        self._posts: LRUCache[str, deque[tuple[float, str]]] = LRUCache(REMEMBERED)  # When, and where to.
        self._quiet_calls: LRUCache[tuple[str, str], deque[float]] = LRUCache(REMEMBERED)
        self._caps: TTLCache[str, int] = TTLCache(REMEMBERED, _CAP_SECONDS, clock.now)

    def check(self, team: str, method: str, channel: str) -> None:
        """After a 429 the method is left alone in that workspace (or for posts, that channel) as asked."""
        if (wait := self._held_until.get(_limit(team, method, channel), 0) - self._clock.now()) > 0:
            raise TryLater(wait)

    def calling(self, team: str, method: str) -> None:
        if most := _QUIET_CALLS.get(method):
            self._quiet_calls.setdefault((team, method), deque(maxlen=most)).append(self._clock.now())

    def quiet_call_in(self, team: str, method: str, share: float = 1) -> float:
        """How long it is until the workspace has a call of this method to spend on keeping a DM quiet.

        With a `share`, until it has used less than that share of such calls.
        """
        calls, most = self._quiet_calls.get((team, method)) or deque(), int(_QUIET_CALLS[method] * share)
        free_at = calls[-most] + 60 if len(calls) >= most else 0
        return max(0, max(free_at, self._held_until.get(_limit(team, method, ""), 0)) - self._clock.now())

    def posted(self, team: str, channel: str) -> None:
        self._last_minute(team).append((self._clock.now(), channel))

    def refused(self, team: str, method: str, channel: str, seconds: float) -> None:
        """Notes a 429. One that no single channel's burst explains shows the workspace's cap."""
        now = self._clock.now()
        self._held_until[_limit(team, method, channel)] = now + seconds
        if method == POST and len(posts := self._last_minute(team)) >= _LOWEST_CAP:
            its_own = sum(to == channel and at > now - _BURST_SECONDS for at, to in posts)
            if its_own < _BURST:
                self._caps[team] = len(posts)

    def is_near_cap(self, team: str) -> bool:
        return len(self._last_minute(team)) >= self._caps.get(team, ASSUMED_CAP) * _PLAYING_SHARE

    def spare_in(self, team: str, channel: str) -> float:
        """How long a low-priority post waits. Near the cap, channels and DMs get even shares of it."""
        cap, posts = self._caps.get(team, ASSUMED_CAP), self._last_minute(team)
        if len(posts) < cap * _FREE_SHARE:
            return 0
        latest = {to: at for at, to in posts}
        if channel not in latest:
            return 0
        each_a_minute = max(1, cap * _PLAYING_SHARE / len(latest) - _KEPT_FOR_EACH)
        wait = latest[channel] + 60 / each_a_minute - self._clock.now()
        return min(max(wait, 0), _ASK_AGAIN_SECONDS)

    def _last_minute(self, team: str) -> deque[tuple[float, str]]:
        posts = self._posts.setdefault(team, deque())
        while posts and posts[0][0] <= self._clock.now() - 60:
            posts.popleft()
        return posts


def _limit(team: str, method: str, channel: str) -> tuple[str, str, str]:
    return team, method, channel if method == POST else ""


def open_session(clock: PlatformClock) -> aiohttp.ClientSession:
    """A session that keeps the clock in step with the dates on Slack's answers."""
    dates = aiohttp.TraceConfig()
    follow_date_header(dates, clock)
    return aiohttp.ClientSession(
        trace_configs=[dates],
        connector=Connector(),
        timeout=aiohttp.ClientTimeout(total=_CALL_SECONDS),
        cookie_jar=aiohttp.DummyCookieJar(),
    )


@asynccontextmanager
async def open_api() -> AsyncIterator[Api]:
    """For a command that makes a few calls, with no bot running in its process."""
    clock = PlatformClock(SystemClock())
    async with open_session(clock) as session:
        yield Api(session, SLACK_API, clock)


@contextmanager
def testing_token(setting: str, right: str) -> Iterator[None]:
    """If Slack refuses the token, tells the operator which setting holds it and what would be right."""
    try:
        yield
    except Refused as refusal:
        if refusal.code not in (*BAD_TOKEN, "not_allowed_token_type", "missing_scope"):
            raise Unreachable(f"Slack answered {refusal.code}") from None
        raise Refusal(f"Slack refused {setting} ({refusal.code}). Set it to {right}.") from None


def _failure(status: int, code: str | None, headers: Mapping[str, str]) -> Exception:
    if status == 429 or code in _TOO_FAST:
        seconds = headers.get("Retry-After", "")
        return TryLater(int(seconds) if seconds.isdigit() else 5)
    if code is None or code in _PASSING or status >= 500:
        return Unreachable(f"Slack answered {code or status}")
    return Refused(code)
