"""HTTP: Slack posts signed events to the bot. No request depends on which worker took an earlier one."""

import logging
import os
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from functools import partial
from typing import Any

from aiohttp import web
from slack_bolt import BoltResponse
from slack_bolt.adapter.aiohttp import to_aiohttp_response, to_bolt_request
from slack_bolt.async_app import AsyncApp
from slack_bolt.oauth.async_oauth_flow import AsyncOAuthFlow
from slack_bolt.request.async_request import AsyncBoltRequest
from slack_sdk.signature import SignatureVerifier

from adapters.slack.links import PICTURE_PATH, Links
from adapters.slack.manifest import EVENTS_PATH, INSTALL_PATH, REDIRECT_PATH
from bot.support.clock import Clock
from games.common import Refusal

log = logging.getLogger(__name__)

_QUIET_SECONDS = 60


class _Events:
    def __init__(self, app: AsyncApp, signing_secret: str, clock: Clock) -> None:
        self._app = app
        self._clock = clock
        verifiers_clock: Any = clock
        self._verifier = SignatureVerifier(signing_secret, verifiers_clock)
        self._quiet_until = 0.0

    async def take(self, request: web.Request) -> web.Response:
        """The signature is checked here and not by Bolt, so that nothing unsigned is even parsed."""
        if self._verifier.is_valid_request(await request.read(), request.headers):
            return await _through(self._app.async_dispatch, request)
        if self._clock.now() >= self._quiet_until:
            self._quiet_until = self._clock.now() + _QUIET_SECONDS
            log.warning(
                "Refused a request with a wrong or stale signature. If Slack sent it, "
                "check SLACK_SIGNING_SECRET and this machine's clock."
            )
        return web.Response(status=401, text="The signature is wrong or stale.")


def routes(
    app: AsyncApp, signing_secret: str, clock: Clock, flow: AsyncOAuthFlow | None, links: Links | None
) -> web.Application:
    site = web.Application()
    site.router.add_post(EVENTS_PATH, _Events(app, signing_secret, clock).take)
    site.router.add_get("/healthz", _healthy)
    if links:
        site.router.add_get(PICTURE_PATH, links.draw)
    if flow:
        site.router.add_get(INSTALL_PATH, partial(_through, flow.handle_installation))
        site.router.add_get(REDIRECT_PATH, partial(_through, flow.handle_callback))
    return site


@asynccontextmanager
async def listening(site: web.Application, host: str, port: int) -> AsyncIterator[int]:
    """Gives the port. There is no access log, since addresses hold install codes and players' cards."""
    runner = web.AppRunner(site, access_log=None, shutdown_timeout=3)
    await runner.setup()
    try:
        try:
            await web.TCPSite(runner, host or None, port).start()
        except (OSError, OverflowError) as error:
            number = getattr(error, "errno", None) or 0
            reason = os.strerror(number) if number > 0 else error
            raise Refusal(
                f"Cannot listen for Slack on port {port}: {reason}. Set PORT to a free one."
            ) from None
        yield runner.addresses[0][1]
    finally:
        await runner.cleanup()


async def _healthy(_request: web.Request) -> web.Response:
    return web.Response(text="ok")


async def _through(
    handle: Callable[[AsyncBoltRequest], Awaitable[BoltResponse]], request: web.Request
) -> web.Response:
    return await to_aiohttp_response(await handle(await to_bolt_request(request)))
