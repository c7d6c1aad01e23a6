"""Puts the adapter together, and keeps the bot connected to Slack."""

import asyncio
import logging
from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass

import aiohttp
from slack_bolt.async_app import AsyncApp
from slack_bolt.authorization import AuthorizeResult

from adapters.backoff import backoff
from adapters.config import Settings
from adapters.slack import ids, web
from adapters.slack.api import SLACK_API, Api, Unreachable
from adapters.slack.credentials import Identity, identify, mode_of
from adapters.slack.links import Links
from adapters.slack.listeners import Listeners
from adapters.slack.manifest import EVENTS_PATH, INSTALL_PATH, public_address
from adapters.slack.oauth import install_flow
from adapters.slack.people import People
from adapters.slack.platform import SlackPlatform
from adapters.slack.replies import Replies
from adapters.slack.socket_mode import SocketMode
from adapters.slack.waiting import at_most, begun
from adapters.slack.workspaces import ManyWorkspaces, OneWorkspace, Workspaces
from adapters.wiring import open_parlor
from bot.chat.platform import TryLater
from bot.parlor import Parlor
from bot.support.clock import Clock, sleep
from bot.support.seeds import secret_seed

log = logging.getLogger(__name__)

_CALL_SECONDS = 30
_AUTHORIZE_SECONDS = 0.3
_NOT_INSTALLED = "wordparlor is not installed in this workspace. Ask an admin to install it again."


@dataclass
class SlackBot:
    parlor: Parlor
    socket: SocketMode | None = None
    port: int | None = None

    async def run(self) -> None:
        await (self.socket.run() if self.socket else asyncio.Event().wait())


async def serve(settings: Settings, clock: Clock, api_url: str = SLACK_API) -> None:
    async with open_slack(settings, clock, api_url) as bot:
        await bot.run()


@asynccontextmanager
async def open_slack(
    settings: Settings, clock: Clock, api_url: str, new_seed: Callable[[], int] = secret_seed
) -> AsyncIterator[SlackBot]:
    slack = settings.slack
    mode = mode_of(slack)
    async with AsyncExitStack() as stack:
        session = await stack.enter_async_context(open_session())
        api = Api(session, api_url, clock)
        links = (
            Links(public_address(slack.public_url), slack.signing_secret, clock) if slack.public_url else None
        )
        platform = SlackPlatform(api, clock, links)
        me = None if mode == "oauth" else await _log_in(api, slack.bot_token, clock)
        opening = open_parlor(settings, platform, clock, new_seed, deals_ahead=True)
        parlor = await stack.enter_async_context(opening)
        workspaces: Workspaces
        if me:
            workspaces, flow = OneWorkspace(parlor, me.team, slack.bot_token), None
            platform.channels.bot_name = me.bot_name
        else:
            workspaces = ManyWorkspaces(parlor)
            flow = install_flow(slack, api, parlor, workspaces)
        api.tokens = workspaces
        platform.serve(parlor.tasks, alone=mode == "socket" or parlor.database.dialect.name == "sqlite")
        app = _bolt(api, workspaces, parlor)
        people = People(api, clock, parlor.tasks, slack.moderators)
        Listeners(parlor, platform, people, Replies(api, platform, clock), workspaces).attach(app)
        await parlor.start()
        if me:  # If the app had been removed, its workspace's data is no longer to be erased.
            await parlor.installed(ids.server_id(me.team), None)
        if mode == "socket":
            yield SlackBot(parlor, socket=SocketMode(app, api, parlor, slack.app_token))
            return
        site = web.routes(app, slack.signing_secret, clock, flow, links)
        port = await stack.enter_async_context(web.listening(site, slack.host, slack.port))
        await parlor.connected()
        installing = f" Install it at {INSTALL_PATH}." if flow else ""
        log.info("Ready on Slack, at %s on port %d.%s", EVENTS_PATH, port, installing)
        yield SlackBot(parlor, port=port)


def open_session() -> aiohttp.ClientSession:
    """With no cap on connections, so that calls which hang cannot hold up the others."""
    return aiohttp.ClientSession(
        connector=aiohttp.TCPConnector(limit=0),
        timeout=aiohttp.ClientTimeout(total=_CALL_SECONDS),
        cookie_jar=aiohttp.DummyCookieJar(),
    )


def _bolt(api: Api, workspaces: Workspaces, parlor: Parlor) -> AsyncApp:
    async def authorize(team_id: str | None) -> AuthorizeResult | None:
        """Only a prompt no turns a request away, since a slow database must not hold up its ack."""
        team = workspaces.team(team_id)
        token = begun(parlor.tasks, workspaces.token(team))
        await at_most(parlor.clock, _AUTHORIZE_SECONDS, token)
        if token.done() and not token.exception() and token.result() is None:
            return None
        return AuthorizeResult(enterprise_id=None, team_id=team)

    # Below this level Bolt logs whole requests, which hold players' lists.
    quiet = logging.getLogger("slack_bolt")
    quiet.setLevel(logging.ERROR)
    return AsyncApp(
        name="wordparlor",
        logger=quiet,
        client=api.client,
        authorize=authorize,  # type: ignore[arg-type]  # Bolt takes None for "not installed".
        user_facing_authorize_error_message=_NOT_INSTALLED,
        process_before_response=True,
        request_verification_enabled=False,  # A socket needs none, and adapters.slack.web does its own.
        attaching_conversation_kwargs_enabled=False,
    )


async def _log_in(api: Api, token: str, clock: Clock) -> Identity:
    """Waits for Slack if it is out of reach: after an exit, a supervisor would try again at once."""
    waits = backoff()
    while True:
        try:
            me = await identify(api, token)
        except (Unreachable, TryLater) as error:
            wait = max(next(waits), error.seconds if isinstance(error, TryLater) else 0)
            log.warning("Cannot reach Slack (%s). Trying again in %d s.", error, wait)
            await sleep(clock, wait)
        else:
            log.info("Logged in to %s on Slack. In a channel, type /invite @%s.", me.workspace, me.bot_name)
            return me
