"""The slow searches, as another process runs them. It builds the lexicon again from lists of words."""

from bot.for_games import HouseWords, Lexicon, Refusal, house_lexicon, load_lexicon
from games import wrummy
from games.wrummy import Deck, Hint, State, Status


def deal(seed: int, expert: bool, deck: Deck, language: str, words: HouseWords) -> State | str:
    """A game, or why there is none."""
    try:
        return wrummy.deal(seed, expert, deck, _lexicon(language, words))
    except Refusal as refusal:
        return str(refusal)


def hint(game: State, language: str, words: HouseWords) -> Hint:
    return wrummy.hint(game, _lexicon(language, words))


def settle(game: State, language: str, words: HouseWords) -> Status:
    return wrummy.settle(game, _lexicon(language, words))


def _lexicon(language: str, words: HouseWords) -> Lexicon:
    return house_lexicon(load_lexicon(language), *words)
