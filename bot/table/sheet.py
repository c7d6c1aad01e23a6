"""A score sheet: each round's points and the running total."""

from collections.abc import Sequence
from itertools import accumulate
from math import ceil

from msgspec.structs import replace

from bot.chat import labels
from bot.chat.picture import Sheet
from bot.chat.screen import Grid, Item, note

Column = tuple[str, Sequence[int | None]]  # A label, and the points of each round. None: not scored.

_PHONE_COLUMNS = 27
_MOST_ROUNDS_ACROSS = 10
_MOST_PLAYERS_ACROSS = 3
_HEADING_COLUMNS = 7
_LONGEST_ALT = 1000


def grids(columns: Sequence[Column]) -> list[Item]:
    """The sheet as text, in as many grids as it takes for a phone not to wrap a row."""
    if not any(points for _, points in columns):
        return []
    cells = [_cells(points) for _, points in columns]
    width = max(len(cell) for column in cells for cell in column)
    heads = labels.shortened([name for name, _ in columns], width)
    texts = [
        [" " * (width - labels.columns(head)) + head, *(cell.rjust(width) for cell in column)]
        for head, column in zip(heads, cells, strict=True)
    ]
    most = max(1, (_PHONE_COLUMNS - 2) // (width + 3))
    across = ceil(len(texts) / ceil(len(texts) / most))
    found: list[Item] = []
    for start in range(0, len(texts), across):
        rows = zip(*texts[start : start + across], strict=True)
        lines = (f"{n or '#':>2}" + "".join(f" | {cell}" for cell in row) for n, row in enumerate(rows))
        found.append(Grid(tuple(lines)))
    return [*found, note("In each column: the points scored, then the running total.")]


def shown(columns: Sequence[Column]) -> tuple[list[Item], Sheet | None]:
    """The sheet as a picture, with the text that stands in for it. One too big to draw is text alone."""
    text = grids(columns)
    each = (f"{name}: {', '.join(map(_points, points))}, total {_total(points)}." for name, points in columns)
    alt = f"Score sheet, round by round. {' '.join(each)}"
    rows = _drawn(columns) if text and len(alt) <= _LONGEST_ALT else None
    if rows is None:
        return text, None
    stand_ins: list[Item] = [replace(item, in_picture=True) for item in text if isinstance(item, Grid)]
    return stand_ins, Sheet(alt, tuple(rows))


def _drawn(columns: Sequence[Column]) -> list[tuple[str, ...]] | None:
    """A column for each of a few players, with running totals, or else a row for each of many."""
    numbers = [str(number) for number in range(1, len(columns[0][1]) + 1)]
    if len(columns) <= _MOST_PLAYERS_ACROSS:
        names = labels.shortened([name for name, _ in columns], _HEADING_COLUMNS)
        cells = ([" = ".join(cell.split()) for cell in _cells(points)] for _, points in columns)
        # The last column is drawn in gold, which no one player's should be.
        return [("Round", *names, ""), *((*row, "") for row in zip(numbers, *cells, strict=True))]
    if len(numbers) > _MOST_ROUNDS_ACROSS:
        return None
    return [
        ("", *numbers, "Total"),
        *((name, *map(_points, points), _total(points)) for name, points in columns),
    ]


def _points(points: int | None) -> str:
    return "-" if points is None else str(points)


def _total(points: Sequence[int | None]) -> str:
    return str(sum(filter(None, points)))


def _cells(points: Sequence[int | None]) -> list[str]:
    totals = accumulate(each or 0 for each in points)
    return [
        f"{'-':>7}" if each is None else f"{each:>+3} {total:>3}"
        for each, total in zip(points, totals, strict=True)
    ]
