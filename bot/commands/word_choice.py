"""The option by which a table keeps to everyday words."""

from collections.abc import Mapping

from bot.chat.events import Value
from bot.commands.declaration import Option

WORDS = Option("words", "Everyday refuses rare words, such as jivy.", "choice", ["all", "everyday"])


def is_everyday(options: Mapping[str, Value]) -> bool:
    return options.get(WORDS.name) == "everyday"


def describe_words(options: Mapping[str, Value]) -> str:
    """For the line that describes a table. Empty for the default."""
    return "everyday words" if is_everyday(options) else ""
