"""The screens of scores: the reveal, and the score sheet."""

from collections.abc import Sequence

from bot.paging import weight
from bot.phrases import shown
from bot.screen import Grid, Item, Line, Screen, bold, joined, note
from bot.table.screens import break_footer, seat_name
from bot.wow.rounds import Wow, crossed_out, heading, read_by, total
from games.wow.view import View

_SHEET_COLUMNS = 4
_COLUMN = 7


def reveal(sitting: Wow, view: View) -> Screen:
    """Every word if there is room. If not, as many for each player as fit, with the rest a button away."""
    footer, onward = break_footer(sitting, last=view.last_round)
    buttons = [onward, sitting.button("Score sheet", "status")]
    if sum(not (player.level or player.away) for player in view.players) > 1:
        buttons.append(sitting.button("Appeal a word", "appeal", this_step=True))
    whole = _scores(sitting, view, None)
    for most in (None, 12, 6, 3, 0):
        body = whole if most is None else _scores(sitting, view, most)
        screen = Screen(f"Reveal · {heading(view)}", [*body, footer], [buttons])
        if weight(screen) <= sitting.work.house.courier.traits.room:
            break
    if most is not None:
        buttons.append(sitting.work.behind("Whole reveal", Screen(screen.title, whole)))
    return screen


def totals(sitting: Wow, view: View) -> Line:
    ranking = sorted(view.totals, key=lambda player: -view.totals[player])
    return joined(
        ((bold(seat_name(sitting.seat(player))), f" {total(view, player)}") for player in ranking), " · "
    )


def score_sheet(sitting: Wow, view: View) -> list[Item]:
    """Each round's points and the running total, a few players across so that a phone does not wrap it."""
    players = list(view.totals) if view.sheet else []
    grids: list[Item] = []
    for start in range(0, len(players), _SHEET_COLUMNS):
        group = players[start : start + _SHEET_COLUMNS]
        rows = ["Rd" + "".join(f"{sitting.name(player)[: _COLUMN - 1]:>{_COLUMN}}" for player in group)]
        running = dict.fromkeys(group, 0)
        for number, points in enumerate(view.sheet, 1):
            running = {player: running[player] + points.get(player, 0) for player in group}
            cells = (f"+{points[player]}={running[player]}" if player in points else "-" for player in group)
            rows.append(f"{number:>2}" + "".join(f" {cell:>{_COLUMN - 1}}" for cell in cells))
        grids.append(Grid(tuple(rows)))
    return grids


def _scores(sitting: Wow, view: View, most: int | None) -> list[Item]:
    points = view.sheet[-1]
    body: list[Item] = []
    for player in sorted(view.order, key=lambda player: -view.totals[player]):
        words = _some([(word,) for word in read_by(sitting, view, player)], most)
        name = bold(f"{seat_name(sitting.seat(player))} +{points[player]}")
        body.append((name, f" (total {total(view, player)})", *((": ", *words) if words else ())))
        if crossed := _some(crossed_out(sitting, view, player), most and most // 2):
            body.append(note("crossed out: ", *crossed))
    if passed := [shown(appeal.word, sitting.work.house.lexicon) for appeal in view.appeals if appeal.passed]:
        body.append(note(f"Counted on appeal: {', '.join(passed)}"))
    if view.home:
        body.append(("🏁 ", bold(sitting.name(view.home)), " reached the target first."))
    return body


def _some(items: Sequence[Line], most: int | None) -> Line:
    if most is None or len(items) <= most:
        return joined(items)
    return (*joined(items[:most]), f" and {len(items) - most} more") if most else ()
