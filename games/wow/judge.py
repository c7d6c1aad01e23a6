"""Whether an entry counts for a pair of cards."""

from bisect import bisect_left
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache

from msgspec import Struct
from rapidfuzz import process
from rapidfuzz.distance import OSA

from games.words.lexicon import Flaw, Lexicon
from games.wow.cards import Flip, points

_APPEALABLE = (Flaw.UNKNOWN, Flaw.NAME, Flaw.ABBREVIATION, Flaw.AFFIX, Flaw.RARE)
_LONGEST_APPEAL = 30
_MOST_STRAYS = 5
_DOUBLED = "already on your list, in another spelling"
_REMEMBERED = 16_384
_ON_ALL_LISTS = 65_536  # Entries in open rounds, on a busy bot. Each receipt goes over its whole list again.


class Verdict(Struct, frozen=True):
    entry: str
    word: str  # What the entry counts as.
    points: int = 0
    fault: str | None = None
    key: str = ""  # For a word that counts: equal for two spellings of it.


class Judge(Struct, frozen=True, cache_hash=True):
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
        """The familiar words that fit, and that the bot may bring up by itself."""
        return _fitting(self, False)

    def intended(self) -> tuple[str, ...]:
        """The words that a misspelling may have been meant as: every familiar one that fits, however grim."""
        return _fitting(self, True)

    def likelier(self, word: str) -> str | None:
        """For a very rare word, the common one that fits and was more probably meant."""
        return _likelier(self, word)

    def verdicts(self, entries: Iterable[str], agreed: Mapping[str, str]) -> list[Verdict]:
        """Judges a list. `agreed` maps the entries that the table voted in to their words."""
        verdicts = [
            self.as_word(entry, agreed[entry]) if entry in agreed else _verdict(self, entry)
            for entry in entries
        ]
        if self.lenient:
            verdicts = list(self._without_lucky_strays(verdicts, agreed))
        keys = [verdict.key for verdict in verdicts if verdict.points]
        if len(set(keys)) == len(keys):
            return verdicts
        # Of two spellings of one word, the one worth more stands.
        standing = {verdict.key: verdict for verdict in reversed(reading_order(verdicts))}
        return [
            Verdict(v.entry, v.word, fault=_DOUBLED) if v.points and standing[v.key] is not v else v
            for v in verdicts
        ]

    def is_miss(self, entry: str) -> bool:
        """Whether the entry is a guess that failed: it fits the cards, and is no word."""
        return not (_verdict(self, entry).points or self.misfit(entry))

    def may_appeal(self, entry: str) -> bool:
        return _may_appeal(self.lexicon, entry)

    def offers(self, entry: str) -> tuple[str, ...]:
        """What an entry can be appealed as: itself, and the nearest word, each if it fits."""
        return _offers(self, entry)

    def as_word(self, entry: str, word: str, flaw: Flaw | None = None) -> Verdict:
        fault = self.misfit(word) or (flaw.value if flaw else None)
        if fault:
            return Verdict(entry, word, fault=fault)
        return Verdict(entry, word, points(word), key=self.lexicon.key(word))

    def _without_lucky_strays(self, verdicts: Iterable[Verdict], agreed: Container[str]) -> Iterator[Verdict]:
        """A stray is a non-word that does not fit the cards. It is no miss, so guessing with strays is free.

        Therefore lenient spelling mends none once a few on the list have failed.
        """
        failed = 0
        for verdict in verdicts:
            entry = verdict.entry
            fault = None if entry in agreed else self.flip.misfit(entry)
            yield (
                Verdict(entry, entry, fault=fault)
                if fault and verdict.points and failed >= _MOST_STRAYS
                else verdict
            )
            failed += bool(fault and not verdict.points and entry not in self.lexicon)


def reading_order(verdicts: Iterable[Verdict]) -> list[Verdict]:
    """The words that count, as a sensible player reads them: 2-pointers first, then as typed."""
    return sorted((verdict for verdict in verdicts if verdict.points), key=lambda verdict: -verdict.points)


def _starting(words: Sequence[str], letter: str) -> Sequence[str]:
    """Of sorted words."""
    return words[bisect_left(words, letter) : bisect_left(words, chr(ord(letter) + 1))]


@lru_cache(maxsize=4096)
def _fitting(judge: Judge, sensitive: bool) -> tuple[str, ...]:
    flip, familiar = judge.flip, judge.lexicon.familiar(sensitive=sensitive)
    last, length = flip.last, flip.length
    return tuple(
        word
        for letter in flip.first
        for word in _starting(familiar, letter)
        if (len(word) == length if length else word[-1] in last) and not judge.misfit(word)
    )


@lru_cache(maxsize=_ON_ALL_LISTS)
def _verdict(judge: Judge, entry: str) -> Verdict:
    flaw = judge.lexicon.judge(entry)
    if flaw is Flaw.UNKNOWN and judge.lenient and (meant := _meant(judge, entry)):
        return judge.as_word(entry, meant)
    if flaw and flaw is not Flaw.UNKNOWN:
        return Verdict(entry, entry, fault=flaw.value)
    return judge.as_word(entry, entry, flaw)


@lru_cache(maxsize=_REMEMBERED)
def _may_appeal(lexicon: Lexicon, entry: str) -> bool:
    return (
        lexicon.judge(entry) in _APPEALABLE
        and len(entry) <= _LONGEST_APPEAL
        and not lexicon.hides_slur(entry)
    )


@lru_cache(maxsize=_REMEMBERED)
def _offers(judge: Judge, entry: str) -> tuple[str, ...]:
    if not judge.may_appeal(entry):
        return ()
    nearest = judge.lexicon.nearest(entry, judge.intended())
    if not nearest or OSA.distance(entry, nearest) > 1:  # A less familiar word may be closer.
        anywhere = judge.lexicon.nearest(entry)
        rivals = [word for word in (nearest, anywhere) if word and not judge.misfit(word)]
        nearest = judge.lexicon.nearest(entry, rivals) or next(iter(rivals), None)
    return tuple(word for word in (entry, nearest) if word and not judge.misfit(word))


@lru_cache(maxsize=_REMEMBERED)
def _likelier(judge: Judge, word: str) -> str | None:
    return judge.lexicon.likelier(word, judge.intended())


def _meant(judge: Judge, entry: str) -> str | None:
    """The one familiar word that fits and is one slip away."""
    near = [
        word for word, _, _ in process.extract(entry, judge.intended(), scorer=OSA.distance, score_cutoff=1)
    ]
    one_word = len({judge.lexicon.key(word) for word in near}) == 1
    return near[0] if one_word and not judge.lexicon.hides_slur(entry) else None
