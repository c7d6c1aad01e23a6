"""Fits screens to a platform's messages, with the rest a button away.

An answer to a command that changes nothing is built again for each page (see Invocation.paged). Any other
long screen, such as a post, is cut into pages once, and those are stored.
"""

import textwrap
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from hashlib import sha256
from string import ascii_letters, digits

from msgspec.structs import replace

from bot.chat.events import action
from bot.chat.screen import (
    MOST_ROWS,
    Button,
    Grid,
    Item,
    Mention,
    Note,
    Screen,
    Span,
    Styled,
    Time,
    note,
    rows_of,
)

ROWS_A_PAGE = 15
_NEVER_ESCAPED = f"{ascii_letters}{digits} ,".encode()
# What markup may add, in characters: to a screen or grid, a line, a style, a time or mention, and a page.
_MARKUP = 8
_LINE = _STYLE = 4
_TIME = _MENTION = 40
_FOOTER = 40
_PREFIX = 16  # How much of a key names its channel or person.


def weight(screen: Screen) -> int:
    """At least the length of the screen's text once it is escaped and marked up."""
    return _items_weight((screen.title,), *screen.body) - _LINE + _MARKUP


@dataclass(frozen=True)
class Page:
    """One page of a long screen."""

    number: int  # From 1.
    count: int
    action_for: Callable[[int], str]  # Gives the action of a button that leads to another page.

    @property
    def rows(self) -> slice:
        """Which rows are on this page, in a list that has ROWS_A_PAGE to a page."""
        return slice((self.number - 1) * ROWS_A_PAGE, self.number * ROWS_A_PAGE)

    def around(self, screen: Screen) -> Screen:
        """Adds the page number, Back and More to a screen that holds only this page's part of the body."""
        if self.count == 1:
            return screen
        buttons = [
            Button(label, self.action_for(target))
            for label, target in (("Back", self.number - 1), ("More", self.number + 1))
            if 1 <= target <= self.count
        ]
        body = [*screen.body, note(f"Page {self.number} of {self.count}")]
        if self.number == 1:
            return replace(screen, body=body, buttons=_with_more(screen, buttons))
        return Screen(screen.title, body, [buttons])


def split(screen: Screen, max_length: int) -> list[tuple[Item, ...]]:
    """The body of each page."""
    max_length -= weight(Screen(screen.title)) + _FOOTER
    return _packed(_pieces(screen.body, max_length), _items_weight, max_length)


def paginate(screen: Screen, max_length: int, key: str) -> list[Screen]:
    """Every page of a screen that cannot be built again, and so is to be stored under `key`."""
    bodies = split(screen, max_length)
    if len(bodies) == 1:
        return [screen]
    # The first page may be in a channel, so its button opens a private copy instead of replacing it.
    return [
        Page(number, len(bodies), partial(_stored, key, in_place=number > 1)).around(
            replace(screen, body=body)
        )
        for number, body in enumerate(bodies, 1)
    ]


def button_to(label: str, key: str) -> Button:
    """A button that privately shows the first of the pages stored under `key`."""
    return Button(label, _stored(key, 1))


def key_prefix(address: str, *, at_table: bool = False) -> str:
    """Starts the key of the pages that are stored for a channel or a person.

    It lets `parlor page` refuse them in any other channel, and lets erasure find a person's. Pages that are
    `at_table` are part of a game, which outsiders may see.
    """
    return sha256(address.encode()).hexdigest()[:_PREFIX] + ("t" if at_table else "")


def is_at_table(key: str) -> bool:
    return key[_PREFIX:].startswith("t")


def may_show_in(key: str, channel: str) -> bool:
    """A key that was stored by 0.2.0 has no prefix, and so names no channel."""
    return len(key) == _PREFIX or key.startswith(key_prefix(channel))


def _stored(key: str, page: int, *, in_place: bool = False) -> str:
    return action(f"parlor page {key} {page}", in_place=in_place)


def _with_more(screen: Screen, more: Sequence[Button]) -> list[Sequence[Button]]:
    """Gives More a row of its own, or if none is free, the first place. A button left with no room goes."""
    rows = MOST_ROWS - bool(screen.picker)
    if len(screen.buttons) < rows:
        return [more, *screen.buttons]
    return rows_of([*more, *(button for row in screen.buttons for button in row)])[:rows]


def _items_weight(*items: Item) -> int:
    text, markup = "", 0
    for item in items:
        if not isinstance(item, tuple):
            if isinstance(item, Grid):
                markup += _MARKUP + sum(len(row) + 2 for row in item.rows)
                continue
            item = item.line
        markup += _LINE
        for span in item:
            if isinstance(span, str):
                text += span
            elif isinstance(span, Styled):
                text += span.text
                markup += _STYLE
            elif isinstance(span, Time):
                markup += _TIME
            else:
                text += span.text
                markup += _MENTION
    return markup + len(text) + len(text.encode("ascii", "replace").translate(None, _NEVER_ESCAPED))


def _pieces(body: Sequence[Item], max_length: int) -> Iterator[Item]:
    """The items, with any that would not fit a page cut into some that do."""
    for item in body:
        if _items_weight(item) <= max_length:
            yield item
        elif isinstance(item, Grid):
            width = max_length - _MARKUP - 2
            rows = [part for row in item.rows for part in _cut(row, width)]
            yield from map(Grid, _packed(rows, lambda row: len(row) + 2, max_length - _MARKUP))
        else:
            line = item.line if isinstance(item, Note) else item
            spans = [part for span in line for part in _cut_span(span, max_length // 4)]
            lines = _packed(spans, lambda span: _items_weight((span,)) - _LINE, max_length - _LINE)
            yield from map(Note, lines) if isinstance(item, Note) else lines


def _packed[T](things: Iterable[T], weigh: Callable[[T], int], max_length: int) -> list[tuple[T, ...]]:
    """Groups the things in order, with as many in each group as fit."""
    groups: list[list[T]] = [[]]
    used = 0
    for thing in things:
        if groups[-1] and used + weigh(thing) > max_length:
            groups.append([])
            used = 0
        groups[-1].append(thing)
        used += weigh(thing)
    return [tuple(group) for group in groups]


def _cut_span(span: Span, width: int) -> Sequence[Span]:
    if isinstance(span, Time | Mention):
        return [span]
    if isinstance(span, str):
        return _cut(span, width)
    return [replace(span, text=part) for part in _cut(span.text, width)]


def _cut(text: str, width: int) -> list[str]:
    """Cuts the text into parts that add up to it, between words where possible."""
    return textwrap.wrap(text, width, drop_whitespace=False, break_on_hyphens=False) or [text]
