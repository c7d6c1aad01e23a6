"""Reads WordNet's senses and irregular forms."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import NamedTuple

FOLDER = Path("/usr/share/wordnet")
PARTS = ("noun", "verb", "adj", "adv")
_PART_OF_KEY = {"1": "noun", "2": "verb", "3": "adj", "4": "adv", "5": "adj"}
_PEOPLE = "18"  # The number of the lexicographers' file noun.person.


@dataclass(frozen=True)
class Sense:
    gloss: str
    uses: int  # How often WordNet's tagged corpus uses the word in this sense.
    usages: frozenset[str]  # Labels such as obscenity and colloquialism.
    is_person: bool = False
    kinds: frozenset[str] = (
        frozenset()
    )  # All that this sense is a kind of, itself included, by first synonyms.
    is_transitive: bool = False
    is_headed: bool = False  # The word is the first of the synonyms, and so the usual name for this.

    @property
    def definition(self) -> str:
        """The gloss without its examples."""
        return re.split(r'[;:,]? *"', self.gloss)[0]


@dataclass(frozen=True)
class WordNet:
    """By part of speech, and for lower-case words only."""

    senses: dict[str, dict[str, list[Sense]]]
    irregular: dict[str, dict[str, list[str]]]  # From a form to its stems.
    in_phrases: frozenset[str] = (
        frozenset()
    )  # Words that begin a phrase in lower case: lima bean, terra cotta.

    def parts(self, word: str) -> list[str]:
        """The parts of speech that the word is listed under."""
        return [part for part in PARTS if word in self.senses[part]]

    def all_senses(self, word: str) -> list[Sense]:
        return [sense for part in PARTS for sense in self.senses[part].get(word, ())]

    def uses(self, word: str, part: str) -> int:
        return sum(sense.uses for sense in self.senses[part].get(word, ()))


def _rows(name: str) -> list[str]:
    return [line for line in (FOLDER / name).read_text("ascii").splitlines() if not line.startswith(" ")]


class _Synset(NamedTuple):
    words: tuple[str, ...]
    labels: list[str]  # The offsets of its usage labels.
    parents: list[str]
    gloss: str
    is_person: bool
    is_transitive: bool


def _synsets(part: str) -> dict[str, _Synset]:
    synsets = {}
    for row in _rows(f"data.{part}"):
        head, _, gloss = row.partition(" | ")
        fields = head.split()
        synsets[fields[0]] = _Synset(
            words=tuple(word.partition("(")[0] for word in fields[4 : 4 + 2 * int(fields[3], 16) : 2]),
            labels=re.findall(r";u (\d{8}) n", head),
            parents=re.findall(r" @ (\d{8}) ", head),
            gloss=gloss.strip(),
            is_person=fields[1] == _PEOPLE,
            is_transitive=part == "verb" and bool(re.search(r" \+ (08|09|10|11) ", head)),
        )
    return synsets


def read_wordnet() -> WordNet:
    uses: Counter[tuple[str, str, int]] = Counter()
    for key, rank, count in map(str.split, _rows("cntlist.rev")):
        word, _, code = key.partition("%")
        uses[word, _PART_OF_KEY[code[0]], int(rank)] += int(count)
    synsets = {part: _synsets(part) for part in PARTS}
    senses: dict[str, dict[str, list[Sense]]] = {}
    irregular = {}

    @cache
    def kinds(part: str, offset: str) -> frozenset[str]:
        synset = synsets[part][offset]
        parents = synset.parents if part == "noun" else ()  # The verbs' parents have a loop.
        return frozenset(synset.words[:1]).union(*(kinds(part, parent) for parent in parents))

    for part in PARTS:
        found = defaultdict(list)
        for word, _, count, *rest in map(str.split, _rows(f"index.{part}")):
            for number, offset in enumerate(rest[-int(count) :], 1):
                synset = synsets[part][offset]
                if word in synset.words:
                    usages = frozenset(synsets["noun"][label].words[0] for label in synset.labels)
                    facts = (
                        usages,
                        synset.is_person,
                        kinds(part, offset),
                        synset.is_transitive,
                        synset.words[0] == word,
                    )
                    found[word].append(Sense(synset.gloss, uses[word, part, number], *facts))
        senses[part] = dict(found)
        irregular[part] = {form: stems for form, *stems in map(str.split, _rows(f"{part}.exc"))}
    phrases = (word for synset in synsets["noun"].values() for word in synset.words if "_" in word)
    return WordNet(senses, irregular, frozenset(word.partition("_")[0] for word in phrases if word.islower()))
