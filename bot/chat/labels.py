"""A person's label: their name as a screen shows it.

A label is visible, differs from every other label on its screen, and cannot reorder the text beside it.
Names are stored plain, and are made into labels only as a screen is built.
"""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache
from zlib import crc32

COMPUTER = "computer:"  # Starts the id of a computer player.
NAMELESS = "Someone"
_WIDEST = 32
_TAG_DIGITS = (2, 4, 10)
_TAG = re.compile(r" #\d+$")
_ISOLATE, _END_ISOLATE = "\u2068", "\u2069"  # Text between these does not affect the order of text outside.
_BLANKS = "\u115f\u1160\u2800\u3164\uffa0\ufffc\U0001d159"  # Letters and symbols that have no ink.
_LOOK_ALIKES = str.maketrans(
    "АВЕЗКМНОРСТУХЅІЈаеорсухѕіјԁһӏΑΒΕΖΗΙΚΜΝΟΡΤΥΧαικνορυ",
    "ABE3KMHOPCTYXSIJaeopcyxsijdhlABEZHIKMNOPTYXaikvopu",
)
_SAME_SHAPE = str.maketrans("i1|0", "lllo")


def labels(names: Mapping[str, str]) -> dict[str, str]:
    """Given the id and name of everyone on one screen, gives each id's label.

    People whose names look alike each get a tag, as in "Sam #27". It comes from their id, so it is the same
    on every screen. A computer player keeps its plain name.
    """
    bases = {person: _visible(name) for person, name in names.items()}
    found = {person: base or _tagged(NAMELESS, person, _TAG_DIGITS[0]) for person, base in bases.items()}
    for digits in _TAG_DIGITS:
        alike = _alike(found, _shape) | _alike(found, _romanised_shape)
        if not alike:
            break
        for person in alike:
            if not person.startswith(COMPUTER):
                found[person] = _tagged(bases[person] or NAMELESS, person, digits)
    return {person: _isolated(text) for person, text in found.items()}


def label(person: str, name: str) -> str:
    """For a screen that names only one person."""
    return labels({person: name})[person]


def shortened(full: Sequence[str], width: int) -> list[str]:
    """Labels cut to so many columns of a fixed-width font, and still different from each other.

    Those that would be cut to the same text keep the part that differs, as in "Ale…der" and "Ale…dra". If
    even that is the same, they are numbered.
    """
    texts = dict(enumerate(map(bare, full)))
    cut = {n: _cut(text, width) for n, text in texts.items()}
    alike = _alike(cut, _shape)
    cut |= {
        n: _differing(
            texts[n], [texts[m] for m in alike if m != n and _shape(cut[m]) == _shape(cut[n])], width
        )
        for n in alike
    }
    while alike := _alike(cut, _shape):
        cut |= {n: _cut(f"{_TAG.sub('', texts[n])} #{n + 1}", width) for n in alike}
    return [_isolated(text) for text in cut.values()]


def bare(text: str) -> str:
    """A label without its direction marks, to compare with what someone typed."""
    return text.replace(_ISOLATE, "").replace(_END_ISOLATE, "")


def columns(text: Iterable[str]) -> int:
    """How wide the text is in a fixed-width font."""
    seen = (char for char in text if unicodedata.category(char) not in ("Cc", "Cf", "Me", "Mn"))
    return sum(2 if unicodedata.east_asian_width(char) in ("F", "W") else 1 for char in seen)


@lru_cache(maxsize=16_384)
def _visible(name: str) -> str:
    """The name without blank characters. Empty if only the dots that hide a slur, or nothing, is left."""
    kept = "".join(char for char in name if _has_ink(char) or char in " \u200c\u200d" or _is_mark(char))
    kept = " ".join(kept.split())
    if not any(map(_has_ink, kept.replace("•", ""))):
        return ""
    return kept if columns(kept) <= _WIDEST else _head(kept, _WIDEST - 1).rstrip() + "…"


def _has_ink(char: str) -> bool:
    category = unicodedata.category(char)
    newer_emoji = category == "Cn" and "\U0001f000" <= char < "\U0001fc00"
    return newer_emoji or (category[0] in "LNPS" and char not in _BLANKS)


def _is_mark(char: str) -> bool:
    return unicodedata.category(char)[0] == "M"


@lru_cache(maxsize=16_384)
def _shape(text: str) -> str:
    """The same for texts that differ only in case, spacing, styling or letters that look alike."""
    letters = unicodedata.normalize("NFKC", text).translate(_LOOK_ALIKES).casefold().translate(_SAME_SHAPE)
    return "".join(char for char in letters if _has_ink(char) or unicodedata.combining(char))


@lru_cache(maxsize=16_384)
def _romanised_shape(text: str) -> str:
    """The same for texts that a picture would show alike, with other scripts romanised and emoji dropped."""
    if text.isascii():
        return _shape(text)
    from anyascii import anyascii

    worded = "".join(char for char in text if char.isascii() or unicodedata.category(char)[0] in "LNP")
    return _shape(anyascii(worded)) or _shape(text)


def _alike[K](texts: Mapping[K, str], shape: Callable[[str], str]) -> set[K]:
    """The keys of the texts that have the same shape as another."""
    counts = Counter(map(shape, texts.values()))
    return {key for key, text in texts.items() if counts[shape(text)] > 1}


def _tagged(name: str, person: str, digits: int) -> str:
    return f"{name} #{crc32(person.encode()) % 10**digits:0{digits}}"


def _isolated(text: str) -> str:
    if text.isascii() or not any(unicodedata.bidirectional(char) in ("R", "AL", "AN") for char in text):
        return text
    return f"{_ISOLATE}{text}{_END_ISOLATE}"


def _head(text: str, width: int) -> str:
    for end, char in enumerate(text):
        if (width := width - columns(char)) < 0:
            return text[:end]
    return text


def _cut(text: str, width: int) -> str:
    """Keeps any tag, and as much of the name as there is room for."""
    if columns(text) <= width:
        return text
    tag = found[0].strip() if (found := _TAG.search(text)) else ""
    return _head(_TAG.sub("", text), width - len(tag)).rstrip() + tag


def _differing(text: str, others: Sequence[str], width: int) -> str:
    """The start of the text, and the part around the place where it first differs from all the others."""
    if columns(text) <= width:
        return text
    parted = next(
        (n for n in range(len(text)) if all(o[: n + 1] != text[: n + 1] for o in others)), len(text)
    )
    start = _head(text, (width - 1) // 2).rstrip()
    room = width - 1 - columns(start)
    return f"{start}…{_head(text[max(len(start), min(parted, len(text) - room)) :], room).strip()}"
