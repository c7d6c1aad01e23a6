"""Reads SCOWL, whose files are named DIALECT-CLASS.SIZE."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

FOLDER = Path("/usr/share/dict/scowl")
# SCOWL gives a variant the size of the usual spelling, though few would write it.
_VARIANT_FLOOR = {"1": 40, "2": 55, "3": 70}
_MAIN_DIALECTS = ("english", "american", "british")


@dataclass
class Scowl:
    """Each dict gives the smallest size at which an entry is listed. Entries are a to z."""

    words: dict[str, int] = field(default_factory=dict)
    neutral: dict[str, int] = field(default_factory=dict)  # Words spelled alike in every dialect.
    american: dict[str, int] = field(default_factory=dict)
    names: dict[str, int] = field(default_factory=dict)
    abbreviations: dict[str, int] = field(default_factory=dict)
    nouns: dict[str, int] = field(default_factory=dict)  # Words that are listed with 's.


def _entries(path: Path) -> Iterator[str]:
    text = unicodedata.normalize("NFD", path.read_text("utf-8"))
    yield from re.findall(r"(?m)^[A-Za-z]+(?:'s)?$", re.sub("[\u0300-\u036f]", "", text))


def _note(table: dict[str, int], entry: str, size: int) -> None:
    table[entry] = min(size, table.get(entry, size))


def _note_word(scowl: Scowl, word: str, dialect: str, size: int) -> None:
    if dialect == "english":
        _note(scowl.neutral, word, size)
    elif dialect == "american":
        _note(scowl.american, word, size)
    floor = 0 if dialect in _MAIN_DIALECTS else _VARIANT_FLOOR.get(dialect[-1], 40)
    _note(scowl.words, word, max(size, floor))


def read_scowl() -> Scowl:
    scowl = Scowl()
    for path in sorted(FOLDER.iterdir()):
        dialect, _, kind = path.stem.partition("-")
        size = int(path.suffix[1:])
        if kind in ("contractions", "hacker"):
            continue
        for entry in _entries(path):
            if entry.endswith("'s"):
                if kind == "words":
                    _note(scowl.nouns, entry[:-2], size)
            elif kind in ("abbreviations", "roman-numerals") or entry.isupper():
                _note(scowl.abbreviations, entry.lower(), size)
            elif kind == "words" and entry.islower():
                _note_word(scowl, entry, dialect, size)
            else:
                _note(scowl.names, entry.lower(), size)
    return scowl
