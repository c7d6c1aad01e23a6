"""A language: its alphabet, how it is typed, its decks, and where its word data is.

Each is a folder that holds `language.toml` and the files of `games.words.tables`. English comes with the
program. Any other is a pack, which `pip` installs as `wordparlor_languages/CODE`, and which a checkout has
as `languages/CODE/data`.
"""

import sys
import tomllib
from collections.abc import Callable, Mapping
from functools import cache
from pathlib import Path

from msgspec import Struct, convert, field

from games.common import Refusal
from games.words.typed import plain

DEFAULT = "en"  # The language of the interface, and of whatever was saved without one.
DEFAULT_FOLDER = Path(__file__).with_name("data")
LETTERS_FILE = "letters.txt"
_MANIFEST = "language.toml"
_CHECKOUT = Path(__file__).parents[2] / "languages"
_INSTALLED = "wordparlor_languages"


class PackRemoved(Refusal):
    """Something that was saved needs a pack which is no longer installed."""

    def __init__(self, code: str) -> None:
        super().__init__(
            f"The language pack for {code} has been removed. Whoever runs the bot can put it back from "
            f"wordparlor's source, with: pip install ./languages/{code}"
        )


class WowData(Struct, frozen=True):
    first_cards: tuple[str | int, ...]
    last_cards: tuple[str | int, ...]
    examples: tuple[str, ...] = ()  # Each is a blue card, a red card and two words that fit them.


class WokerData(Struct, frozen=True):
    cards: tuple[str, ...]
    example: str = ""  # Words that use up a hand.
    junior_example: str = ""
    favourites: str = ""  # The first choice for Words of the Week.
    unsuitable: str = ""  # Fine to play, but never Words of the Week.


class WrummyWeights(Struct, frozen=True, eq=False):
    """What guides Wrummy's solvers. A key of a table is one card, or several that have the same figure."""

    hardness: Mapping[str, int]  # How hard a card is to get rid of, up to 255.
    poor_start: Mapping[str, int]  # How badly it starts the next word on a foundation.
    expert_hardness: Mapping[str, int]
    expert_poor_start: Mapping[str, int]
    scarce: str  # Cards that are worth a whole pass of the stock.
    awkward: str  # Cards that hardly any word has after its first letter.
    vowels: str
    vowel_share: float  # Of the cards that are left, the share of vowels and wilds that can use them all.
    column_vowel: float = 0  # What a vowel in a column is worth, for following a later consonant.
    spare_vowel: float = 0  # What each vowel costs beyond that share, where few words have two running.
    endgame_width: int = 1  # The fewest lines that an expert search keeps once few cards are left.


class WrummyData(Struct, frozen=True):
    green: Mapping[str, int]
    orange: Mapping[str, int]
    blue: Mapping[str, int]
    wilds: int = 4
    weights: WrummyWeights | None = None  # Without them, `games.wrummy.weights` works some out.


class Language(Struct, frozen=True, eq=False):
    """There is one object for each folder. The decks are in the notation of the config file."""

    code: str
    folder: Path
    letters: str  # Sorted.
    name: str
    own_name: str
    wow: WowData
    woker: WokerData
    wrummy: WrummyData
    two_letter_words: str = ""  # Those that Wrummy may expect of a player.
    typed_as: Mapping[str, str] = field(default_factory=dict)  # Another way to type a letter: ae for ä.

    def fold(self, text: str) -> str:
        """Lower case, and without any accent that does not make a letter of this alphabet."""
        return plain(text, self.letters)


@cache
def read_language(folder: Path, code: str) -> Language:
    manifest = tomllib.loads((folder / _MANIFEST).read_text("utf-8"))
    letters = (folder / LETTERS_FILE).read_text("utf-8").strip()
    return convert(manifest | {"code": code, "folder": folder, "letters": letters}, Language)


def installed() -> dict[str, Path]:
    """Each language's folder by its code, with the default first."""
    packs = {file.parts[-3]: file.parent for file in _CHECKOUT.glob(f"*/data/{_MANIFEST}")}
    for place in sys.path:
        for file in Path(place, _INSTALLED).glob(f"*/{_MANIFEST}"):
            packs.setdefault(file.parent.name, file.parent)
    return {DEFAULT: DEFAULT_FOLDER} | dict(sorted(packs.items()))


@cache
def language(code: str = DEFAULT) -> Language:
    """For a code that has been checked or saved. What a person types goes to `language_named`."""
    require_installed(code)
    return read_language(DEFAULT_FOLDER if code == DEFAULT else installed()[code], code)


@cache
def is_installed(code: str) -> bool:
    return code == DEFAULT or code in installed()


def require_installed(code: str) -> None:
    if not is_installed(code):
        raise PackRemoved(code)


def name_of(code: str) -> str:
    """What is stored outlasts a pack, and then only its code is known."""
    return language(code).name if is_installed(code) else code


def own_or_standard[D](own: D, standard_of: Callable[[Language], D], chosen: Language) -> D:
    """The deck to deal in a language. The operator's `own`, from the config file, is for the default one."""
    return own if chosen.code == DEFAULT else standard_of(chosen)


def language_named(text: str) -> Language:
    """The language with this code or name, as a person types it: es, es-MX, Spanish or español."""
    typed = plain(text).strip()
    code = typed.replace("_", "-").partition("-")[0]
    languages = [read_language(folder, each) for each, folder in installed().items()]
    for each in languages:
        if each.code == typed or typed in (plain(each.name), plain(each.own_name)):
            return each
    if found := next((each for each in languages if each.code == code), None):
        return found
    here = ", ".join(f"{each.code} ({each.name})" for each in languages)
    folder = code if len(code) == 2 and code.isascii() and code.isalpha() else "CODE"
    raise Refusal(
        f"That language is not installed. The languages here are: {here}. Whoever runs the bot can add a "
        f"pack from wordparlor's source, with: pip install ./languages/{folder}"
    )
