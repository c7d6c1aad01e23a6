"""Sends a screen's picture in the same call as its text, and the text alone if the upload fails or is slow.

discord.py also waits out rate limits inside a call. Sending the text alone would be no quicker then, so an
upload is timed only while its request is with Discord. aiohttp's tracing says when that is.
"""

import asyncio
import gzip
import logging
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from contextvars import ContextVar
from io import BytesIO

import aiohttp
import discord

from adapters.discord import errors, render
from adapters.for_platforms import Alarm, Clock, Screen, art, beside_picture, within

log = logging.getLogger(__name__)

UPLOAD_SECONDS = 3
_LONGEST_ALT = 1024
_LARGEST_FILE = 10 * 2**20


async def send_with[T](
    screen: Screen,
    call: Callable[[str, list[discord.File]], Awaitable[T]],
    clock: Clock,
    deadline: float | None = None,
) -> T:
    """Makes the call with the screen's text and files. A `deadline` holds through rate limits too."""
    if (picture := screen.picture) and (png := art.png(picture)):
        file = discord.File(BytesIO(png), "cards.png", description=picture.alt[:_LONGEST_ALT])
        try:
            async with _timed_upload(clock) if deadline is None else within(clock, deadline - clock.now()):
                return await call(render.content(beside_picture(screen)), [file, *_download(screen)])
        except errors.FAILED_CALL as error:
            if not errors.may_be_the_pictures(error):
                raise
            log.warning("A message goes without its picture: %s", str(error) or "the upload was too slow")
    return await call(render.content(screen), _download(screen))


def _download(screen: Screen) -> list[discord.File]:
    """The screen's own file, compressed if it would be too large otherwise."""
    if screen.file is None:
        return []
    name, data = screen.file.name, screen.file.text.encode()
    if len(data) > _LARGEST_FILE:
        name, data = f"{name}.gz", gzip.compress(data, compresslevel=1)
    return [discord.File(BytesIO(data), name)]


def time_uploads(trace: aiohttp.TraceConfig) -> None:
    """Has the HTTP session with this trace start and stop the timer of each upload."""

    async def began(_session: object, _context: object, _request: object) -> None:
        if timer := _timer.get():
            timer.start()

    async def ended(_session: object, _context: object, request: aiohttp.TraceRequestEndParams) -> None:
        # The timer runs through discord.py's pauses after a server error, which the picture may cause.
        if (timer := _timer.get()) and request.response.status < 500:
            timer.stop()

    trace.on_request_start.append(began)
    trace.on_request_end.append(ended)


class _UploadTimer:
    def __init__(self, clock: Clock, limit: asyncio.Timeout) -> None:
        self._clock = clock
        self._limit = limit
        self._alarm: Alarm | None = None

    def start(self) -> None:
        if self._alarm is None:
            too_late = self._clock.now() + UPLOAD_SECONDS
            self._alarm = self._clock.call_at(too_late, lambda: self._limit.reschedule(0))

    def stop(self) -> None:
        if self._alarm:
            self._alarm.cancel()
        self._alarm = None


_timer: ContextVar[_UploadTimer | None] = ContextVar("upload timer", default=None)


@asynccontextmanager
async def _timed_upload(clock: Clock) -> AsyncIterator[None]:
    async with asyncio.timeout(None) as limit:
        timer = _UploadTimer(clock, limit)
        token = _timer.set(timer)
        try:
            yield
        finally:
            timer.stop()
            _timer.reset(token)
