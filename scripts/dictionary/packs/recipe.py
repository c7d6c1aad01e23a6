"""What a person writes to make a pack: recipe.toml and the lists beside it."""

from pathlib import Path
from typing import Any

import msgspec

from games.words.typed import plain
from scripts.dictionary.curated import rows

LANGUAGES = Path(__file__).parents[3] / "languages"
_RECIPE = "recipe.toml"


class Nouns(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """For a language that writes its nouns with a capital, and joins them into compounds."""

    word_list: str  # A file of more forms, one a line.
    name_flags: list[str]  # An entry with any Hunspell flag but these is no name, since it has a plural.
    name_endings: list[str]  # A compound that ends so is taken for a place or a surname.


class Recipe(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    code: str
    letters: str
    vowels: str
    debian: dict[str, str]  # The version of each package that the build reads.
    hunspell: str  # The dictionary's path, without .dic.
    name_locales: list[str]  # Faker's.
    manifest: dict[str, Any]  # Copied into language.toml, to which the build adds what it derives.
    more_name_locales: list[str] = []  # Mimesis's.
    abbreviation_flags: list[str] = []
    pruned: bool = False  # Whether to leave out the long forms of words that are not in use.
    nouns: Nouns | None = None

    @property
    def folder(self) -> Path:
        return LANGUAGES / self.code

    def fold(self, written: str) -> str:
        return plain(written, keep=self.letters)

    def listed(self, name: str) -> set[str]:
        """The entries of one of the pack's lists, which are model-labelled."""
        return {word for row in rows(name, self.folder / "lists") for word in row}


def pack_codes() -> list[str]:
    return sorted(path.parent.name for path in LANGUAGES.glob(f"*/{_RECIPE}"))


def read_recipe(code: str) -> Recipe:
    return msgspec.toml.decode((LANGUAGES / code / _RECIPE).read_bytes(), type=Recipe)
