"""Calls Slack's Web API, each time with the token of the workspace concerned."""

from collections.abc import Mapping
from typing import Any, Protocol

import aiohttp
from slack_sdk.errors import SlackApiError
from slack_sdk.web.async_client import AsyncWebClient
from slack_sdk.web.async_slack_response import AsyncSlackResponse

from adapters.slack.ids import Json
from adapters.slack.rates import Rates
from bot.chat.platform import TryLater
from bot.support.clock import Clock

SLACK_API = "https://slack.com/api/"
REMEMBERED = 20_000
BAD_TOKEN = ("invalid_auth", "not_authed", "token_revoked", "token_expired", "account_inactive")
NOT_INSTALLED = "not_installed"

_MIGRATING = ("org_login_required", "team_added_to_org", "external_channel_migrating")
_PASSING = ("internal_error", "fatal_error", "service_unavailable", "request_timeout", *_MIGRATING)
_TOO_FAST = ("ratelimited", "rate_limited", "message_limit_exceeded")
_TAKE_JSON = ("chat.", "views.")  # The other methods take only forms.


class Refused(Exception):
    """Slack's own no. It holds nothing but the error's name, so it is safe to log."""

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

    def __init__(self, session: aiohttp.ClientSession, url: str, clock: Clock) -> None:
        self.session = session
        # The SDK's own retry could post a message twice, and its waits would not go by our clock.
        self.client = AsyncWebClient(base_url=url, session=session, retry_handlers=[])
        if not url.startswith("https:"):
            self.client.proxy = None
        self.rates = Rates(clock)

    async def call(self, team: str, method: str, **arguments: Any) -> Json:  # noqa: ANN401
        call = team, method, arguments.get("channel", "")
        self.rates.check(*call)
        try:
            response = await self._as_workspace(team, method, arguments)
        except TryLater as later:
            self.rates.refused(*call, later.seconds)
            raise
        assert isinstance(response.data, dict)
        self.rates.taken(team, method, response.data.get("channel", ""))
        return response.data

    async def with_token(self, token: str, method: str, arguments: Json) -> AsyncSlackResponse:
        given = {name: value for name, value in arguments.items() if value is not None}
        body: Json = {"json" if method.startswith(_TAKE_JSON) else "data": given}
        try:
            return await self.client.api_call(method, headers={"Authorization": f"Bearer {token}"}, **body)
        except SlackApiError as error:
            if not isinstance(error.response, AsyncSlackResponse):
                raise Unreachable("Slack's answer was not JSON") from None
            data = error.response.data
            code = data.get("error") if isinstance(data, dict) else None
            raise _failure(error.response.status_code, code, error.response.headers) from None
        except (OSError, aiohttp.ClientError) as error:
            raise Unreachable(type(error).__name__) from None

    async def post(self, url: str, **body: Any) -> None:  # noqa: ANN401
        """To an address that Slack gave out, for a reply or an upload. The address is a secret."""
        if self.session.closed:
            raise Unreachable("the bot is stopping")
        try:
            async with self.session.post(url, proxy=self.client.proxy, **body) as response:
                await response.read()
        except (OSError, aiohttp.ClientError) as error:
            raise Unreachable(type(error).__name__) from None
        if not response.ok:
            raise Refused(f"status {response.status}")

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


def _failure(status: int, code: str | None, headers: Mapping[str, str]) -> Exception:
    if status == 429 or code in _TOO_FAST:
        seconds = headers.get("Retry-After", "")
        return TryLater(int(seconds) if seconds.isdigit() else 5)
    if code is None or code in _PASSING or status >= 500:
        return Unreachable(f"Slack answered {code or status}")
    return Refused(code)
