"""Whether an entry counts for a pair of cards."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from functools import lru_cache

from msgspec import Struct
from rapidfuzz import process
from rapidfuzz.distance import OSA

from games.words.lexicon import Flaw, Lexicon
from games.wow.cards import Flip, points

_APPEALABLE = (Flaw.UNKNOWN, Flaw.NAME, Flaw.ABBREVIATION, Flaw.AFFIX)
_LONGEST_APPEAL = 30


class Verdict(Struct, frozen=True):
    entry: str
    word: str  # What the entry counts as.
    points: int = 0
    fault: str | None = None


class Judge(Struct, frozen=True):
    lexicon: Lexicon
    flip: Flip
    advanced: bool = False
    lenient: bool = False

    def misfit(self, word: str) -> str | None:
        """Why the cards do not take the word, whatever the dictionary says of it."""
        fault = self.flip.misfit(word)
        if fault or not self.advanced or self.flip.length:
            return fault
        if word.endswith("s") and self.lexicon.is_plural(word):
            return "could be a plural"
        if word.endswith("d") and self.lexicon.is_past(word):
            return "could be a past tense"
        return None

    def familiar(self) -> tuple[str, ...]:
        """The familiar words that fit."""
        return _fitting(self)

    def verdicts(self, entries: Iterable[str], agreed: Mapping[str, str]) -> list[Verdict]:
        """Judges a list. `agreed` maps the entries that the table voted in to their words."""
        verdicts = [self._verdict(entry, agreed) for entry in entries]
        # Of two spellings of one word, the one worth more stands.
        standing: dict[str, Verdict] = {}
        for verdict in reading_order(verdicts):
            standing.setdefault(self.lexicon.key(verdict.word), verdict)
        for place, verdict in enumerate(verdicts):
            if verdict.points and standing[self.lexicon.key(verdict.word)] is not verdict:
                verdicts[place] = Verdict(
                    verdict.entry, verdict.word, fault="already on your list, in another spelling"
                )
        return verdicts

    def may_appeal(self, entry: str) -> bool:
        flaw = self.lexicon.judge(entry)
        return flaw in _APPEALABLE and len(entry) <= _LONGEST_APPEAL and not self.lexicon.hides_slur(entry)

    def offers(self, entry: str) -> list[str]:
        """What an entry can be appealed as: itself, and the nearest word, each if it fits."""
        if not self.may_appeal(entry):
            return []
        nearest = self.lexicon.nearest(entry, self.familiar()) or self.lexicon.nearest(entry)
        return [word for word in (entry, nearest) if word and not self.misfit(word)]

    def _verdict(self, entry: str, agreed: Mapping[str, str]) -> Verdict:
        word = agreed.get(entry, entry)
        flaw = None if entry in agreed else self.lexicon.judge(entry)
        if flaw is Flaw.UNKNOWN and self.lenient and (meant := _meant(self, entry)):
            word, flaw = meant, None
        if flaw and flaw is not Flaw.UNKNOWN:
            return Verdict(entry, word, fault=flaw.value)
        fault = self.misfit(word) or (flaw.value if flaw else None)
        return Verdict(entry, word, 0 if fault else points(word), fault)


def reading_order(verdicts: Iterable[Verdict]) -> list[Verdict]:
    """The words that count, as a sensible player reads them: 2-pointers first, then as typed."""
    return sorted((verdict for verdict in verdicts if verdict.points), key=lambda verdict: -verdict.points)


@lru_cache(maxsize=64)
def _by_first_letter(lexicon: Lexicon) -> Mapping[str, list[str]]:
    words = defaultdict(list)
    for word in lexicon.familiar():
        words[word[0]].append(word)
    return words


@lru_cache(maxsize=4096)
def _fitting(judge: Judge) -> tuple[str, ...]:
    flip, starting = judge.flip, _by_first_letter(judge.lexicon)
    length = flip.length
    return tuple(
        word
        for letter in flip.first
        for word in starting[letter]
        if (word[-1] in flip.last or len(word) == length) and not judge.misfit(word)
    )


@lru_cache(maxsize=4096)
def _meant(judge: Judge, entry: str) -> str | None:
    """The one familiar word that fits and is one slip away."""
    near = [
        word for word, _, _ in process.extract(entry, judge.familiar(), scorer=OSA.distance, score_cutoff=1)
    ]
    one_word = len({judge.lexicon.key(word) for word in near}) == 1
    return near[0] if one_word and not judge.lexicon.hides_slur(entry) else None
