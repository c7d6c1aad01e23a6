"""The dictionary with an operator's or a server's own words."""

from functools import lru_cache

from games.words.lexicon import Lexicon
from games.words.load import load_lexicon


@lru_cache(maxsize=256)
def house_lexicon(standard: Lexicon, allow: tuple[str, ...], block: tuple[str, ...]) -> Lexicon:
    """The same object each time, since the games' indexes are kept for each lexicon."""
    return standard.with_house_words(allow, block) if allow or block else standard


def lexicon_in(lexicon: Lexicon, code: str) -> Lexicon:
    """Another language's dictionary, with the same house words."""
    if lexicon.language.code == code:
        return lexicon
    return house_lexicon(load_lexicon(code), *lexicon.house_words)
