"""Puts the adapter together, and keeps the bot connected to Slack."""

import asyncio
import logging
from collections.abc import AsyncIterator, Callable, Coroutine
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from dataclasses import dataclass
from functools import partial
from typing import Any, Final

from slack_bolt.async_app import AsyncApp
from slack_bolt.authorization import AuthorizeResult

from adapters.for_platforms import (
    SITE,
    Clock,
    Parlor,
    PlatformClock,
    Settings,
    TryLater,
    at_most,
    backoff,
    erasure_log,
    open_parlor,
    secret_seed,
    sleep,
    web_server,
)
from adapters.slack import ids, web
from adapters.slack.api import FAILURES, SLACK_API, Api, Unreachable, open_session
from adapters.slack.listeners import Listeners
from adapters.slack.manifest import EVENTS_PATH, INSTALL_PATH
from adapters.slack.platform import SlackPlatform
from adapters.slack.replies import Replies
from adapters.slack.settings import SlackSettings, mode_of
from adapters.slack.socket_mode import SocketMode
from adapters.slack.token_keys import TokenKeys, encrypt_stored
from adapters.slack.workspaces import ManyWorkspaces, OneWorkspace, Workspaces, identify, install_flow

log = logging.getLogger(__name__)

_AUTHORIZE_SECONDS = 0.3
_NOT_INSTALLED = "wordparlor is not installed in this workspace. Ask an admin to install it again."


@dataclass
class SlackBot:
    parlor: Parlor
    run: Callable[[], Coroutine[Any, Any, object]]  # Takes events until it is cancelled.
    port: int | None = None  # Over HTTP.


async def serve(settings: Settings, clock: Clock, api_url: str = SLACK_API) -> None:
    async with open_slack(settings, clock, api_url) as bot:
        await bot.run()


@asynccontextmanager
async def open_slack(
    settings: Settings, host_clock: Clock, api_url: str, new_seed: Callable[[], int] = secret_seed
) -> AsyncIterator[SlackBot]:
    slack, clock = settings.section(SlackSettings), PlatformClock(host_clock)
    mode = mode_of(slack)
    async with AsyncExitStack() as stack:
        api = Api(await stack.enter_async_context(open_session(clock)), api_url, clock)
        links = web.picture_links(settings, clock)
        socket = SocketMode(api, slack.app_token) if mode == "socket" else None
        platform = SlackPlatform(api, clock, links, socket, slack.moderators)
        team = None
        if mode == "oauth":
            await encrypt_stored(settings.database.url, TokenKeys(slack))
            with suppress(*FAILURES):  # There is no token yet, but Slack's refusal tells its time.
                await api.with_token("", "auth.test", {})
        else:
            team, platform.channels.bot_name = await _log_in(api, slack.bot_token, clock)
        sharing: Final = "stand by" if socket else "together"
        opening = open_parlor(settings, platform, clock, new_seed, sharing=sharing, warms_up=True)
        parlor = await stack.enter_async_context(opening)
        workspaces: Workspaces
        if team:
            workspaces, flow = OneWorkspace(parlor, team, slack.bot_token), None
        else:
            workspaces = ManyWorkspaces(parlor, TokenKeys(slack))
            flow = install_flow(slack, api, parlor, workspaces)
        api.tokens = workspaces
        platform.run_in(parlor.tasks)
        app = _bolt(api, workspaces, parlor)
        Listeners(parlor, platform, Replies(api, platform, clock), workspaces).attach(app)
        await parlor.start()
        if team:  # If the app had been removed, its workspace's data is no longer to be erased.
            await parlor.installed(ids.server_id(team), None)
        routes = web.pictures(links, partial(_last_erasure, parlor))
        if not socket:
            routes = {**routes, **web.events(app, slack.signing_secret, clock, flow)}
        if site := SITE.get():
            site.routes.append(routes)
            stack.callback(site.routes.remove, routes)
        if socket:
            yield SlackBot(parlor, partial(socket.run, app, parlor))
            return
        alone = web_server.listening(web_server.application([routes]), slack.host, slack.port, "Slack")
        port = site.port if site else await stack.enter_async_context(alone)
        await parlor.connected()
        installing = f" Install it at {INSTALL_PATH}." if flow else ""
        log.info("Ready on Slack, at %s on port %d.%s", EVENTS_PATH, port, installing)
        yield SlackBot(parlor, asyncio.Event().wait, port)


async def _last_erasure(parlor: Parlor) -> float:
    return await parlor.engine.run(lambda job: erasure_log.last_at(job.connection), shared_lock=True)


def _bolt(api: Api, workspaces: Workspaces, parlor: Parlor) -> AsyncApp:
    async def authorize(team_id: str | None) -> AuthorizeResult | None:
        """Turns away a workspace that has no token. It waits only briefly, so as not to hold up the ack."""
        team = workspaces.team(team_id)
        token = parlor.tasks.spawn(workspaces.token(team))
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


async def _log_in(api: Api, token: str, clock: Clock) -> tuple[str, str]:
    """The workspace's id and the bot's name. It waits out an outage: an exit would start a crash loop."""
    failures = 0
    while True:
        try:
            me = await identify(api, token)
        except (Unreachable, TryLater) as error:
            failures += 1
            wait = max(backoff(clock, failures), error.seconds if isinstance(error, TryLater) else 0)
            log.warning("Cannot reach Slack (%s). Trying again in %.0f s.", error, wait)
            await sleep(clock, wait)
        else:
            log.info("Logged in to %s on Slack. In a channel, type /invite @%s.", me["team"], me["user"])
            return me["team_id"], me["user"]
