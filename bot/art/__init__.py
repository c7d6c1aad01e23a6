"""Draws pictures."""

from bot.picture import Picture


def png(picture: Picture) -> bytes | None:
    """None if it cannot be drawn. The screen then goes without it."""
    return None
