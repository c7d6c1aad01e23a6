"""Commands, declared once as data. Slash commands, buttons, `!` commands and help all come from these."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from typing import Any, Generic, Literal, TypeVar

from bot.chat.events import Person, Role, Value
from bot.chat.screen import Button, Form, Screen
from games.common import Refusal

Answer = Screen | Form
NO_ANSWER = Screen()  # For a command whose effect shows in a message that the person is already reading.
Context = TypeVar("Context", default=Any)  # What a handler is given: who asked, where, and with what options.


@dataclass(frozen=True)
class Option:
    """One thing that a command takes. People may type it in many ways, which `respelling` knows."""

    name: str
    help: str
    kind: Literal["flag", "number", "choice", "person", "role", "word", "text"]  # Text takes the rest.
    choices: Sequence[str] = ()
    least: int = 0
    most: int = 1_000_000
    required: bool = False
    aliases: Sequence[str] = ()  # Other names that are read as this one, such as "time" for "timer".
    opposite: str = ""  # For a flag, the word that turns it off.
    in_seconds: bool = False  # For a number, whether "90s" and "2 minutes" are values of it.
    reads: Callable[[str], str] | None = None  # For a choice with other names: gives the choice, or refuses.

    @property
    def usage(self) -> str:
        """The option as help shows it, such as `rounds:1-16`."""
        match self.kind:
            case "flag":
                return self.name
            case "number":
                return f"{self.name}:{self.least}-{self.most}"
            case "choice":
                return f"{self.name}:{'|'.join(self.choices)}"
            case "person":
                return f"{self.name}:@name"
            case "role":
                return f"{self.name}:@role"
            case _:
                return f"{self.name}:…"


@dataclass(frozen=True)
class Command(Generic[Context]):
    name: str
    help: str
    run: Callable[[Context], Awaitable[Answer]]
    options: Sequence[Option] = ()
    listed: bool = True  # Unlisted commands stand behind buttons and `!`, and are not offered after a slash.
    aliases: Sequence[str] = ()  # Other names that people try. They get "Did you mean", and run nothing.
    needs: Role = Role.GUEST  # The least role in the server that may use it.
    on_help: str = ""  # The label of its button in /parlor help. A game's first such command begins the game.
    alone: str = ""  # If one person can play it at once, a few words that lead help and the welcome.
    on_home: str = ""  # The label of its button on Slack's Home tab.
    opens_screen: bool = False  # With no option it changes nothing, so the moderators' log leaves it out.


@dataclass(frozen=True)
class Group:
    """The commands under one slash command, such as /wow."""

    name: str
    help: str
    commands: Sequence[Command]
    offered: bool = True  # False for a group that only buttons and DMs reach.

    @property
    def listed(self) -> list[Command]:
        return [command for command in self.commands if command.listed]

    @property
    def prefix(self) -> str:
        """What people type before the name of one of its commands."""
        return f"/{self.name} " if self.offered else "!"

    def meant_by(self, word: str) -> str | None:
        """The name of the command that has this word as its name, or else as an alias."""
        aliased = (command.name for command in self.commands if word in command.aliases)
        return word if self.has(word) else next(aliased, None)

    def has(self, name: str) -> bool:
        return any(command.name == name for command in self.commands)


class Detour(Refusal):
    """A refusal with buttons for what the person can do instead."""

    def __init__(self, reason: str, *buttons: Button) -> None:
        super().__init__(reason)
        self.buttons = buttons


class NeedsServer(Refusal):
    """Refuses a command that came by DM and needs to know the server, such as a leaderboard."""

    def __init__(self, what: str) -> None:
        super().__init__(f"Each server has its own {what}, so ask in one of its channels.")


def identified(person: Value) -> Person:
    """The value of a `person` option, if the platform knew who was meant."""
    assert isinstance(person, Person)
    if not person.id:
        raise Refusal("I cannot tell who that is. Mention them with an @.")
    return person
