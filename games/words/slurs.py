"""Sees through the usual disguises of a slur."""

import re
from collections.abc import Callable, Iterable

_LOOKALIKES = {
    "a": "4@",
    "b": "8",
    "e": "3",
    "g": "69",
    "i": "1!|",
    "l": "1|",
    "o": "0",
    "s": "5$z",
    "t": "7",
}
_LONGEST = 200  # Far more than any entry or display name, and it bounds the work.
_DISTINCTIVE = 6  # A shorter slur turns up by chance inside names and misspellings.


def _pattern(slur: str) -> str:
    """Matches the slur with letters repeated, or swapped for lookalikes."""
    runs = (run.group() for run in re.finditer(r"(.)\1*", slur))
    return "".join(f"[{run[0]}{_LOOKALIKES.get(run[0], '')}]{{{len(run)},}}" for run in runs)


def _any_of(slurs: Iterable[str]) -> re.Pattern[str]:
    return re.compile("|".join(map(_pattern, sorted(slurs))) or "(?!)")


class SlurFinder:
    def __init__(self, slurs: frozenset[str], is_innocent: Callable[[str], bool]) -> None:
        self._whole = _any_of(slurs)
        self._inside = _any_of(slur for slur in slurs if len(slur) >= _DISTINCTIVE)
        self._is_innocent = is_innocent

    def finds(self, text: str) -> bool:
        text = text[:_LONGEST]
        pieces = {re.sub(r"[^a-z0-9@$!|]", "", text), *re.findall(r"[a-z0-9@$!|]+", text)}
        pieces.update(re.findall("[a-z]+", text))
        return any(
            self._whole.fullmatch(piece) or self._inside.search(piece)
            for piece in pieces
            if not self._is_innocent(piece)
        )
