"""Sorts every entry into words, names, abbreviations, affixes and slurs."""

import re
from dataclasses import dataclass

from games.words.tables import NO_LEVEL
from scripts.dictionary.curated import listed, starred
from scripts.dictionary.scowl import Scowl

FAMILIAR = 35
_UNFAMILIAR = 55
_TRUSTED = 70
_LARGEST = 80  # Size 95 is full of names and misspellings.


@dataclass(frozen=True)
class Vocabulary:
    levels: dict[str, int]
    names: set[str]
    abbreviations: set[str]
    affixes: set[str]
    slurs: set[str]
    offensive: set[str]


def _scowl_words(scowl: Scowl) -> set[str]:
    def is_word(word: str, size: int) -> bool:
        doubtful = min(scowl.names.get(word, NO_LEVEL), scowl.abbreviations.get(word, NO_LEVEL)) <= _LARGEST
        return len(word) > 2 and size <= (_TRUSTED if doubtful else _LARGEST)

    return {word for word, size in scowl.words.items() if is_word(word, size)}


def sort_entries(scowl: Scowl) -> Vocabulary:
    slurs = listed("slurs")
    names, abbreviations, affixes = listed("names"), listed("abbreviations"), listed("affixes")
    allowed = {word for word in listed("allow/*") if re.fullmatch("[a-z]{3,}", word)} | listed("two-letter")
    words = (_scowl_words(scowl) | allowed) - names - abbreviations - affixes - listed("deny") - slurs

    levels = {
        word: size if (size := scowl.words.get(word, NO_LEVEL)) <= _LARGEST else NO_LEVEL for word in words
    }
    for word in words & (listed("unfamiliar") | listed("two-letter") - starred("two-letter")):
        levels[word] = max(levels[word], _UNFAMILIAR)
    for word in words & (starred("allow/*") | starred("two-letter")) - listed("unfamiliar"):
        levels[word] = min(levels[word], FAMILIAR)

    offensive = listed("offensive") - slurs
    taken = words | slurs | offensive
    names |= {name for name, size in scowl.names.items() if size <= _LARGEST and len(name) > 1}
    abbreviations |= {
        short for short, size in scowl.abbreviations.items() if size <= _LARGEST and len(short) > 1
    }
    return Vocabulary(levels, names - taken, abbreviations - taken, affixes, slurs, offensive)
