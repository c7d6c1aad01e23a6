"""What the settings ask for, and whether Slack accepts them. No message here repeats a token."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Literal

from adapters.config import SlackSettings
from adapters.slack.api import BAD_TOKEN, Api, Refused, Unreachable
from adapters.slack.manifest import SCOPES, public_address
from bot.chat.phrases import listed
from games.common import Refusal

Mode = Literal["socket", "http", "oauth"]

_BOT_TOKEN = "the Bot User OAuth Token (xoxb-…) from the app's OAuth & Permissions page"
_APP_TOKEN = "an App-Level Token (xapp-…) with connections:write from the app's Basic Information page"


@dataclass(frozen=True)
class Identity:
    team: str
    workspace: str
    bot_name: str


def mode_of(settings: SlackSettings) -> Mode:
    if settings.public_url:
        public_address(settings.public_url, "SLACK_PUBLIC_URL")
        if settings.app_token and not settings.over_http:
            raise Refusal("SLACK_PUBLIC_URL is for HTTP, and SLACK_APP_TOKEN for Socket Mode. Unset one.")
    if settings.client_id or settings.client_secret:
        needed = {
            "SLACK_CLIENT_ID": settings.client_id,
            "SLACK_CLIENT_SECRET": settings.client_secret,
            "SLACK_SIGNING_SECRET": settings.signing_secret,
        }
        if missing := [name for name, value in needed.items() if not value.strip()]:
            raise Refusal(
                f"Installing in many Slack workspaces also needs {listed(missing)}, "
                "from the app's Basic Information page."
            )
        return "oauth"
    bot, app = settings.bot_token, settings.app_token
    if bot.startswith("xapp-") and app.startswith("xoxb-"):
        raise Refusal("SLACK_BOT_TOKEN and SLACK_APP_TOKEN are the wrong way round. Swap them.")
    if not re.fullmatch(r"xoxb-[!-~]+", bot):
        raise Refusal(
            f"SLACK_BOT_TOKEN is {'not a bot token' if bot else 'missing'}. Set it to {_BOT_TOKEN}."
        )
    if app and not re.fullmatch(r"xapp-[!-~]+", app):
        raise Refusal(f"SLACK_APP_TOKEN is not an app-level token. Set it to {_APP_TOKEN}.")
    if not (app or settings.signing_secret.strip()):
        raise Refusal(
            f"SLACK_APP_TOKEN is missing. Set it to {_APP_TOKEN}, or set SLACK_SIGNING_SECRET to use HTTP."
        )
    return "socket" if app else "http"


async def identify(api: Api, bot_token: str) -> Identity:
    with _blamed_on("SLACK_BOT_TOKEN", _BOT_TOKEN):
        answer = await api.with_token(bot_token, "auth.test", {})
    granted = answer.headers.get("x-oauth-scopes")
    if granted is not None and (missing := sorted({*SCOPES} - {*granted.replace(" ", "").split(",")})):
        raise Refusal(
            f"The Slack app lacks {listed(missing)}. Add that under Bot Token Scopes "
            "on its OAuth & Permissions page, and press Reinstall there."
        )
    return Identity(answer["team_id"], answer["team"], answer["user"])


async def socket_url(api: Api, app_token: str) -> str:
    """It works once."""
    with _blamed_on("SLACK_APP_TOKEN", _APP_TOKEN):
        url: str = (await api.with_token(app_token, "apps.connections.open", {}))["url"]
    return url


@contextmanager
def _blamed_on(setting: str, right: str) -> Iterator[None]:
    try:
        yield
    except Refused as refusal:
        if refusal.code not in (*BAD_TOKEN, "not_allowed_token_type", "missing_scope"):
            raise Unreachable(f"Slack answered {refusal.code}") from None
        raise Refusal(f"Slack refused {setting} ({refusal.code}). Set it to {right}.") from None
