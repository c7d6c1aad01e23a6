"""Puts a picture in its message, by a link that Slack fetches.

With no public address the picture is left out, since the text says all that it shows. An upload would take
three calls, and Slack refuses a file for a second or two after that, which would hold up the message.
"""

import logging
import zlib
from collections.abc import Awaitable, Callable
from contextlib import suppress

from msgspec import json
from msgspec.structs import replace

from adapters.for_platforms import Cards, Clock, Picture, Podium, Screen, Sheet, Signer, art, beside_picture
from adapters.slack import render
from adapters.slack.api import Refused
from adapters.slack.ids import Json

log = logging.getLogger(__name__)

PICTURES_PATH = "/slack/pictures/"
NAMED_SECONDS = 30 * 24 * 3600  # How long a link shows the names in its picture, at most.
LINKS_OFF_SECONDS = 300  # After Slack has failed to fetch one.
_LONGEST_LINK = 3000


class Links:
    """Addresses at which the bot draws pictures for Slack to fetch, which takes no call.

    A link holds its whole picture, so nothing is stored and any worker can draw it. The picture is signed and
    encrypted, so only the bot can make a link or read the names in one.
    """

    def __init__(self, address: str, secret: str, clock: Clock) -> None:
        self._address = address
        self._signer = Signer(secret, "pictures")
        self._clock = clock
        self._off_until = 0.0

    def to(self, picture: Picture) -> str | None:
        """None for a picture too large for a link, and for a while after Slack has failed to fetch one."""
        if (now := self._clock.now()) < self._off_until:
            return None
        packed = zlib.compress(json.encode((now, replace(picture, alt=""))))
        link = f"{self._address}{PICTURES_PATH}{self._signer.seal(packed)}.png"
        return link if len(link) <= _LONGEST_LINK else None

    def refused(self) -> None:
        self._off_until = self._clock.now() + LINKS_OFF_SECONDS
        log.warning(
            "Slack could not fetch a picture from %s, so pictures are left out for a while. "
            "Check that address, and that the proxy passes /slack/pictures/.",
            self._address,
        )

    async def draw(self, sealed: str, last_erasure: Callable[[], Awaitable[float]]) -> bytes | None:
        """None for a link that the bot did not make.

        A link does not say whose names it holds, so it loses them all once anybody's data has been erased.
        """
        if (packed := self._signer.open(sealed)) is None:
            return None
        made_at, picture = json.decode(zlib.decompress(packed), type=tuple[float, Picture])
        if made_at + NAMED_SECONDS < self._clock.now() or made_at <= await last_erasure():
            picture = _without_names(picture)
        return art.png(picture)


def _without_names(picture: Picture) -> Picture:
    match picture:
        case Cards():
            return replace(picture, rows=tuple(replace(pile, label="") for pile in picture.rows))
        case Sheet():
            return replace(picture, rows=tuple(("", *row[1:]) for row in picture.rows))
        case Podium():
            return replace(picture, places=tuple((rank, "", result) for rank, _, result in picture.places))


class Pictures:
    def __init__(self, links: Links | None) -> None:
        self._links = links

    async def show[T](
        self, screen: Screen, rendered: Callable[[Screen], Json], send: Callable[[Json], Awaitable[T]]
    ) -> T:
        """Sends the screen with its picture, or without it if there is no link or Slack refuses that."""
        if not (screen.picture and self._links and (link := self._links.to(screen.picture))):
            return await send(rendered(screen))
        # Notifications and screen readers still get the whole text.
        content = rendered(screen) | {"blocks": rendered(beside_picture(screen))["blocks"]}
        with suppress(Refused):
            return await send(render.with_image(content, screen.picture.alt, link))
        answer = await send(rendered(screen))
        self._links.refused()  # Slack took the rest, so the link was at fault.
        return answer
