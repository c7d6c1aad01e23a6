"""The options that choose a table's words: their language, and whether it keeps to everyday ones."""

from collections.abc import Mapping

from bot.chat.events import Value
from bot.chat.phrases import listed
from bot.chat.screen import Item, bold, note
from bot.commands.declaration import Option
from games.words.language import DEFAULT, Language, installed, is_installed, language, language_named, name_of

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


def language_code(options: Mapping[str, Value]) -> str:
    """As `language_of`, but only the code, so it works even if the language's pack has been removed."""
    return str(options.get(LANGUAGE.name, DEFAULT))


def language_of(options: Mapping[str, Value]) -> Language:
    """The language of a table that has these options."""
    return language(language_code(options))


def language_option(code: str) -> dict[str, Value]:
    """The options that give a table this language."""
    return {} if code == DEFAULT else {LANGUAGE.name: code}


def word_options(code: str, *, everyday: bool) -> dict[str, Value]:
    """The options that give a table this language and this choice of words."""
    return language_option(code) | ({WORDS.name: "everyday"} if everyday else {})


def words_typed(options: Mapping[str, Value]) -> str:
    """The options that choose the words, to follow a command in a button's action. It may be empty."""
    return "".join(f" {each.name}:{options[each.name]}" for each in (LANGUAGE, WORDS) if each.name in options)


def words_note(options: Mapping[str, Value]) -> list[Item]:
    """Says which words count, unless that is every word of the interface's language."""
    code = language_code(options)
    lines: list[Item] = (
        [] if code == DEFAULT else [("The words are in ", bold(name_of(code)), "."), *typing_note(code)]
    )
    return [*lines, ("Only ", bold("everyday words"), " count.")] if is_everyday(options) else lines


def typing_note(code: str) -> list[Item]:
    """Says which accents matter, unless the language is that of the interface."""
    if code == DEFAULT or not is_installed(code):
        return []
    own = [letter for letter in language(code).letters if not letter.isascii()]
    if not own:
        return [note("You can leave out the accents.")]
    typed_as = language(code).typed_as
    letters = listed(
        f"{each.upper()} (or {typed_as[each]})" if each in typed_as else each.upper() for each in own
    )
    return [note(f"You can leave out any accent, except in {letters}.")]


def describe_words(options: Mapping[str, Value]) -> str:
    """For the line that describes a table. Empty for the default."""
    name = language_of(options).name if LANGUAGE.name in options else ""
    kind = " ".join(filter(None, ["everyday" if is_everyday(options) else "", name]))
    return kind and f"{kind} words"
