"""The score sheet, in text and as a picture."""

from itertools import accumulate
from math import ceil

from bot.phrases import tidy
from bot.picture import Sheet
from bot.screen import Grid, Item, Line, bold, joined, note
from bot.table.screens import seat_name
from bot.wow.rounds import Wow, ranking, total
from games.wow.view import View

_ACROSS = 3  # So that a phone does not wrap a row.
_CELL = 7
_PICTURED_PLAYERS = 8
_PICTURED_ROUNDS = 4


def totals(sitting: Wow, view: View) -> Line:
    each = ((bold(seat_name(sitting.seat(player))), f" {total(view, player)}") for player in ranking(view))
    return "Totals: ", *joined(each, " · ")


def grids(sitting: Wow, view: View) -> list[Item]:
    """Each round's points and the running total, the leaders first."""
    if not view.sheet:
        return []
    columns = [_column(sitting, view, player) for player in ranking(view)]
    numbers = ["Rd", *(f"{number:>2}" for number in range(1, len(view.sheet) + 1))]
    across = ceil(len(columns) / ceil(len(columns) / _ACROSS))
    groups = (columns[start : start + across] for start in range(0, len(columns), across))
    return [
        *(Grid(tuple(map(" | ".join, zip(numbers, *group, strict=True)))) for group in groups),
        note("Each round's points, then the running total."),
    ]


def picture(sitting: Wow, view: View) -> Sheet | None:
    """The leaders over the last few rounds."""
    if not view.sheet:
        return None
    recent = list(enumerate(view.sheet, 1))[-_PICTURED_ROUNDS:]
    leaders = ranking(view)[:_PICTURED_PLAYERS]
    rows = [
        (sitting.name(player), *(str(points.get(player, "-")) for _, points in recent), total(view, player))
        for player in leaders
    ]
    scores = ", ".join(f"{row[0]} {row[-1]}" for row in rows)
    heading = ("Round", *(str(number) for number, _ in recent), "Total")
    return Sheet(f"Score sheet after round {len(view.sheet)}: {scores}.", (heading, *rows))


def _column(sitting: Wow, view: View, player: str) -> list[str]:
    name = tidy(sitting.name(player)[:_CELL], sitting.lexicon)  # Cutting a name can make a slur of it.
    running = accumulate(points.get(player, 0) for points in view.sheet)
    cells = (
        f"{points[player]:>+3} {so_far:>3}" if player in points else "-"
        for points, so_far in zip(view.sheet, running, strict=True)
    )
    return [text.rjust(_CELL) for text in (name, *cells)]
