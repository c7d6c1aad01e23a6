"""What `wordparlor setup` asks for Slack, over Socket Mode."""

import asyncio
import re
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from adapters.for_platforms import (
    PATIENCE_SECONDS,
    Question,
    Refusal,
    Settings,
    TryLater,
    Unanswered,
    slash_commands,
)
from adapters.slack.api import Api, Unreachable, open_api
from adapters.slack.manifest import creation_link, manifest
from adapters.slack.settings import APP_TOKEN, BOT_TOKEN, SlackSettings
from adapters.slack.socket_mode import socket_url
from adapters.slack.workspaces import identify

_CREATE = """\
1. Open this link, pick your workspace, and create the app. Its settings are filled in.

{link}

2. On its OAuth & Permissions page, install the app, and copy the Bot User OAuth Token (xoxb-…)."""
_CONNECT = """\
3. On its Basic Information page, under App-Level Tokens, generate a token with the scope
   connections:write, and copy it (xapp-…)."""


def questions(settings: Settings) -> list[Question]:
    slack = settings.section(SlackSettings)
    if slack.over_http or slack.public_url:
        raise Refusal("Slack is set up for HTTP, and setup is for Socket Mode. Edit [slack] in the config.")
    link = creation_link(manifest(slash_commands(settings)))
    return [
        Question("bot_token", "Slack bot token", _CREATE.format(link=link), _check_bot_token),
        Question("app_token", "Slack app-level token", _CONNECT, _check_app_token),
    ]


async def _check_bot_token(token: str) -> str:
    async with _asking(token, "xoxb-", BOT_TOKEN) as api:
        me = await identify(api, token, "that token")
    return f"That is the token of {me['user']} in {me['team']}. In a channel, type /invite @{me['user']}."


async def _check_app_token(token: str) -> str:
    async with _asking(token, "xapp-", APP_TOKEN) as api:
        await socket_url(api, token, "that token")
    return "That token can open Socket Mode."


@asynccontextmanager
async def _asking(token: str, start: str, wanted: str) -> AsyncIterator[Api]:
    """Nothing goes to Slack that does not look like the token, since it may be some other secret."""
    if not re.fullmatch(f"{start}[!-~]+", token):
        raise Refusal(f"That does not look like {wanted}.")
    try:
        async with open_api() as api, asyncio.timeout(PATIENCE_SECONDS):
            yield api
    except (Unreachable, TryLater, TimeoutError) as error:
        raise Unanswered("Slack", error) from None
