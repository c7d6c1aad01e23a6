"""Writes the folder that `games.words.tables` reads. The same words give the same bytes."""

import math
from collections.abc import Collection, Mapping, Set
from pathlib import Path
from typing import Any

import marisa_trie  # type: ignore[import-not-found, unused-ignore]

from games.words.nearest import rarity_of, shelve
from games.words.tables import (
    LETTERS_FILE,
    LEVELS_FILE,
    RARITIES_FILE,
    index_files,
    trie_file,
)

_TENFOLD = 16  # The rarity that a tenfold fall in uses adds.
_UNCOUNTED = 90
_SORTED = {"order": marisa_trie.LABEL_ORDER}
_QUICK = {"num_tries": 1, "cache_size": marisa_trie.HUGE_CACHE}  # A little larger, and quicker to search.


def write_tables(
    folder: Path,
    letters: str,
    levels: Mapping[str, int],
    sets: Mapping[str, Collection[str]],
    maps: Mapping[str, Mapping[str, str]],
    uses: Mapping[str, int],
    suggested: Set[str] | None = None,
) -> None:
    """`sets` and `maps` hold whichever of the other tables the language has, by their names in `Tables`.

    `uses` counts words in any large body of text, to tell apart those of one level. It may be empty.
    `suggested` limits the words that a misspelling can be corrected to.
    """
    words = marisa_trie.Trie(sorted(levels), **_SORTED, **_QUICK)
    _save(words, trie_file(folder, "words"))
    numbered = list(map(words.restore_key, range(len(words))))
    _replace(folder / LEVELS_FILE, bytes(levels[word] for word in numbered))
    most = max(uses.values(), default=0)
    _replace(
        folder / RARITIES_FILE, bytes(_rarity(levels[word], uses.get(word, 0), most) for word in numbered)
    )
    _replace(folder / LETTERS_FILE, f"{letters}\n".encode())
    for name, members in sets.items():
        _save(marisa_trie.Trie(sorted(members), **_SORTED), trie_file(folder, name))
    rude = set(sets.get("offensive", ()))
    for name, data in index_files(levels, rude, letters).items():
        _replace(folder / name, data)
    shelves = shelve(sorted((suggested or levels.keys()) - rude), levels.__getitem__)
    for name, table in {**maps, "shelves": {label: " ".join(on) for label, on in shelves.items()}}.items():
        pairs = ((key, text.encode()) for key, text in sorted(table.items()))
        _save(marisa_trie.BytesTrie(pairs, num_tries=1 if name == "shelves" else 3), trie_file(folder, name))


def _rarity(level: int, uses: int, most: int) -> int:
    """Halfway between what the level says and what the count does."""
    counted = min(_TENFOLD * math.log10((most + 1) / (uses + 1)) - _TENFOLD, _UNCOUNTED)
    return max(0, round((rarity_of(level) + counted) / 2)) if most else rarity_of(level)


def _save(trie: Any, path: Path) -> None:  # noqa: ANN401
    _replace(path, trie.tobytes())


def _replace(path: Path, data: bytes) -> None:
    """Makes a new file, since changing one in place would crash a running bot that has it mapped."""
    path.unlink(missing_ok=True)
    path.write_bytes(data)
