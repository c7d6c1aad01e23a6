"""What a round teaches: an example before a player's first, and words worth knowing after each."""

from random import Random

from msgspec import Struct

from games.words.lexicon import Lexicon
from games.wow.cards import Flip
from games.wow.review import by_interest, meaning, unlike
from games.wow.state import State

_MISSED = 3
_RAREST = 70


class Example(Struct, frozen=True):
    flip: Flip
    words: tuple[str, str]


class Gem(Struct, frozen=True):
    word: str
    meaning: str
    player: str | None  # None if nobody found it.


class Lesson(Struct, frozen=True):
    familiar: int
    missed: tuple[str, ...]
    gem: Gem | None


def examples(lexicon: Lexicon) -> list[Example]:
    given = map(str.split, lexicon.language.wow.examples)
    return [Example(Flip(first, last), (short, long)) for first, last, short, long in given]


def example(state: State, lexicon: Lexicon) -> Example | None:
    """Other cards of the same kind as this round's, with words that answer no round still to come."""
    coming = state.flips[state.number - 1 :]
    for shown in examples(lexicon):
        short, long = shown.words
        spoils = any(flip.misfit(word) is None for flip in coming for word in shown.words)
        if shown.flip.length == coming[0].length and not spoils:
            return Example(shown.flip, (lexicon.written(short), lexicon.written(long)))
    return None


def lesson(state: State, lexicon: Lexicon) -> Lesson:
    """Of the round just revealed."""
    familiar = state.judge(lexicon).familiar()
    found = {lexicon.key(reading.word) for reading in state.readings}
    # Shuffled before the found words go, so that an appeal does not change the others.
    shuffled = Random(f"{state.seed} {state.number}").sample(familiar, len(familiar))
    missed = (word for word in by_interest(shuffled, lexicon) if lexicon.key(word) not in found)
    best = tuple(unlike(missed, _MISSED))
    return Lesson(
        len({lexicon.key(word) for word in familiar}),
        tuple(map(lexicon.written, best)),
        _gem(state, best, lexicon),
    )


def _gem(state: State, missed: tuple[str, ...], lexicon: Lexicon) -> Gem | None:
    """The longest and rarest word that has a meaning fit to show, and a person's if there is one."""
    finders = dict.fromkeys(missed) | {reading.word: reading.player for reading in state.readings}
    people = {player.id for player in state.players if not player.level}

    def merit(word: str) -> tuple[bool, bool, float]:
        finder = finders[word]
        return finder in people, finder is not None, len(word) + min(lexicon.level(word), _RAREST) / 10

    for word in sorted(finders, key=merit, reverse=True):
        if text := meaning(word, lexicon):
            return Gem(word, text, finders[word])
    return None
