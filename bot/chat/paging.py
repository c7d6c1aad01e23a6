"""Fits screens to a platform's messages, with the rest a button away."""

import textwrap
from collections.abc import Callable, Iterable, Iterator, Sequence
from string import ascii_letters, digits
from typing import TypeVar

from msgspec.structs import replace

from bot.chat.events import action
from bot.chat.screen import MOST_ROWS, Button, Grid, Item, Line, Note, Screen, Span, Time, note, rows_of

T = TypeVar("T")

_NEVER_ESCAPED = f"{ascii_letters}{digits} ,".encode()
_MARKUP = 8
_LINE = _STYLE = 4
_TIME = 40
_FOOTER = 40


def weight(screen: Screen) -> int:
    """At least the length of the screen's text once it is escaped and marked up."""
    return _line_weight((screen.title,)) + _MARKUP + sum(map(_item_weight, screen.body))


def paginate(screen: Screen, max_length: int, key: str) -> list[Screen]:
    """The pages of a screen that is to be shelved under `key`. The first keeps the screen's buttons."""
    max_length -= weight(Screen(screen.title)) + _FOOTER
    bodies = _packed(_pieces(screen.body, max_length), _item_weight, max_length)
    if len(bodies) == 1:
        return [screen]

    def page(number: int) -> Screen:
        # The first page may be in a channel, so it opens a private copy instead of turning itself.
        turns = [
            turn_to(label, key, target, in_place=number > 1)
            for label, target in (("Back", number - 1), ("More", number + 1))
            if 1 <= target <= len(bodies)
        ]
        body = [*bodies[number - 1], note(f"Page {number} of {len(bodies)}")]
        if number == 1:
            return replace(screen, body=body, buttons=_with_more(screen, turns))
        return Screen(screen.title, body, [turns])

    return [page(number) for number in range(1, len(bodies) + 1)]


def turn_to(label: str, key: str, page: int = 1, *, in_place: bool = False) -> Button:
    return Button(label, action(f"parlor page {key} {page}", in_place=in_place))


def _with_more(screen: Screen, more: Sequence[Button]) -> list[Sequence[Button]]:
    """More has a row of its own, unless the rows are all taken. If every place is, the last button goes."""
    rows = MOST_ROWS - bool(screen.picker)
    if len(screen.buttons) < rows:
        return [more, *screen.buttons]
    return rows_of([*more, *(button for row in screen.buttons for button in row)])[:rows]


def _line_weight(line: Line) -> int:
    text, markup = "", 0
    for span in line:
        if isinstance(span, str):
            text += span
        elif isinstance(span, Time):
            markup += _TIME
        else:
            text, markup = text + span.text, markup + _STYLE
    return markup + len(text) + len(text.encode("ascii", "replace").translate(None, _NEVER_ESCAPED))


def _item_weight(item: Item) -> int:
    if isinstance(item, Grid):
        return _MARKUP + sum(len(row) + 2 for row in item.rows)
    return _LINE + _line_weight(item.line if isinstance(item, Note) else item)


def _pieces(body: Sequence[Item], max_length: int) -> Iterator[Item]:
    """The items, with any that would not fit a page cut into some that do."""
    for item in body:
        if _item_weight(item) <= max_length:
            yield item
        elif isinstance(item, Grid):
            width = max_length - _MARKUP - 2
            rows = [part for row in item.rows for part in _cut(row, width)]
            yield from map(Grid, _packed(rows, lambda row: len(row) + 2, max_length - _MARKUP))
        else:
            line = item.line if isinstance(item, Note) else item
            spans = [part for span in line for part in _cut_span(span, max_length // 4)]
            lines = _packed(spans, lambda span: _line_weight((span,)), max_length - _LINE)
            yield from map(Note, lines) if isinstance(item, Note) else lines


def _packed(things: Iterable[T], weigh: Callable[[T], int], max_length: int) -> list[tuple[T, ...]]:
    """In order, as many to a group as fit."""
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
    if isinstance(span, Time):
        return [span]
    if isinstance(span, str):
        return _cut(span, width)
    return [replace(span, text=part) for part in _cut(span.text, width)]


def _cut(text: str, width: int) -> list[str]:
    """Between words where it can be. The parts add up to the text."""
    return textwrap.wrap(text, width, drop_whitespace=False, break_on_hyphens=False) or [text]
