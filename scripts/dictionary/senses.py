"""Weighs a word's senses, to find the one that most people would give first."""

import math
import re
from typing import NamedTuple

from games.words.tables import NO_LEVEL
from scripts.dictionary.glosses import shortened
from scripts.dictionary.vocabulary import Vocabulary
from scripts.dictionary.wordnet import Sense, WordNet

Likeness = dict[tuple[str, str], list[int]]

_RUDE_USAGES = frozenset({"obscenity", "ethnic_slur", "disparagement"})
_RUDE_LABELS = frozenset(
    {"offensive", "obscene", "derogatory", "disparaging", "vulgar", "slur", "pejorative"}
)
_RUDE_STARTS = ("(ethnic slur)", "(offensive")
_INDELICATE = re.compile(
    r"\b(sex(ual(ly)?)?|intercourse|erotic|genitals?|prostitutes?|homosexuals?|urinate|defecate|feces|heroin"
    r"|street names?|(mentally )?(retarded|subnormal)|effeminate|promiscuous|ugly|unattractive)\b"
)
_SIDE_SENSE = re.compile(
    r"baseball|football|\bbase hit|\bbatter\b"
    r"|^\(?(\w+ ){0,4}(flesh|wood|fur|meat|pelt) of|^(a )?genus|^cause to be"
)
_AGENTS = ("er", "or", "ist", "ian", "ant", "ent", "man")
_PLAIN_LEVEL = 40

# A sense's merit is its likeness out of 100, with these added.
USES = 16  # For each unit of the logarithm of its uses in WordNet's corpus.
PART_USES = 10  # Likewise, for all the word's uses as that part of speech.
LATER = -5  # Likewise, for its place in WordNet's order.
BY_PART = {"noun": 0, "verb": -16, "adj": -3, "adv": -3}
HARD_WORD = -7
TECHNICAL = -12  # The gloss starts with its field, as in "(physics)".
EMPTY = -11  # The gloss is three words or fewer, or starts "the act of".
SIDE_SENSE = -25  # Sporting jargon, or the meat or wood in place of the animal or tree.
CIRCULAR = -15
NICKNAME = -20  # A person, where the word also means something else: whale, fox, peach.
INDELICATE = -30


class Reading(NamedTuple):
    merit: float
    part: str
    stem: str
    gloss: str


class Senses:
    def __init__(self, vocabulary: Vocabulary, wordnet: WordNet, likeness: Likeness) -> None:
        self._offensive = vocabulary.offensive | vocabulary.slurs
        self._levels = vocabulary.levels
        self._wordnet = wordnet
        self._likeness = likeness

    def best(self, word: str, part: str) -> Reading | None:
        senses = self._wordnet.senses[part].get(word)
        if not senses or word not in self._levels or word in self._offensive:
            return None
        likeness = self._likeness.get((word, part), [0] * len(senses))
        shared = BY_PART[part] + PART_USES * math.log1p(self._wordnet.uses(word, part))
        readings = []
        for place, (sense, like) in enumerate(zip(senses, likeness, strict=True), 1):
            gloss = shortened(sense.definition)
            if self._is_fit(sense, gloss):
                merit = shared + like + USES * math.log1p(sense.uses) + LATER * math.log(place)
                merit += self._faults(word, gloss) + NICKNAME * self._is_nickname(word, sense)
                readings.append(Reading(round(merit, 3), part, word, gloss))
        return max(readings, default=None)

    def _faults(self, word: str, gloss: str) -> int:
        said = re.findall("[a-z]+", gloss.lower())
        hard = sum(len(other) > 3 and self._levels.get(other, NO_LEVEL) > _PLAIN_LEVEL for other in said)
        root = word[: max(4, len(word) - 3)]
        return (
            HARD_WORD * hard
            + TECHNICAL * gloss.startswith("(")
            + EMPTY * (len(said) <= 3 or gloss.startswith("the act of"))
            + SIDE_SENSE * bool(_SIDE_SENSE.search(gloss))
            + CIRCULAR * any(other.startswith(root) for other in said)
            + INDELICATE * bool(_INDELICATE.search(gloss))
        )

    def _is_nickname(self, word: str, sense: Sense) -> bool:
        if not sense.is_person or sense.uses > 2 or word.endswith(_AGENTS):
            return False
        return not all(other.is_person for other in self._wordnet.all_senses(word))

    def _is_fit(self, sense: Sense, gloss: str) -> bool:
        said = set(re.findall("[a-z]+", gloss.lower()))
        rude = said & self._offensive or said & _RUDE_LABELS or sense.usages & _RUDE_USAGES
        return bool(gloss) and not rude and not sense.gloss.startswith(_RUDE_STARTS)
