"""Groups the spellings of one word."""

from breame.data.spelling_constants import BRITISH_ENGLISH_SPELLINGS

from scripts.dictionary.scowl import Scowl


def variant_keys(levels: dict[str, int], scowl: Scowl) -> dict[str, str]:
    return {
        a: b
        for a, b in BRITISH_ENGLISH_SPELLINGS.items()
        if a in levels and b in levels and a not in scowl.neutral and b not in scowl.neutral
    }
