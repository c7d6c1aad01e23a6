"""Sorts every entry into words, names, abbreviations, affixes and slurs."""

import re
from dataclasses import dataclass

from games.words.tables import NO_LEVEL
from scripts.dictionary.curated import listed, starred
from scripts.dictionary.familiarity import FAMILIAR, strained_forms
from scripts.dictionary.impostors import combining_forms, disguised_names
from scripts.dictionary.scowl import Scowl
from scripts.dictionary.wordnet import WordNet

_STRAINED = 50
_UNFAMILIAR = 60
_TRUSTED = 70
_LARGEST = 80  # Size 95 is full of names and misspellings.


@dataclass(frozen=True)
class Vocabulary:
    """The first five have no entry in common."""

    levels: dict[str, int]
    names: set[str]
    abbreviations: set[str]
    affixes: set[str]
    slurs: set[str]
    offensive: set[str]


def _usable(sizes: dict[str, int]) -> set[str]:
    return {entry for entry, size in sizes.items() if size <= _LARGEST and len(entry) > 1}


def _words(scowl: Scowl) -> set[str]:
    doubtful = _usable(scowl.names) | _usable(scowl.abbreviations)
    words = {
        word for word, size in scowl.words.items() if size <= (_TRUSTED if word in doubtful else _LARGEST)
    }
    # Swearing is slang like any other, but some of what the bot must not say is a name.
    words |= listed("allow/*") | listed("lower-case") | (listed("offensive") - doubtful)
    words = {word for word in words if re.fullmatch("[a-z]{3,}", word)} | listed("two-letter")
    return words.difference(*map(listed, ("names", "abbreviations", "affixes", "deny", "slurs")))


def _levels(words: set[str], scowl: Scowl, wordnet: WordNet) -> dict[str, int]:
    sizes = {word: scowl.words.get(word, NO_LEVEL) for word in words}
    levels = {word: size if size <= _LARGEST else NO_LEVEL for word, size in sizes.items()}
    levels |= dict.fromkeys(strained_forms(levels, wordnet), _STRAINED)
    for word in words & (starred("allow/*") | starred("lower-case") | starred("two-letter")):
        levels[word] = min(levels[word], FAMILIAR)
    for word in words & (listed("unfamiliar") | (listed("two-letter") - starred("two-letter"))):
        levels[word] = max(levels[word], _UNFAMILIAR)
    return levels


def _names_and_abbreviations(scowl: Scowl) -> tuple[set[str], set[str]]:
    """What SCOWL files as both, such as Dan and DAN, goes where it is commoner."""
    names, abbreviations = _usable(scowl.names), _usable(scowl.abbreviations)
    abbreviations -= {
        entry for entry in names & abbreviations if scowl.names[entry] < scowl.abbreviations[entry]
    }
    abbreviations = (abbreviations - listed("names")) | listed("abbreviations")
    return (names | listed("names")) - abbreviations, abbreviations


def sort_entries(scowl: Scowl, wordnet: WordNet) -> Vocabulary:
    words, slurs, affixes = _words(scowl), listed("slurs"), listed("affixes")
    names, abbreviations = _names_and_abbreviations(scowl)
    vouched = listed("allow/*") | listed("lower-case") | listed("offensive") | listed("two-letter")
    affixes |= combining_forms(words, scowl, wordnet) - vouched
    disguised = disguised_names(words, listed("names"), vouched, scowl, wordnet)
    words -= affixes | disguised
    names, abbreviations = names | disguised, abbreviations - disguised
    taken = words | slurs | affixes
    return Vocabulary(
        levels=_levels(words, scowl, wordnet),
        names=names - taken,
        abbreviations=abbreviations - taken,
        affixes=affixes,
        slurs=slurs,
        offensive=(listed("offensive") | listed("unsaid")) - slurs,
    )
