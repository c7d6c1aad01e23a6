"""Sorts every entry into words, names, abbreviations, affixes and slurs."""

import re
from dataclasses import dataclass

from games.words.lexicon import EVERYDAY, FAMILIAR
from games.words.slips import DOUBLING, EXTRA_LIKELY
from games.words.stems import s_stems
from games.words.tables import NO_LEVEL
from scripts.dictionary.curated import listed, starred
from scripts.dictionary.derivations import (
    comparatives,
    compound_plurals,
    free_forms,
    is_derived,
    is_inflection,
    is_prefixed,
    missing_s_forms,
)
from scripts.dictionary.familiarity import risen, strained_forms
from scripts.dictionary.impostors import combining_forms, disguised_names
from scripts.dictionary.misinflections import misinflections
from scripts.dictionary.sources.evidence import Evidence
from scripts.dictionary.sources.scowl import Scowl
from scripts.dictionary.sources.wordnet import WordNet
from scripts.dictionary.typos import Slips, passing_typos

_STRAINED = 50
_HEARD = 400  # Uses in subtitles that show a form to be natural after all.
_KNOWN = 150_000  # Uses on the web that show a name to be better known than a rare word.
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


def _listed_words(scowl: Scowl, wordnet: WordNet, evidence: Evidence) -> set[str]:
    names, abbreviations = _usable(scowl.names), _usable(scowl.abbreviations)
    known_names = {name for name in names if scowl.names[name] < _TRUSTED or evidence.web[name] > _KNOWN}
    plurals = {stem for word in _usable(scowl.words) for stem in s_stems(word)}
    words = {
        word
        for word in _usable(scowl.words)
        if scowl.words[word] <= _TRUSTED
        or (word not in abbreviations and (word not in known_names or word in wordnet.in_phrases))
    }
    # What has a meaning and a plural is said aloud as a word, whatever else it is short for: prelim, guar.
    words |= {word for word in abbreviations & plurals if len(word) > 3 and wordnet.parts(word)}
    # Swearing is slang like any other, but some of what the bot must not say is a name.
    return words | listed("allow/*") | listed("lower-case") | (listed("offensive") - names - abbreviations)


def _confirmed(sizes: dict[str, int], scowl: Scowl, wordnet: WordNet, evidence: Evidence) -> set[str]:
    """What size 95, the word counts or a rule of derivation proposes, and the British dictionary has too."""
    found = {
        word
        for word in evidence.british - sizes.keys()
        if word in scowl.words
        or word in evidence.web
        or word in evidence.chat
        or is_prefixed(word, sizes)
        or is_derived(word, sizes, wordnet)
    }
    stems = found | sizes.keys()
    return found | {word for word in evidence.british - stems if is_inflection(word, stems)}


def _unlisted_words(
    words: set[str], scowl: Scowl, wordnet: WordNet, evidence: Evidence, common: Slips
) -> set[str]:
    """Other dictionaries' words and derived forms, unless they could be names, slips or slurs."""
    sizes = {word: scowl.words.get(word, NO_LEVEL) for word in words}
    confirmed = _confirmed(sizes, scowl, wordnet, evidence)
    stems = dict.fromkeys(confirmed, NO_LEVEL) | sizes
    found = {word for senses in wordnet.senses.values() for word in senses} | confirmed
    found |= {*free_forms(sizes, wordnet), *missing_s_forms(stems, wordnet)}
    found |= {*comparatives(stems, wordnet), *compound_plurals(stems, wordnet)}
    found |= {
        word
        for word in scowl.words.keys() - words
        if is_derived(word, sizes, wordnet) or (word.endswith("s") and is_inflection(word, stems))
    }
    found -= words | scowl.names.keys() | scowl.abbreviations.keys() | misinflections(sizes, wordnet).keys()
    rude = re.compile("|".join(word for word in listed("slurs") | listed("offensive") if len(word) > 3))
    return {
        word
        for word in found
        if re.fullmatch("[a-z]{5,}", word)
        and not rude.search(word)
        and not common.near(word, DOUBLING if word in confirmed else EXTRA_LIKELY)
    }


def _words(scowl: Scowl, wordnet: WordNet, evidence: Evidence, vouched: set[str]) -> set[str]:
    refused = set().union(*map(listed, ("names", "abbreviations", "affixes", "deny", "slurs")))
    words = _listed_words(scowl, wordnet, evidence) - refused
    rarest = {word for word in words - vouched if scowl.words.get(word, 0) > _TRUSTED}
    rarest = {
        word for word in rarest - evidence.headwords - evidence.spoken.keys() if not wordnet.parts(word)
    }
    general = {
        word: scowl.words.get(word, NO_LEVEL) for word in words if scowl.words.get(word, 0) <= _TRUSTED
    }
    unknown = {word for word in rarest if not is_derived(word, general, wordnet)}
    common = Slips(word for word in words if scowl.words.get(word, NO_LEVEL) <= EVERYDAY)
    typos = passing_typos(unknown, common, evidence)
    words = (words | _unlisted_words(words, scowl, wordnet, evidence, common)) - typos
    return ({word for word in words if re.fullmatch("[a-z]{3,}", word)} | listed("two-letter")) - refused


def _levels(
    words: set[str], vouched: set[str], scowl: Scowl, wordnet: WordNet, evidence: Evidence
) -> dict[str, int]:
    sizes = {word: scowl.words.get(word, NO_LEVEL) for word in words}
    levels = {
        word: size if size <= _LARGEST else NO_LEVEL if word in vouched else _LARGEST
        for word, size in sizes.items()
    }
    levels |= risen(levels, _usable(scowl.names) | _usable(scowl.abbreviations), evidence)
    strained = strained_forms(levels, wordnet)
    levels |= {word: _STRAINED for word in strained if evidence.spoken[word] < _HEARD}
    for word in words & (listed("allow/everyday") | listed("allow/food")):
        levels[word] = min(levels[word], EVERYDAY)
    for word in words & (
        listed("familiar") | starred("allow/*") | starred("lower-case") | starred("two-letter")
    ):
        levels[word] = min(levels[word], FAMILIAR)
    for word in words & listed("unfamiliar"):
        levels[word] = max(levels[word], _STRAINED)
    for word in words & (listed("two-letter") - starred("two-letter")):
        levels[word] = max(sizes[word], _UNFAMILIAR) if sizes[word] <= _LARGEST else NO_LEVEL
    return levels


def _names_and_abbreviations(scowl: Scowl) -> tuple[set[str], set[str]]:
    """What SCOWL files as both, such as Dan and DAN, goes where it is commoner."""
    names, abbreviations = _usable(scowl.names), _usable(scowl.abbreviations)
    abbreviations -= {
        entry for entry in names & abbreviations if scowl.names[entry] < scowl.abbreviations[entry]
    }
    abbreviations = (abbreviations - listed("names")) | listed("abbreviations")
    return (names | listed("names")) - abbreviations, abbreviations


def sort_entries(scowl: Scowl, wordnet: WordNet, evidence: Evidence) -> Vocabulary:
    names, abbreviations = _names_and_abbreviations(scowl)
    vouched = listed("allow/*") | listed("lower-case") | listed("offensive") | listed("two-letter")
    words, slurs, affixes = _words(scowl, wordnet, evidence, vouched), listed("slurs"), listed("affixes")
    affixes |= combining_forms(words, scowl, wordnet) - vouched
    disguised = disguised_names(words, listed("names"), vouched, scowl, wordnet)
    words -= affixes | disguised
    names, abbreviations = names | disguised, abbreviations - disguised
    taken = words | slurs | affixes
    return Vocabulary(
        levels=_levels(words, vouched, scowl, wordnet, evidence),
        names=names - taken,
        abbreviations=abbreviations - taken,
        affixes=affixes,
        slurs=slurs,
        offensive=(listed("offensive") | listed("unsaid")) - slurs,
    )
