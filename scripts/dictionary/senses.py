"""Weighs a word's senses, to find the one that most people would give first."""

import math
import re
from typing import NamedTuple

from games.words.tables import NO_LEVEL
from scripts.dictionary.glosses import shortened
from scripts.dictionary.sources.wordnet import Sense, WordNet
from scripts.dictionary.vocabulary import Vocabulary

Likeness = dict[tuple[str, str], list[int]]

_RUDE_USAGES = frozenset({"obscenity", "ethnic_slur", "disparagement"})
_RUDE_LABELS = frozenset(
    {"offensive", "obscene", "derogatory", "disparaging", "vulgar", "slur", "pejorative"}
)
_RUDE_STARTS = ("(ethnic slur)", "(offensive")
_DEMEANING = re.compile(
    r"\b(savages?|uncivili[sz]ed|primitive (people|tribe|societ)\w*|(mentally )?(retarded|subnormal)"
    r"|effeminate|negro\w*|(dull|ugly|unattractive|promiscuous|immoral|loose|dirty|untidy|stupid|fat|nagging"
    r"|scolding|malicious|spiteful|disreputable|dissolute|adulterous)( \w+){0,3} (wom[ae]n|girls?|wife))\b",
    re.IGNORECASE,
)
_INDELICATE = re.compile(
    r"\b(sex(ual(ly)?)?|intercourse|erotic|genitals?|prostitutes?|homosexuals?|urinate|defecate|feces|heroin"
    r"|street names?|promiscuous|ugly|unattractive)\b"
)
_SIDE_SENSE = re.compile(
    r"baseball|football|\bbase hit|\bbatter\b"
    r"|\b[A-Z][a-z]+ [a-z]+(a|us|um|is)$"
    r"|^\(?(\w+ ){0,4}(flesh|wood|fur|meat|pelt) of|^(a )?genus|^cause to be"
)
_VAGUE = re.compile(
    r"(any|an?) (of (various|the|\w+) )?(\w+ )?(plant|tree|shrub|herb|bird|fish|insect|member)(e?s)?"
)
_UNITS = frozenset({"unit_of_measurement", "system_of_measurement"})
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
SIDE_SENSE = -25  # Sporting jargon, an obscure unit, or the meat or wood in place of the animal or tree.
CIRCULAR = -15
NICKNAME = -20  # A person, where the word also means something else: whale, fox, peach.
INDELICATE = -30
USUAL_NAME = 12  # The word heads its synonyms, as emu does for the bird and not for the unit.
VAGUE = -25  # Nothing is left once the Latin name has gone: "any of various plants".


class Reading(NamedTuple):
    merit: float
    part: str
    stem: str
    gloss: str
    is_plain: bool = True  # Nothing in the gloss counts against it.
    kinds: frozenset[str] = frozenset()
    runner_up: float = -math.inf  # The merit of the word's next best sense as this part of speech.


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
                faults = self._faults(word, gloss)
                merit += faults + NICKNAME * self._is_nickname(word, sense) + USUAL_NAME * sense.is_headed
                merit += SIDE_SENSE * (len(senses) > 1 and not sense.uses and bool(sense.kinds & _UNITS))
                readings.append(Reading(round(merit, 3), part, word, gloss, faults >= HARD_WORD, sense.kinds))
        readings.sort(reverse=True)
        if len(readings) > 1:
            return readings[0]._replace(runner_up=readings[1].merit)
        return readings[0] if readings else None

    def _faults(self, word: str, gloss: str) -> int:
        said = re.findall("[a-z]+", gloss.lower())
        hard = sum(len(other) > 3 and self._levels.get(other, NO_LEVEL) > _PLAIN_LEVEL for other in said)
        root = word[: max(4, len(word) - 3)]
        return (
            HARD_WORD * hard
            + TECHNICAL * gloss.startswith("(")
            + EMPTY * (len(said) <= 3 or gloss.startswith("the act of"))
            + VAGUE * bool(_VAGUE.fullmatch(gloss))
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
        return (
            bool(gloss)
            and not rude
            and not _DEMEANING.search(gloss)
            and not sense.gloss.startswith(_RUDE_STARTS)
        )
