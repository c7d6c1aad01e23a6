"""Writes a pack's data folder."""

import subprocess
import sys
from importlib.metadata import version
from pathlib import Path

import msgspec

from games.common import Refusal
from games.words.language import read_language
from games.words.lexicon import FAMILIAR
from games.wow.cards import decks_of
from scripts.dictionary.packs.decks import woker_cards, wrummy_cards
from scripts.dictionary.packs.lemmas import read_lemmas
from scripts.dictionary.packs.recipe import Recipe
from scripts.dictionary.packs.usage import Usage
from scripts.dictionary.packs.vocabulary import Vocabulary, fold_lemmas
from scripts.dictionary.writing import write_tables

_REQUIREMENTS = Path(__file__).parents[1] / "requirements.txt"
_SUGGESTED = 40_000
_BILLION = 10**9


def build_pack(recipe: Recipe) -> None:
    _check_versions(recipe)
    usage = Usage(recipe.code)
    vocabulary = fold_lemmas(recipe, read_lemmas(recipe, usage), usage)
    levels, shares = vocabulary.levels, vocabulary.shares
    folder = recipe.folder / "data"
    folder.mkdir(exist_ok=True)
    write_tables(
        folder,
        recipe.letters,
        levels,
        vocabulary.sets,
        {"written": vocabulary.written},
        {word: round(share * _BILLION) for word, share in shares.items()},
        suggested=set(sorted(shares, key=lambda word: (-shares[word], word))[:_SUGGESTED]),
    )
    heading = b"# Written by scripts/dictionary from recipe.toml.\n"
    (folder / "language.toml").write_bytes(heading + msgspec.toml.encode(_manifest(recipe, vocabulary)))
    try:
        decks_of(read_language(folder, recipe.code))
    except Refusal as fault:
        sys.exit(f"{recipe.code}: [manifest.wow] in recipe.toml {fault}.")
    print(f"{recipe.code}: {len(levels):,} words")


def _check_versions(recipe: Recipe) -> None:
    """Another version of a source would give other words, and change every seeded deal."""
    for package, wanted in recipe.debian.items():
        query = ["dpkg-query", "--show", "--showformat=${Version}", package]
        if subprocess.run(query, capture_output=True, text=True, check=False).stdout != wanted:
            sys.exit(f"{recipe.code} is built from {package} {wanted}: apt-get install {package}={wanted}")
    for package, _, wanted in (line.partition("==") for line in _REQUIREMENTS.read_text("utf-8").split()):
        if wanted and version(package) != wanted:
            sys.exit(f"The build needs {package} {wanted}: pip install -r {_REQUIREMENTS}")


def _manifest(recipe: Recipe, vocabulary: Vocabulary) -> dict[str, object]:
    unsaid = vocabulary.sets["offensive"] | vocabulary.sets["sensitive"]
    familiar = {word for word, level in vocabulary.levels.items() if level <= FAMILIAR} - unsaid
    favourites = sorted(familiar.intersection(map(recipe.fold, recipe.listed("favourites"))))
    woker = {"cards": woker_cards(familiar), "favourites": " ".join(favourites)}
    return recipe.manifest | {
        "two_letter_words": " ".join(sorted(set(map(recipe.fold, recipe.listed("two-letter"))) - unsaid)),
        "woker": recipe.manifest.get("woker", {}) | woker,
        "wrummy": wrummy_cards(familiar),
    }
