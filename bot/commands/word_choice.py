"""The options that choose a table's words: their language, and whether it keeps to everyday ones."""

from collections.abc import Mapping

from bot.chat.events import Value
from bot.chat.screen import Item, bold
from bot.commands.declaration import Option
from games.words.language import DEFAULT, Language, installed, language, language_named, name_of

WORDS = Option("words", "Everyday refuses rare words, such as jivy.", "choice", ["all", "everyday"])
LANGUAGE = Option(
    "language",
    "The language of the words and cards. By default, the server's.",
    "choice",
    list(installed()),
    aliases=("lang",),
    reads=lambda text: language_named(text).code,
)


def is_everyday(options: Mapping[str, Value]) -> bool:
    return options.get(WORDS.name) == "everyday"


def language_of(options: Mapping[str, Value]) -> Language:
    """The language of a table that has these options."""
    return language(str(options.get(LANGUAGE.name, DEFAULT)))


def language_option(code: str) -> dict[str, Value]:
    """The options that give a table this language."""
    return {} if code == DEFAULT else {LANGUAGE.name: code}


def language_typed(options: Mapping[str, Value]) -> str:
    """The options' language, to follow a command in a button's action. Empty if they name none."""
    return f" {LANGUAGE.name}:{options[LANGUAGE.name]}" if LANGUAGE.name in options else ""


def language_note(code: str) -> list[Item]:
    """Says which language the words are in, unless it is that of the interface."""
    return [] if code == DEFAULT else [("The words are in ", bold(name_of(code)), ".")]


def describe_words(options: Mapping[str, Value]) -> str:
    """For the line that describes a table. Empty for the default."""
    name = language_of(options).name if LANGUAGE.name in options else ""
    kind = " ".join(filter(None, ["everyday" if is_everyday(options) else "", name]))
    return kind and f"{kind} words"
