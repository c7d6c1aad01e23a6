"""Keeps the bot's clock in step with a platform's, by the Date header on the answers of its API."""

from contextlib import suppress
from email.utils import parsedate_to_datetime
from types import SimpleNamespace

import aiohttp

from bot.support.clock import PlatformClock


def follow_date_header(trace: aiohttp.TraceConfig, clock: PlatformClock) -> None:
    """Has the HTTP session with this trace correct the clock. Downloads, dated by a cache, do not count."""

    async def began(_session: object, call: SimpleNamespace, _request: object) -> None:
        call.asked_at = clock.machine.now()

    async def ended(_session: object, call: SimpleNamespace, request: aiohttp.TraceRequestEndParams) -> None:
        if request.url.path.startswith("/api"):
            with suppress(KeyError, ValueError):
                date = parsedate_to_datetime(request.response.headers["Date"])
                clock.observe(date.timestamp(), call.asked_at, precision=1)

    trace.on_request_start.append(began)
    trace.on_request_end.append(ended)
