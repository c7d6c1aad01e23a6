"""Takes out of a text what a terminal would obey."""

import re

_COLOUR = r"\x1b\[[0-9;]*m"


def printable(text: str) -> str:
    """Without colour codes and control characters."""
    return re.sub(rf"{_COLOUR}|[\x00-\x1f\x7f-\x9f]", "", text)


def uncoloured(text: str) -> str:
    """Without the colour codes and NULs that a capture or an export leaves."""
    return re.sub(rf"{_COLOUR}|\x00", "", text)
