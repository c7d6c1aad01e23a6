"""Draws pictures. Pillow is imported when the first one is asked for."""

import logging

from bot.chat.picture import Picture

log = logging.getLogger(__name__)


def png(picture: Picture) -> bytes | None:
    """The picture as a PNG. None if it cannot be drawn, and the screen then goes without it."""
    try:
        from bot.art.drawing import encoded

        return encoded(picture)
    except Exception:
        log.exception("Could not draw a picture of the kind %s", type(picture).__name__)
        return None
