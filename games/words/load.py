"""Opens the dictionary that ships in the package: the only I/O in the rules."""

from functools import cache
from importlib.resources import files

from games.words.lexicon import Lexicon
from games.words.tables import Tables


def _read(name: str) -> str:
    return (files("games.words") / "data" / f"{name}.txt").read_text(encoding="ascii")


@cache
def load_lexicon() -> Lexicon:
    """The shipped dictionary. Its word list is read now, and each other table on first use."""
    return Lexicon(Tables(_read))
