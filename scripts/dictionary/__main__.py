"""Writes the dictionary's data files: python -m scripts.dictionary"""

import shutil
import sys
from collections.abc import Iterable
from pathlib import Path

from games.words.nearest import shelve
from scripts.dictionary import scowl, wordnet
from scripts.dictionary.inflections import uninflected
from scripts.dictionary.likeness import read_likeness
from scripts.dictionary.meanings import meanings
from scripts.dictionary.variants import variant_keys
from scripts.dictionary.vocabulary import sort_entries

DATA = Path(__file__).parents[2] / "games" / "words" / "data"
LICENCES = {
    "SCOWL.txt": Path("/usr/share/doc/scowl/copyright"),
    "WordNet.txt": Path("/usr/share/doc/wordnet-base/copyright"),
    "breame.txt": Path("/usr/share/common-licenses/Apache-2.0"),
}


def _write(name: str, lines: Iterable[str]) -> None:
    text = "".join(f"{line}\n" for line in lines)
    (DATA / f"{name}.txt").write_text(text, encoding="ascii", newline="\n")
    print(f"{name}: {len(text.splitlines()):,} lines")


def _by_level(levels: dict[str, int]) -> Iterable[str]:
    for level in sorted(set(levels.values())):
        yield f"# {level}"
        yield from sorted(word for word, size in levels.items() if size == level)


def _pairs(table: dict[str, str]) -> Iterable[str]:
    return (f"{key}\t{value}" for key, value in sorted(table.items()))


def main() -> None:
    for path in (scowl.FOLDER, wordnet.FOLDER, *LICENCES.values()):
        if not path.exists():
            sys.exit(f"{path} is missing. Install the Debian packages scowl and wordnet-base.")
    lists, senses = scowl.read_scowl(), wordnet.read_wordnet()
    vocabulary = sort_entries(lists, senses)
    keys = variant_keys(vocabulary.levels, lists, senses)
    plain = uninflected(vocabulary.levels, lists, senses)

    _write("words", _by_level(vocabulary.levels))
    _write("names", sorted(vocabulary.names))
    _write("abbreviations", sorted(vocabulary.abbreviations))
    _write("affixes", sorted(vocabulary.affixes))
    _write("slurs", sorted(vocabulary.slurs))
    _write("offensive", sorted(vocabulary.offensive))
    _write("uninflected", sorted(plain))
    _write("variants", _pairs(keys))
    _write("meanings", _pairs(meanings(vocabulary, keys, senses, read_likeness(), plain)))
    shelves = shelve(sorted(vocabulary.levels.keys() - vocabulary.offensive), vocabulary.levels.__getitem__)
    _write("shelves", _pairs({label: " ".join(words) for label, words in shelves.items()}))
    for name, source in LICENCES.items():
        shutil.copyfile(source, DATA / "licences" / name)


if __name__ == "__main__":
    main()
