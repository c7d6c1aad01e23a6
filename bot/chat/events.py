"""What adapters tell the core, and what it answers.

Ids are made by the adapter and start with its platform. A person's id holds no server, since DMs have
none, and never equals a channel's.
"""

from enum import IntEnum
from typing import Any, Literal

from msgspec import Struct

from bot.chat.screen import Screen


class Person(Struct, frozen=True):
    id: str
    name: str


class Role(IntEnum):
    """What a person is to a server. Each role may do all that the roles before it may."""

    GONE = 0  # Left, kicked, banned or deactivated.
    TIMED_OUT = 1
    OUTSIDER = 2  # From another organisation, in a shared channel.
    UNKNOWN = 3  # The platform was asked, and did not answer.
    GUEST = 4
    MEMBER = 5
    MODERATOR = 6


ANYONE = Role.GONE  # The role that a command needs, if it shows and changes nothing of a server's.

Value = bool | int | str | Person
Unreadable = Literal["voice", "file", "too large", "unavailable"]


class Request(Struct, frozen=True, kw_only=True):
    """A command, a button or a form. Each is a command line, such as `wow start rounds:3`."""

    key: str  # The same for an event that arrives twice.
    at: float  # The platform's timestamp.
    person: Person
    line: str
    given: dict[str, Value] = {}  # Options that came apart from the line.
    server: str | None = None
    channel: str | None = None  # None in a DM.
    parent_channel: str | None = None  # If `channel` is a thread, the channel that holds it.
    role: Role = Role.MEMBER  # In `server`.
    timezone: str | None = None  # The person's own, such as Europe/Paris, where the platform tells us.
    obstacle: str | None = None  # Why the bot cannot post in this channel, and how to mend that.
    table: str | None = None  # The table and step that a button was made for.
    step: int | None = None
    in_place: bool = False  # The answer replaces the private message whose button was pressed.
    page: int = 1  # Which page of a long answer is wanted.
    message: str | None = None  # The id of the DM in which it was typed.


def action(
    line: str, table: str = "", step: int | None = None, *, in_place: bool = False, page: int | None = None
) -> str:
    """What a button carries: a command line, and the fields of Request that go with it."""
    return f"{table}|{'' if step is None else step}|{'=' if in_place else ''}{page or ''}|{line}"


def pressed(action: str, text: str | None = None, **origin: Any) -> Request:  # noqa: ANN401
    """The request that a button makes, or a form or picker with its text."""
    table, step, manner, line = action.split("|", 3)
    return Request(
        line=line,
        given={} if text is None else {"text": text},
        table=table or None,
        step=int(step) if step else None,
        in_place=manner.startswith("="),
        page=int(manner.lstrip("=") or 1),
        **origin,
    )


class Message(Struct, frozen=True):
    """A DM, an edit of one, or its deletion."""

    person: Person
    id: str
    sent_at: float
    text: str | None  # None: deleted.
    changed_at: float | None = None  # When it was edited or deleted.
    # Why a part of it is missing from `text`: a voice note, a file that is not text, a text file that is
    # too large, or one that the platform would not hand over.
    unreadable: Unreadable | None = None
    timezone: str | None = None  # As in Request.

    @property
    def at(self) -> float:
        return self.changed_at or self.sent_at

    @property
    def key(self) -> str:
        """The same for an event that arrives twice, and different for each edit."""
        return f"{self.id} {'deleted' if self.text is None else self.changed_at}"


class Reply(Struct, frozen=True):
    """A private answer, given at once and never stored. A press can be answered with an empty screen."""

    screen: Screen
    in_place: bool = False  # Replaces the message whose button was pressed.
    refused: bool = False  # The request changed nothing, and the screen says why.
