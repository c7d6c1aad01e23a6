"""Asks Slack about tokens and scopes. It opens no socket, so it takes no event from a running bot."""

import asyncio

from sqlalchemy import inspect

from adapters.for_platforms import (
    PATIENCE_SECONDS,
    Findings,
    Refusal,
    Settings,
    Severity,
    TryLater,
    counted,
    looking_at,
    out_of_reach,
    sqlite_file,
)
from adapters.slack.api import Api, Unreachable, open_api
from adapters.slack.manifest import EVENTS_PATH, INSTALL_PATH
from adapters.slack.settings import SlackSettings, mode_of
from adapters.slack.socket_mode import socket_url
from adapters.slack.token_keys import TokenKeys, changed_key
from adapters.slack.workspaces import identify
from bot.storage import slack as stored


async def check(settings: Settings) -> Findings:
    slack = settings.section(SlackSettings)
    mode = mode_of(slack)
    async with open_api() as api:
        try:
            findings = _installed(api, settings) if mode == "oauth" else _one_workspace(api, slack.bot_token)
            async for finding in findings:
                yield finding
            if mode == "socket":
                await asyncio.wait_for(socket_url(api, slack.app_token), PATIENCE_SECONDS)
                yield Severity.OK, "The app token can open Socket Mode."
        except (Unreachable, TryLater, TimeoutError) as error:
            yield out_of_reach("Slack", error)
            return
    if mode != "socket":
        yield (
            Severity.NOTE,
            f"Only Slack can test the secrets and the way to {EVENTS_PATH} on port {slack.port}. "
            "With the bot running, verify the Request URL on the app's Event Subscriptions page.",
        )


async def _one_workspace(api: Api, token: str) -> Findings:
    try:
        me = await asyncio.wait_for(identify(api, token), PATIENCE_SECONDS)
    except Refusal as problem:
        yield Severity.PROBLEM, str(problem)
    else:
        bot, workspace = me["user"], me["team"]
        yield (
            Severity.OK,
            f"The bot token is that of “{bot}” in “{workspace}”, with every scope that it needs.",
        )


async def _installed(api: Api, settings: Settings) -> Findings:
    keys, sound = TokenKeys(settings.section(SlackSettings)), 0
    tokens = await saved_tokens(settings.database.url)
    readable = {server: token for server, saved in tokens.items() if (token := keys.decrypt(saved))}
    if len(readable) < len(tokens):
        yield Severity.PROBLEM, changed_key(len(tokens) - len(readable))
    for server, token in readable.items():
        try:
            await asyncio.wait_for(identify(api, token), PATIENCE_SECONDS)
            sound += 1
        except Refusal:
            mend = f"An admin there can install the app again at {INSTALL_PATH}."
            yield Severity.PROBLEM, f"The token of workspace {server} is refused, or lacks a scope. {mend}"
    if sound:
        yield Severity.OK, f"The app has every scope that it needs in {counted(sound, 'workspace')}."
    if not tokens:
        yield (
            Severity.NOTE,
            f"No workspace has installed the app yet. Start the bot, and open {INSTALL_PATH}.",
        )


async def saved_tokens(url: str) -> dict[str, str]:
    """Each workspace's encrypted token."""
    if (path := sqlite_file(url)) and not path.exists():
        return {}
    async with looking_at(url) as connection:
        if not await connection.run_sync(lambda each: inspect(each).has_table(stored.installations.name)):
            return {}
        return await stored.tokens(connection)
