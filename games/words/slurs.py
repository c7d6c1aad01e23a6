"""Sees through the usual disguises of a slur, without finding one in every name that holds its letters."""

import re
from collections.abc import Callable, Iterable
from functools import lru_cache
from itertools import groupby, pairwise
from typing import NamedTuple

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
# A 1 may be an i or an l, so a skeleton does not tell those apart.
_BONES = str.maketrans(
    {sign: letter.replace("l", "i") for letter, signs in _LOOKALIKES.items() for sign in letter + signs}
)
_FOREIGN = str.maketrans("аеіокрсухѕοαικ", "aeiokpcyxsoaik")  # Cyrillic and Greek that look like Latin.
_LONGEST = 200  # Far more than any entry or display name, and it bounds the work.
_DISTINCTIVE = 6  # A shorter slur turns up by chance inside names and misspellings.
_UNMISTAKABLE = ("nigg", "faggot")  # Slurs that start so are found wherever they are.
_HARMLESS = re.compile(r"honky.?tonk|spic.(?:and|n).span|gobbled[ey].gook")
_PIECE = re.compile(r"[a-z0-9@$!|]+")
_SPELLED_OUT = re.compile(r"(?<![a-z0-9])[a-z0-9](?:[^a-z0-9]+[a-z0-9](?![a-z0-9])){2,}")


def _pattern(slur: str) -> str:
    """Matches the slur with letters repeated, or swapped for lookalikes."""
    parts = []
    for run in re.finditer(r"(.)\1*", slur):
        letter, count = f"[{run[1]}{_LOOKALIKES.get(run[1], '')}]", len(run[0])
        # Doubling the vowel of a very short slur makes a name, such as Jaap, so that takes three.
        more = f"(?:{letter}{{2,}})?" if len(slur) <= 4 and run[1] in "aeiou" else f"{letter}*"
        parts.append(letter * count + more)
    return "".join(parts)


def _skeleton(text: str) -> str:
    """What every disguise of the text has in common."""
    return "".join(letter for letter, _ in groupby(text.translate(_BONES)))


def _any_of(slurs: Iterable[str]) -> re.Pattern[str]:
    longest_first = sorted(slurs, key=lambda slur: (-len(slur), slur))
    return re.compile("|".join(map(_pattern, longest_first)) or "(?!)")


class _Patterns(NamedTuple):
    every: re.Pattern[str]
    distinctive: re.Pattern[str]
    unmistakable: re.Pattern[str]


@lru_cache(maxsize=256)
def _patterns(slurs: tuple[str, ...]) -> _Patterns:
    return _Patterns(
        _any_of(slurs),
        _any_of(slur for slur in slurs if len(slur) >= _DISTINCTIVE),
        _any_of(slur for slur in slurs if slur.startswith(_UNMISTAKABLE)),
    )


class SlurFinder:
    """`is_innocent` says whether a run of letters is a word, a name or an abbreviation."""

    def __init__(self, slurs: frozenset[str], is_innocent: Callable[[str], bool]) -> None:
        self._skeletons = [(slur, _skeleton(slur)) for slur in slurs]
        self._any_skeleton = re.compile("|".join(sorted({bones for _, bones in self._skeletons})))
        self._is_innocent = is_innocent

    def finds(self, text: str) -> bool:
        text = _HARMLESS.sub(" ", text[:_LONGEST].translate(_FOREIGN))
        skeleton = _skeleton("".join(_PIECE.findall(text)))
        if not self._any_skeleton.search(skeleton):
            return False
        # Patterns are slow to compile, so only the slurs that could be there get one.
        patterns = _patterns(tuple(slur for slur, bones in self._skeletons if bones in skeleton))
        text = re.sub(r"(.)\1{4,}", r"\1" * 4, text)  # Long runs would make the patterns backtrack.
        text = _SPELLED_OUT.sub(lambda run: "".join(_PIECE.findall(run[0])), text)
        pieces = _PIECE.findall(text)
        if any(self._is_in(piece, patterns) for piece in {*pieces, *re.findall("[a-z]+", text)}):
            return True
        joined = {"".join(pieces), *map("".join, pairwise(pieces))}
        return any(patterns.distinctive.fullmatch(whole) and not self._is_innocent(whole) for whole in joined)

    def _is_in(self, piece: str, patterns: _Patterns) -> bool:
        bare = piece.strip("0123456789!")
        if sum(map(str.isalpha, piece)) < 2:  # A number spells anything, given enough lookalikes.
            return False
        if patterns.every.fullmatch(piece) and not self._is_innocent(piece):
            return True
        if self._is_innocent(bare):
            return False
        if patterns.every.fullmatch(bare) or patterns.unmistakable.search(piece):
            return True
        found = patterns.distinctive.search(bare)
        return found is not None and all(
            map(self._stands_alone, (bare[: found.start()], bare[found.end() :]))
        )

    def _stands_alone(self, rest: str) -> bool:
        """Whether what is left beside a slur is padding or a word, and so not the rest of a surname."""
        return not rest.strip("x0123456789") or self._is_innocent(rest)
