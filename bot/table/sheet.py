"""A score sheet: each round's points and the running total."""

from collections.abc import Sequence
from itertools import accumulate

from bot.picture import Sheet
from bot.screen import Grid

Column = tuple[str, Sequence[int | None]]  # A name, and the points of each round. None: not scored.

_PHONE_COLUMNS = 32
_NARROWEST = 6


def grids(columns: Sequence[Column]) -> list[Grid]:
    """A few players across in each, so that a phone does not wrap it."""
    if not any(points for _, points in columns):
        return []
    texts = [(name, _cells(points)) for name, points in columns]
    width = max(_NARROWEST, *(len(cell) for _, cells in texts for cell in cells))
    across = max(1, (_PHONE_COLUMNS - 2) // (width + 1))
    found = []
    for start in range(0, len(texts), across):
        rows = zip(*([name[:width], *cells] for name, cells in texts[start : start + across]), strict=True)
        lines = (
            f"{n or '#':>2}" + "".join(f" {cell:>{width}}" for cell in row) for n, row in enumerate(rows)
        )
        found.append(Grid(tuple(lines)))
    return found


def picture(columns: Sequence[Column]) -> Sheet | None:
    if not any(points for _, points in columns):
        return None
    totals = [sum(filter(None, points)) for _, points in columns]
    rounds = zip(*(points for _, points in columns), strict=True)
    rows = (
        ("#", *(name for name, _ in columns)),
        *((str(n), *("-" if p is None else str(p) for p in row)) for n, row in enumerate(rounds, 1)),
        ("Total", *map(str, totals)),
    )
    sums = ", ".join(f"{name} {total}" for (name, _), total in zip(columns, totals, strict=True))
    return Sheet(f"Score sheet. Totals: {sums}.", rows)


def _cells(points: Sequence[int | None]) -> list[str]:
    totals = accumulate(each or 0 for each in points)
    return ["-" if each is None else f"{each:+}={total}" for each, total in zip(points, totals, strict=True)]
