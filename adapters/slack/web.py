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

from adapters.slack.manifest import EVENTS_PATH, INSTALL_PATH, REDIRECT_PATH
from adapters.slack.pictures import PICTURE_PATH
from bot.support.clock import PlatformClock
from games.common import Refusal

log = logging.getLogger(__name__)

_QUIET_SECONDS = 60
Draw = Callable[[str], Awaitable[bytes | None]]  # Given the part of a link that holds its picture.


class _Events:
    def __init__(self, app: AsyncApp, signing_secret: str, clock: PlatformClock) -> None:
        self._app = app
        self._clock = clock
        # The host's own time counts too: once that is put right, the correction is wrong until the next call.
        clocks: list[Any] = [clock, clock.host]
        self._verifiers = [SignatureVerifier(signing_secret, each) for each in clocks]
        self._quiet_until = 0.0

    async def take(self, request: web.Request) -> web.Response:
        """The signature is checked here and not by Bolt, so that Bolt parses nothing unsigned."""
        body = await request.read()
        if any(verifier.is_valid_request(body, request.headers) for verifier in self._verifiers):
            return await _through(self._app.async_dispatch, request)
        if b"ssl_check=1" in body.split(b"&", 3):  # Slack's test of the certificate, which it does not sign.
            return web.Response()
        if self._clock.now() >= self._quiet_until:
            self._quiet_until = self._clock.now() + _QUIET_SECONDS
            log.warning(
                "Refused a request with a wrong signature. If Slack sent it, check SLACK_SIGNING_SECRET."
            )
        return web.Response(status=401, text="The signature is wrong or stale.")


def routes(
    app: AsyncApp, signing_secret: str, clock: PlatformClock, flow: AsyncOAuthFlow | None, draw: Draw | None
) -> web.Application:
    site = web.Application()
    site.router.add_post(EVENTS_PATH, _Events(app, signing_secret, clock).take)
    site.router.add_get("/healthz", _healthy)
    if draw:
        site.router.add_get(PICTURE_PATH, partial(_picture, draw))
    if flow:
        site.router.add_get(INSTALL_PATH, partial(_through, flow.handle_installation))
        site.router.add_get(REDIRECT_PATH, partial(_through, flow.handle_callback))
    return site


@asynccontextmanager
async def listening(site: web.Application, host: str, port: int) -> AsyncIterator[int]:
    """Gives the port. There is no access log, since addresses hold install codes and players' pictures."""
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


async def _picture(draw: Draw, request: web.Request) -> web.Response:
    if (png := await draw(request.match_info["sealed"])) is None:
        raise web.HTTPNotFound
    return web.Response(body=png, content_type="image/png")


async def _through(
    handle: Callable[[AsyncBoltRequest], Awaitable[BoltResponse]], request: web.Request
) -> web.Response:
    return await to_aiohttp_response(await handle(await to_bolt_request(request)))
