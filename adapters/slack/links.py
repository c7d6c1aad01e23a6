"""Pictures that Slack fetches from the bot's public address, which takes no call.

A link holds all that its picture shows, so nothing is stored and any worker can draw it. It is signed, so
the bot draws only its own pictures, and nobody can make the link to a hand from the link to another.
"""

import hmac
import logging
import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode

from aiohttp import web
from msgspec import json
from msgspec.structs import replace

from bot import art
from bot.chat.picture import Picture
from bot.support.clock import Clock

log = logging.getLogger(__name__)

PICTURE_PATH = "/slack/pictures/{signature}/{packed}.png"
REST_SECONDS = 300
_LONGEST_LINK = 3000


class Links:
    def __init__(self, address: str, secret: str, clock: Clock) -> None:
        self._address = address
        self._key = hmac.digest(secret.encode(), b"pictures", "sha256")
        self._clock = clock
        self._resting_until = 0.0

    def to(self, picture: Picture) -> str | None:
        """None for a picture too large for a link, and for a while after Slack has refused one."""
        if self._clock.now() < self._resting_until:
            return None
        packed = urlsafe_b64encode(zlib.compress(json.encode(replace(picture, alt="")))).decode()
        link = self._address + PICTURE_PATH.format(signature=self._signature(packed), packed=packed)
        return link if len(link) <= _LONGEST_LINK else None

    def refused(self) -> None:
        self._resting_until = self._clock.now() + REST_SECONDS
        log.warning(
            "Slack could not fetch a picture from %s, so pictures are uploaded for a while. "
            "Check SLACK_PUBLIC_URL, and that the proxy passes /slack/pictures/.",
            self._address,
        )

    async def draw(self, request: web.Request) -> web.Response:
        signature, packed = request.match_info["signature"], request.match_info["packed"]
        genuine = (signature + packed).isascii() and hmac.compare_digest(signature, self._signature(packed))
        png = (
            art.png(json.decode(zlib.decompress(urlsafe_b64decode(packed)), type=Picture))
            if genuine
            else None
        )
        if png is None:
            raise web.HTTPNotFound
        return web.Response(body=png, content_type="image/png")

    def _signature(self, packed: str) -> str:
        return hmac.new(self._key, packed.encode(), "sha256").hexdigest()
