"""Opens a language's dictionary."""

from functools import cache

from games.words.language import DEFAULT, DEFAULT_FOLDER, Language, language
from games.words.lexicon import Lexicon
from games.words.tables import Tables

ENGLISH = DEFAULT_FOLDER


def load_lexicon(code: str = DEFAULT) -> Lexicon:
    return _opened(language(code))


@cache
def _opened(chosen: Language) -> Lexicon:
    return Lexicon(chosen, Tables(chosen.folder))
