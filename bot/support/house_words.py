"""The dictionary with an operator's or a server's own words."""

from functools import lru_cache

from games.words.lexicon import Lexicon


@lru_cache(maxsize=256)
def house_lexicon(standard: Lexicon, allow: tuple[str, ...], block: tuple[str, ...]) -> Lexicon:
    """The same object each time, since the games' indexes are kept for each lexicon."""
    return standard.with_house_words(allow, block) if allow or block else standard
