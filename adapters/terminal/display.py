"""Prints screens at the live table."""

import re
from collections.abc import Collection, Iterator, Sequence

from msgspec.structs import replace
from prompt_toolkit import print_formatted_text
from prompt_toolkit.application import get_app_session
from prompt_toolkit.formatted_text import FormattedText
from prompt_toolkit.utils import get_cwidth

from adapters.for_platforms import Cards, Line, Screen, beside_picture
from adapters.terminal import cards
from adapters.terminal.render import Row, rows
from adapters.terminal.room import Shown


def worth_showing(batch: Sequence[Shown], *, acting: bool) -> list[Shown]:
    """Chat says many things twice, in the channel and by DM. Here once is enough.

    Someone who has to act is shown their own version, which has their cards and says to type here.
    """
    newest = {(shown.viewer is None, shown.screen.title or id(shown)): shown for shown in batch}
    kept = []
    for (public, title), shown in newest.items():
        if acting and (not public, title) in newest:
            kept += [] if public else [shown]
        elif not shown.copy:
            kept.append(shown)
    return sorted(kept, key=lambda shown: (not _is_remark(shown), batch.index(shown)))


def _is_remark(shown: Shown) -> bool:
    """An answer such as "Done.", which reads best before what it set off."""
    return shown.came_as == "reply" and not shown.screen.title


def without_calls(screen: Screen, labels: Collection[str]) -> Screen:
    """The screen without the text that says to press these buttons."""
    calls = [f"Press {label} " for label in labels]

    def kept(line: Line) -> Line:
        return tuple(s for s in line if not (isinstance(s, str) and any(call in s for call in calls)))

    body = (kept(item) if isinstance(item, tuple) else item for item in screen.body)
    return replace(screen, body=[item for item in body if item != ()])


def show(screen: Screen, now: float) -> None:
    """Cards go under the title, and a board takes the place of its plain text."""
    picture, drawn = screen.picture, []
    if isinstance(picture, Cards):
        drawn = cards.draw(picture, _columns())
        if picture.columns:
            screen = beside_picture(screen)
    text, top = rows(replace(screen, picker=None), now), bool(screen.title)
    _print([[], *_wrapped(text[:top]), *drawn, *_wrapped(text[top:])])


def say(*text: Row) -> None:
    _print(list(_wrapped(text)))


def _columns() -> int:
    return get_app_session().output.get_size().columns


def _wrapped(text: Sequence[Row]) -> Iterator[Row]:
    """Broken between words, where a terminal would break inside them."""
    room = _columns() - 1
    for row in text:
        indent = "  " if row and row[0][1].startswith("  ") else ""
        line: Row = []
        used = 0
        for style, word in ((style, w) for style, part in row for w in re.findall(" +|[^ ]+", part)):
            if word[0] != " " and line and line[-1][1][0:1] == " " and used + get_cwidth(word) > room:
                yield line[:-1]
                line, used = [("", indent)], len(indent)
            line.append((style, word))
            used += get_cwidth(word)
        yield line


def _print(text: Sequence[Row]) -> None:
    print_formatted_text(FormattedText([part for row in text for part in (*row, ("", "\n"))]), end="")
