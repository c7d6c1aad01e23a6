"""Turns a list as people type it into entries."""

import re
import unicodedata
from functools import cache

LONGEST_ENTRY = 45
_MOST_REMEMBERED = 10_000
_LONGEST_LIGATURE = 4  # One Arabic character stands for a phrase of 18, which would multiply all later work.

_PLAIN = str.maketrans(
    {"’": "'", "‘": "'", "ʼ": "'", "´": "'", "‐": "-", "‑": "-", "æ": "ae", "œ": "oe", "ø": "o", "ı": "i"}
)
_INVISIBLE = ("Mn", "Me", "Cf")  # Accents, once split from their letters, and zero-width characters.
# Mentions, custom emoji, links and terminal escapes are not attempts at a word.
_NOT_WORDS = re.compile(
    r"<(?:[@#!]|a?:)[^<>\s]*>|(?<!\w):[a-z0-9_+-]+:(?!\w)|https?://\S+|\x1b\[[0-9;]*[a-z]"
    r"|&(?:amp|lt|gt|quot|nbsp);"
)
# A platform takes start.sport for an address, and sends <http://start.sport|start.sport>.
_AUTO_LINK = re.compile(r"<(?:https?://|mailto:)[^<>|\s]*\|([^<>]*)>")
_NUMBERING = re.compile(r"(?<![^\W_])\d+[.-]|^[ \t]*[a-z][.)](?=\s)", re.MULTILINE)
# One apostrophe or hyphen between letters joins them, so that don't and x-ray are judged whole.
# So do the stops between single letters, as in u.s.a.
_ENTRY = re.compile(r"[a-z](?:\.[a-z](?![^\W_]))+|[^\W_]+(?:['-][^\W_]+)*")


class _Folding(dict[int, str]):
    """What `plain` makes of each character, worked out when the character is first seen.

    Normalising a whole text would sort each run of accents, which takes time in the square of its length.
    """

    def __init__(self, keep: str) -> None:
        super().__init__()
        self._keep = keep
        # Some keyboards send a letter and its accent as two characters.
        cased = {*keep, *keep.upper()}
        self.composed = {two: one for one in cased if (two := unicodedata.normalize("NFD", one)) != one}

    def __missing__(self, code: int) -> str:
        if len(self) >= _MOST_REMEMBERED:
            self.clear()
        if (lower := chr(code).lower()) in self._keep:
            self[code] = lower
            return lower
        split = unicodedata.normalize("NFKD", chr(code).translate(_PLAIN)).casefold().translate(_PLAIN)
        folded = "".join(char for char in split if unicodedata.category(char) not in _INVISIBLE)
        self[code] = folded if len(folded) <= _LONGEST_LIGATURE else chr(code)
        return self[code]


_folding = cache(_Folding)


def plain(text: str, keep: str = "") -> str:
    """Lower case, without accents, invisible characters or a phone's typographic marks.

    The letters in `keep`, such as Spanish's ñ, keep their accents.
    """
    if text.isascii():
        return text.lower()
    folding = _folding(keep)
    for two, one in folding.composed.items():
        text = text.replace(two, one)
    return text.translate(folding)


def entries(text: str, keep: str = "") -> tuple[str, ...]:
    """Each attempt at a word, in the order typed, repeats included. `keep` is as for `plain`."""
    if text.isascii() and text.isalpha() and len(text) <= LONGEST_ENTRY:  # Most messages are one word.
        return (text.lower(),)
    words = _NOT_WORDS.sub(" ", _AUTO_LINK.sub(r" \1 ", plain(text, keep)))
    found = _ENTRY.findall(_NUMBERING.sub(" ", words))
    return tuple(
        entry if len(entry) <= LONGEST_ENTRY else entry[: LONGEST_ENTRY - 1] + "…"
        for entry in found
        if not entry.isdigit()
    )
