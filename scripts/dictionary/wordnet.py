"""Reads WordNet's senses and irregular forms."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass
from pathlib import Path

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

    @property
    def definition(self) -> str:
        """The gloss without its examples."""
        return re.split(r'[;:,]? *"', self.gloss)[0]


@dataclass(frozen=True)
class WordNet:
    """By part of speech, and for lower-case words only."""

    senses: dict[str, dict[str, list[Sense]]]
    irregular: dict[str, dict[str, list[str]]]  # From a form to its stems.

    def parts(self, word: str) -> list[str]:
        """The parts of speech that the word is listed under."""
        return [part for part in PARTS if word in self.senses[part]]

    def all_senses(self, word: str) -> list[Sense]:
        return [sense for part in PARTS for sense in self.senses[part].get(word, ())]

    def uses(self, word: str, part: str) -> int:
        return sum(sense.uses for sense in self.senses[part].get(word, ()))


def _rows(name: str) -> list[str]:
    return [line for line in (FOLDER / name).read_text("ascii").splitlines() if not line.startswith(" ")]


def _synsets(part: str) -> dict[str, tuple[tuple[str, ...], list[str], str, bool]]:
    """From an offset to its words, the offsets of its usage labels, its gloss, and whether it is a person."""
    synsets = {}
    for row in _rows(f"data.{part}"):
        head, _, gloss = row.partition(" | ")
        fields = head.split()
        words = tuple(word.partition("(")[0] for word in fields[4 : 4 + 2 * int(fields[3], 16) : 2])
        synsets[fields[0]] = (words, re.findall(r";u (\d{8}) n", head), gloss.strip(), fields[1] == _PEOPLE)
    return synsets


def read_wordnet() -> WordNet:
    uses: Counter[tuple[str, str, int]] = Counter()
    for key, rank, count in map(str.split, _rows("cntlist.rev")):
        word, _, code = key.partition("%")
        uses[word, _PART_OF_KEY[code[0]], int(rank)] += int(count)
    synsets = {part: _synsets(part) for part in PARTS}
    senses: dict[str, dict[str, list[Sense]]] = {}
    irregular = {}
    for part in PARTS:
        found = defaultdict(list)
        for word, _, count, *rest in map(str.split, _rows(f"index.{part}")):
            for number, offset in enumerate(rest[-int(count) :], 1):
                synonyms, labels, gloss, is_person = synsets[part][offset]
                if word in synonyms:
                    usages = frozenset(synsets["noun"][label][0][0] for label in labels)
                    found[word].append(Sense(gloss, uses[word, part, number], usages, is_person))
        senses[part] = dict(found)
        irregular[part] = {form: stems for form, *stems in map(str.split, _rows(f"{part}.exc"))}
    return WordNet(senses, irregular)
