"""Opens the dictionary that ships in the package."""

from functools import cache
from pathlib import Path

from games.words.lexicon import Lexicon
from games.words.tables import Tables

ENGLISH = Path(__file__).with_name("data")


@cache
def load_lexicon() -> Lexicon:
    return Lexicon(Tables(ENGLISH))
