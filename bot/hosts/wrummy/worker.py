"""The slow searches, as another process runs them. It builds the lexicon again from lists of words."""

from collections.abc import Sequence

from bot.support.house_words import house_lexicon
from games import wrummy
from games.common import Refusal
from games.words.lexicon import Lexicon
from games.words.load import load_lexicon
from games.wrummy import Deck, Hint, State, Status

HouseWords = tuple[tuple[str, ...], tuple[str, ...]]  # Those allowed, and those blocked.


def deal(seed: int, expert: bool, deck: Deck, words: Sequence[HouseWords]) -> State | str:
    """A game, or why there is none."""
    try:
        return wrummy.deal(seed, expert, deck, _lexicon(words))
    except Refusal as refusal:
        return str(refusal)


def hint(game: State, words: Sequence[HouseWords]) -> Hint:
    return wrummy.hint(game, _lexicon(words))


def settle(game: State, words: Sequence[HouseWords]) -> Status:
    return wrummy.settle(game, _lexicon(words))


def _lexicon(words: Sequence[HouseWords]) -> Lexicon:
    lexicon = load_lexicon()
    for allow, block in words:
        lexicon = house_lexicon(lexicon, allow, block)
    return lexicon
