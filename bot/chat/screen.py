"""Screens, as every platform shows them.

Every string in a screen is plain text, which each adapter escapes. Emphasis comes only from the kinds
of span, so no name or typed word can turn into markup, a link or a ping.
"""

from collections.abc import Callable, Iterable, Sequence
from typing import Literal

from msgspec import Struct, structs

from bot.chat.picture import Picture

MOST_ROWS = MOST_IN_A_ROW = 5  # Of buttons.


class Styled(Struct, frozen=True, tag=True):
    text: str
    style: Literal["bold", "struck", "code"]


class Time(Struct, frozen=True, tag=True):
    """A moment, worded as "in 40 seconds" or "at 15:04:05"."""

    at: float
    from_sending: bool = False  # `at` counts from when the post goes out. Adapters never see this.


class Mention(Struct, frozen=True, tag=True):
    """A person or a server's role, whom a new post notifies. Only a screen's first mention does that."""

    id: str
    text: str  # Their label, shown where the platform has no mention of its own.


Span = str | Styled | Time | Mention
Line = tuple[Span, ...]


class Note(Struct, frozen=True, tag=True):
    """A line of small print."""

    line: Line


class Grid(Struct, frozen=True, tag=True, omit_defaults=True):
    """Rows in a fixed-width font. A phone shows about 27 columns."""

    rows: tuple[str, ...]
    in_picture: bool = False  # The screen's picture shows the same, so a message that has it leaves this out.


Item = Line | Note | Grid
Tone = Literal["plain", "primary", "danger"]


class Button(Struct, frozen=True, omit_defaults=True):
    label: str
    action: str  # At most 100 characters, which come back in a Request.
    tone: Tone = "plain"
    url: str | None = None  # Made by `link`: the button opens this page, and the core hears nothing of it.


class Picker(Struct, frozen=True):
    """A menu. What is picked comes back as the request's text: the values, joined by spaces."""

    prompt: str
    action: str
    options: tuple[tuple[str, str], ...]  # Value and label, 25 at most.
    most: int = 1


class File(Struct, frozen=True):
    """A text file to download."""

    name: str
    text: str


class Screen(Struct, frozen=True, omit_defaults=True):
    title: str = ""
    body: Sequence[Item] = ()
    buttons: Sequence[Sequence[Button]] = ()  # Up to 5 rows of 5. A picker takes one of the rows.
    picker: Picker | None = None
    picture: Picture | None = None
    pictured: int = 0  # How many of the body's first items the picture shows too.
    file: File | None = None  # Only for a reply or a DM.

    @property
    def is_empty(self) -> bool:
        return not (self.title or self.body or self.buttons or self.picker or self.file)


class Form(Struct, frozen=True):
    """One text box. What is typed comes back as the request's text."""

    title: str
    label: str
    action: str
    value: str = ""
    body: Sequence[Item] = ()  # Shown above the box, such as the cards and the deadline.


def bold(text: str) -> Styled:
    return Styled(text, "bold")


def struck(text: str) -> Styled:
    return Styled(text, "struck")


def code(text: str) -> Styled:
    return Styled(text, "code")


def link(label: str, url: str) -> Button:
    return Button(label, "", url=url)


def note(*line: Span) -> Note:
    return Note(line)


def notice(*line: Span, buttons: Sequence[Button] = ()) -> Screen:
    """A screen of one line."""
    return Screen(body=[line], buttons=[buttons] if buttons else ())


def joined(lines: Iterable[Line], between: str = ", ") -> Line:
    return tuple(span for line in lines for span in (between, *line))[1:]


def rows_of(buttons: Sequence[Button], width: int = MOST_IN_A_ROW) -> list[Sequence[Button]]:
    return [buttons[start : start + width] for start in range(0, len(buttons), width)]


def beside_picture(screen: Screen) -> Screen:
    """The screen as it is sent together with its picture."""
    body = [
        item for item in screen.body[screen.pictured :] if not (isinstance(item, Grid) and item.in_picture)
    ]
    return structs.replace(screen, body=body, pictured=0)


def mentioned(screen: Screen) -> Mention | None:
    """The one person or role that the screen may notify."""
    lines = (_line_of(item) for item in screen.body)
    return next((span for line in lines for span in line if isinstance(span, Mention)), None)


def mentioning_only(screen: Screen, kept: Mention | None) -> Screen:
    """Turns every other mention into plain text."""
    return _with_spans(screen, Mention, lambda span: span if span == kept else f"@{span.text}")


def starting_at[Shown: (Screen, Form)](screen: Shown, now: float) -> Shown:
    """Turns each Time that counts from the screen's sending into a fixed moment."""
    return _with_spans(screen, Time, lambda time: Time(now + time.at) if time.from_sending else time)


def is_fixed(screen: Screen) -> bool:
    """Whether the screen mentions nobody, and has no Time that counts from its sending."""
    for item in screen.body:
        for span in item if isinstance(item, tuple) else _line_of(item):
            if type(span) is Mention or (type(span) is Time and span.from_sending):
                return False
    return True


def _with_spans[Shown: (Screen, Form), Kind](
    screen: Shown, kind: type[Kind], change: Callable[[Kind], Span]
) -> Shown:
    """The screen with each span of that kind changed."""

    def changed(item: Item) -> Item:
        if kind not in map(type, line := _line_of(item)):
            return item
        line = tuple(change(span) if isinstance(span, kind) else span for span in line)
        return Note(line) if isinstance(item, Note) else line

    return structs.replace(screen, body=[*map(changed, screen.body)])


def _line_of(item: Item) -> Line:
    return item if isinstance(item, tuple) else item.line if isinstance(item, Note) else ()
