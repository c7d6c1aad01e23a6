"""Commands, declared once as data. Slash commands, buttons, `!` commands and help all come from these."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

from bot.chat.events import Person, Value
from bot.chat.screen import Button, Form, Screen
from games.common import Refusal

if TYPE_CHECKING:
    from bot.core.invocation import Invocation

Answer = Screen | Form


@dataclass(frozen=True)
class Option:
    name: str
    help: str
    kind: Literal["flag", "number", "choice", "person", "word", "text"]  # Text takes the rest of the line.
    choices: Sequence[str] = ()
    least: int = 0
    most: int = 1_000_000
    required: bool = False

    @property
    def usage(self) -> str:
        """As it is typed."""
        match self.kind:
            case "flag":
                return self.name
            case "number":
                return f"{self.name}:{self.least}-{self.most}"
            case "choice":
                return f"{self.name}:{'|'.join(self.choices)}"
            case "person":
                return f"{self.name}:@name"
            case _:
                return f"{self.name}:…"


@dataclass(frozen=True)
class Command:
    name: str
    help: str
    run: Callable[["Invocation"], Awaitable[Answer]]
    options: Sequence[Option] = ()
    listed: bool = True  # Unlisted commands stand behind buttons and `!`, and are not offered after a slash.


@dataclass(frozen=True)
class Group:
    name: str
    help: str
    commands: Sequence[Command]
    offered: bool = True  # Whether it is a slash command.

    @property
    def listed(self) -> list[Command]:
        return [command for command in self.commands if command.listed]

    def has(self, name: str) -> bool:
        return any(command.name == name for command in self.commands)


class Detour(Refusal):
    """A refusal with a way forward."""

    def __init__(self, reason: str, *buttons: Button) -> None:
        super().__init__(reason)
        self.buttons = buttons


class NeedsServer(Refusal):
    """For someone who asks in a DM for what each server has one of."""

    def __init__(self, what: str) -> None:
        super().__init__(f"Each server has its own {what}, so ask in one of its channels.")


def identified(person: Value) -> Person:
    """The value of a `person` option, if the platform knew who was meant."""
    assert isinstance(person, Person)
    if not person.id:
        raise Refusal("I cannot tell who that is. Mention them with an @.")
    return person
