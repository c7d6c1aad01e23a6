"""Small pieces of wording, and what the bot will not repeat."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from bot.chat.events import Person
from bot.chat.labels import NAMELESS
from games.words.lexicon import Flaw, Lexicon
from games.words.typed import plain

LONGEST_NAME = 80
_MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}
_HIDDEN = "•••"
_DIRECTION_MARKS = re.compile("[\u202a-\u202e\u2066-\u2069]")


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def listed(items: Iterable[str], last: str = "and") -> str:
    *others, final = items
    return f"{', '.join(others)} {last} {final}" if others else final


def place(rank: int) -> str:
    """A rank as it starts a line, with a medal for the first three."""
    return f"{_MEDALS.get(rank, '')} {rank}.".lstrip()


@lru_cache(maxsize=65_536)
def shown(word: str, lexicon: Lexicon) -> str:
    """A typed word as the bot repeats it: with its accents, a rude one by its first letter, a slur never."""
    flaw = lexicon.judge(word)
    if flaw in (Flaw.SLUR, Flaw.BLOCKED) or (flaw and lexicon.hides_slur(word)):
        return _HIDDEN
    return word[0] + "•" * (len(word) - 1) if lexicon.is_offensive(word) else lexicon.written(word)


def tidy(text: str, lexicon: Lexicon) -> str:
    """Somebody's text, on one line, with no control characters and no slurs."""
    text = "".join(" " if unicodedata.category(char) in ("Cc", "Cs") else char for char in text)
    words = _DIRECTION_MARKS.sub("", text).split()
    return " ".join(_HIDDEN if lexicon.hides_slur(lexicon.read(word)) else word for word in words)


@lru_cache(maxsize=32_768)
def tidy_person(person: Person, lexicon: Lexicon) -> Person:
    """The person with a plain name that is fit to store. Screens show a label made from it."""
    name = tidy(person.name[:LONGEST_NAME], lexicon)
    return Person(person.id, name if plain(name).strip() else NAMELESS)
