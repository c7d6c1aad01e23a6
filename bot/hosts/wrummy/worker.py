"""The slow searches, as another process runs them. It builds the lexicon again from lists of words."""

from typing import NamedTuple

from bot.for_games import HouseWords, Lexicon, Refusal, house_lexicon, load_lexicon
from games import wrummy
from games.wrummy import Deck, Hint, State, Status


class Words(NamedTuple):
    """All that another process needs to build a table's lexicon."""

    language: str
    house: HouseWords
    everyday: bool

    def lexicon(self) -> Lexicon:
        lexicon = house_lexicon(load_lexicon(self.language), *self.house)
        return lexicon.everyday if self.everyday else lexicon


def deal(seed: int, expert: bool, deck: Deck, words: Words) -> State | str:
    """A game, or why there is none."""
    try:
        return wrummy.deal(seed, expert, deck, words.lexicon())
    except Refusal as refusal:
        return str(refusal)


def hint(game: State, words: Words) -> Hint:
    return wrummy.hint(game, words.lexicon())


def settle(game: State, words: Words) -> Status:
    return wrummy.settle(game, words.lexicon())
