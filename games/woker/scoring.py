"""What a hand scores. `score` serves the table, the coach, the computer players and the command line."""

from collections import Counter
from collections.abc import Collection, Iterable

from msgspec import Struct

from games.woker.deck import HAND_SIZE, JOKER, remove
from games.woker.options import STANDARD, Options
from games.woker.rack import Rack
from games.words.lexicon import Flaw, Lexicon

WOKER = "woker"
SHORTEST_WORD = 2
EVERY_CARD_BONUS = 2
LENGTH_BONUS = {6: 2, 7: 3, 8: 4, 9: 5}
_TRUMP = 100_000  # More than any hand of any deck can score.

RUDE = "not for a children's game"
TOO_SHORT = Flaw.TOO_SHORT.value
NOT_IN_CARDS = "not in your cards"
COMMUNITY_ONLY = "made of community cards alone"


class Word(Struct, frozen=True, array_like=True):
    word: str
    cards: str  # The word as it is laid down, with each joker in its place.
    points: int  # Of its cards, before doubling.
    doubled: bool
    bonus: int  # For its length.

    @property
    def score(self) -> int:
        return self.points * (2 if self.doubled else 1) + self.bonus


class Refused(Struct, frozen=True, array_like=True):
    """An entry as it was typed. One whose reason is `Flaw.SLUR` must not be repeated."""

    word: str
    reason: str


class Play(Struct, frozen=True, omit_defaults=True):
    """The best that a hand can do with the words sent, and how its score adds up."""

    words: tuple[Word, ...] = ()
    unused: str = ""
    penalty: int = 0  # What the unused cards cost.
    every_card: int = 0  # The bonus for having none.
    spare: tuple[str, ...] = ()  # Good words whose cards score more in the others.
    refused: tuple[Refused, ...] = ()

    @property
    def score(self) -> int:
        return sum(word.score for word in self.words) + self.every_card - self.penalty

    @property
    def rank(self) -> int:
        """Orders hands for a pot: by score, but WOKER beats every hand without it."""
        return self.score + _TRUMP * any(word.word == WOKER for word in self.words)


def score(
    cards: str,
    words: Iterable[str],
    lexicon: Lexicon,
    options: Options = STANDARD,
    *,
    community: str = "",
    weekly: Collection[str] = (),
) -> Play:
    """Scores the best legal combination of `words`, each made at most as often as it is given."""
    rack = Rack(cards, community, options.deck)
    good, refused = [], []
    # For each selection of cards that is left over, the greatest gain, and the words laid for it.
    best: dict[int, tuple[int, tuple[tuple[str, int], ...]]] = {rack.everything: (0, ())}
    for word, times in Counter(words).items():
        if reason := objection(word, lexicon, options):
            refused.append(Refused(word, reason))
            continue
        ways = rack.spellings(word)
        legal = [(way, way >> rack.points_at) for way in ways if way & rack.own]
        gains = [
            (way, points * worth(options) + extra(word, points, options, weekly)) for way, points in legal
        ]
        if not gains:
            refused.append(Refused(word, COMMUNITY_ONLY if ways else NOT_IN_CARDS))
            continue
        good.append(word)
        for _ in range(min(times, HAND_SIZE // len(word))):
            for left, (total, laid) in list(best.items()):
                for way, more in gains:
                    rest = left - way
                    if not rest & rack.overdrawn and (rest not in best or best[rest][0] < total + more):
                        best[rest] = (total + more, (*laid, (word, way)))
    left = max(best, key=lambda left: best[left][0] + (0 if left else EVERY_CARD_BONUS))
    made = [
        Word(word, _lay(word, rack.cards(way)), way >> rack.points_at, *_bonuses(word, weekly))
        for word, way in best[left][1]
    ]
    return Play(
        words=tuple(made),
        unused=rack.cards(left),
        penalty=left >> rack.points_at if options.subtracts else 0,
        every_card=0 if left else EVERY_CARD_BONUS,
        spare=tuple(word for word in good if all(word != other.word for other in made)),
        refused=tuple(refused),
    )


def is_refused(entry: str, rack: Rack, lexicon: Lexicon, options: Options) -> bool:
    """Whether `score` would refuse this entry."""
    return bool(objection(entry, lexicon, options)) or not any(
        way & rack.own for way in rack.spellings(entry)
    )


def worth(options: Options) -> int:
    """How much better a hand stands for each point that is laid in a word and not left unused."""
    return 2 if options.subtracts else 1


def extra(word: str, points: int, options: Options, weekly: Collection[str]) -> int:
    """What else a hand gains by laying cards of `points` as this word. For a pot, WOKER outweighs all."""
    doubled, bonus = _bonuses(word, weekly)
    return points * doubled + bonus + (_TRUMP if options.betting and word == WOKER else 0)


def objection(word: str, lexicon: Lexicon, options: Options) -> str | None:
    """Why an entry is no word at this table, whatever the cards."""
    if word == WOKER:
        return None
    if len(word) < SHORTEST_WORD:
        return TOO_SHORT
    flaw = lexicon.judge(word)
    if flaw and lexicon.hides_slur(word):
        return Flaw.SLUR.value
    if flaw and not (
        (options.abbreviations and word in lexicon.abbreviations) or (options.names and word in lexicon.names)
    ):
        return flaw.value
    return RUDE if options.junior and lexicon.is_offensive(word) else None


def _bonuses(word: str, weekly: Collection[str]) -> tuple[bool, int]:
    return word == WOKER or word in weekly, LENGTH_BONUS.get(len(word), 0)


def _lay(word: str, cards: str) -> str:
    laid = ""
    for letter in word:
        laid += letter if letter in remove(cards, laid) else JOKER
    return laid
