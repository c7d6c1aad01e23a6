"""HTTP: Slack posts signed events to the bot. No request depends on which worker took an earlier one."""

import logging
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any

from aiohttp import web
from slack_bolt import BoltResponse
from slack_bolt.adapter.aiohttp import to_aiohttp_response, to_bolt_request
from slack_bolt.async_app import AsyncApp
from slack_bolt.oauth.async_oauth_flow import AsyncOAuthFlow
from slack_bolt.request.async_request import AsyncBoltRequest
from slack_sdk.signature import SignatureVerifier

from adapters.for_platforms import SITE, Clock, PlatformClock, Routes, Settings, Site, erasure_log, looking_at
from adapters.slack.manifest import EVENTS_PATH, INSTALL_PATH, REDIRECT_PATH, public_address
from adapters.slack.pictures import PICTURES_PATH, Links
from adapters.slack.settings import SlackSettings

log = logging.getLogger(__name__)

_QUIET_SECONDS = 60


class _Events:
    def __init__(self, app: AsyncApp, signing_secret: str, clock: PlatformClock) -> None:
        self._app = app
        self._clock = clock
        # The host's own time counts too: once that is put right, the correction is wrong until the next call.
        clocks: list[Any] = [clock, clock.machine]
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


def events(app: AsyncApp, signing_secret: str, clock: PlatformClock, flow: AsyncOAuthFlow | None) -> Routes:
    routes: Routes = {("POST", EVENTS_PATH): _Events(app, signing_secret, clock).take}
    if flow is None:
        return routes
    return {
        **routes,
        ("GET", INSTALL_PATH): partial(_through, flow.handle_installation),
        ("GET", REDIRECT_PATH): partial(_through, flow.handle_callback),
    }


def pictures(links: Links | None, last_erasure: Callable[[], Awaitable[float]]) -> Routes:
    async def picture(links: Links, request: web.Request) -> web.Response:
        sealed = request.path.removeprefix(PICTURES_PATH).removesuffix(".png")
        if (png := await links.draw(sealed, last_erasure)) is None:
            raise web.HTTPNotFound
        return web.Response(body=png, content_type="image/png")

    return {("GET", PICTURES_PATH): partial(picture, links)} if links else {}


def picture_links(settings: Settings, clock: Clock, page: str = "") -> Links | None:
    """None with no public address. Slack's own is used before the page's.

    `page` is the page's address, for a process that does not serve it.
    """
    slack, site = settings.section(SlackSettings), SITE.get()
    address = public_address(slack.public_url) if slack.public_url else site.address if site else page
    return Links(address, slack.signing_secret or slack.app_token, clock) if address else None


def join_site(settings: Settings, site: Site, clock: Clock) -> None:
    """Over HTTP, the page shares Slack's port. Under Socket Mode, any process can draw Slack's pictures."""

    async def last_erasure() -> float:
        async with looking_at(settings.database.url) as connection:
            return await erasure_log.last_at(connection)

    slack = settings.section(SlackSettings)
    if slack.over_http:
        site.host, site.port = slack.host, slack.port
    else:
        with SITE.set(site):
            site.routes.append(pictures(picture_links(settings, clock), last_erasure))


async def _through(
    handle: Callable[[AsyncBoltRequest], Awaitable[BoltResponse]], request: web.Request
) -> web.Response:
    return await to_aiohttp_response(await handle(await to_bolt_request(request)))
