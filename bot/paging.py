"""Fits screens to a platform's messages, with the rest a button away."""

import re
import textwrap
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from bot.events import action
from bot.screen import Button, Grid, Item, Note, Screen, Span, Time, note

_ESCAPED = re.compile(r"[^A-Za-z0-9 ,]")
_MARKUP = 8
_FOOTER = 40


def weight(screen: Screen) -> int:
    """At least the length of the screen's text once it is escaped and marked up."""
    return _span_weight(screen.title) + _MARKUP + sum(map(_item_weight, screen.body))


def paginate(screen: Screen, room: int, key: str) -> list[Screen]:
    """The pages of a screen that is to be shelved under `key`. The first keeps the screen's buttons."""
    room -= weight(Screen(screen.title)) + _FOOTER
    bodies: list[list[Item]] = [[]]
    used = 0
    for item in _pieces(screen.body, room):
        if used + _item_weight(item) > room:
            bodies.append([])
            used = 0
        bodies[-1].append(item)
        used += _item_weight(item)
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
            return replace(screen, body=body, buttons=[turns, *screen.buttons])
        return Screen(screen.title, body, [turns])

    return [page(number) for number in range(1, len(bodies) + 1)]


def turn_to(label: str, key: str, page: int = 1, *, in_place: bool = False) -> Button:
    return Button(label, action(f"parlor page {key} {page}", in_place=in_place))


def _span_weight(span: Span) -> int:
    if isinstance(span, Time):
        return 40
    text = span if isinstance(span, str) else span.text
    return len(text) + len(_ESCAPED.findall(text)) + (0 if isinstance(span, str) else 4)


def _item_weight(item: Item) -> int:
    if isinstance(item, Grid):
        return _MARKUP + sum(len(row) + 2 for row in item.rows)
    return 4 + sum(map(_span_weight, item.line if isinstance(item, Note) else item))


def _pieces(body: Sequence[Item], room: int) -> Iterator[Item]:
    """The items, with any that would not fit a page cut into some that do."""
    for item in body:
        if _item_weight(item) <= room:
            yield item
        elif isinstance(item, Grid):
            half = len(item.rows) // 2
            yield from _pieces([Grid(item.rows[:half]), Grid(item.rows[half:])], room)
        elif isinstance(item, Note):
            yield from (Note(line) for line in _pieces([item.line], room) if isinstance(line, tuple))
        elif len(item) > 1:
            half = len(item) // 2
            yield from _pieces([item[:half], item[half:]], room)
        else:
            yield from ((text,) for text in textwrap.wrap(str(item[0]), room // 2 - _MARKUP))
