"""What adapters tell the core, and what it answers.

Ids are made by the adapter and start with its platform. A person's id holds no server, since DMs have
none, and never equals a channel's.
"""

from typing import Any

from msgspec import Struct

from bot.chat.screen import Screen


class Person(Struct, frozen=True):
    id: str
    name: str


Value = bool | int | str | Person


class Request(Struct, frozen=True, kw_only=True):
    """A command, a button or a form. Each is a command line, such as `wow start rounds:3`."""

    key: str  # The same for an event that arrives twice.
    at: float  # The platform's timestamp.
    person: Person
    line: str
    given: dict[str, Value] = {}  # Options that came apart from the line.
    server: str | None = None
    channel: str | None = None  # None in a DM.
    moderator: bool = False
    timezone: str | None = None  # Their own, such as Europe/Paris, where the platform tells us.
    obstacle: str | None = None  # Why the bot cannot post in this channel, and how to mend that.
    table: str | None = None  # The table and step that a button was made for.
    step: int | None = None
    in_place: bool = False


def action(line: str, table: str = "", step: int | None = None, *, in_place: bool = False) -> str:
    """What a button carries. With `in_place`, the answer replaces the button's own (private) message."""
    return f"{table}|{'' if step is None else step}|{'=' if in_place else ''}|{line}"


def pressed(action: str, text: str | None = None, **origin: Any) -> Request:  # noqa: ANN401
    """The request that a button makes, or a form or picker with its text."""
    table, step, in_place, line = action.split("|", 3)
    return Request(
        line=line,
        given={} if text is None else {"text": text},
        table=table or None,
        step=int(step) if step else None,
        in_place=bool(in_place),
        **origin,
    )


class Message(Struct, frozen=True):
    """A DM, an edit of one, or its deletion."""

    person: Person
    id: str
    sent_at: float
    text: str | None  # None: deleted.
    changed_at: float | None = None

    @property
    def at(self) -> float:
        return self.changed_at or self.sent_at

    @property
    def key(self) -> str:
        return f"{self.id} {'deleted' if self.text is None else self.changed_at}"


class Reply(Struct, frozen=True):
    """A private answer, given at once and never stored."""

    screen: Screen
    in_place: bool = False
