"""The game so far: the open round and one's own list, or the score sheet."""

from bot.screen import Item, Line, Screen, bold, joined
from bot.table import sheet
from bot.table.screens import break_footer, seat_name
from bot.wow import receipts, rounds
from bot.wow.rounds import Wow
from games.wow.view import View


def at_a_glance(sitting: Wow, view: View) -> Screen:
    return Screen(f"WOW · {rounds.heading(view)}", [_totals(sitting, view)])


def in_full(sitting: Wow, view: View, viewer: str) -> Screen:
    columns = [
        (sitting.name(player), [points.get(player) for points in view.sheet])
        for player in rounds.ranking(view)
    ]
    scores: list[Item] = [_totals(sitting, view), *sheet.grids(columns)]
    if sitting.table.over:
        rematch = sitting.button("Rematch", "rematch", "primary")
        return Screen("Score sheet", scores, [[rematch]], picture=sheet.picture(columns))
    if view.revealed:
        footer, onward = break_footer(sitting, last=view.last_round)
        title = f"Score sheet · {rounds.round_name(view)}"
        return Screen(title, [*scores, footer], [[onward]], picture=sheet.picture(columns))
    body: list[Item] = [rounds.rule(view), ("Time is up ", sitting.ends, ".")]
    if view.own:
        body += receipts.judged(sitting, view.own)
        buttons = receipts.list_buttons(sitting, view.own, by_form=True)
    elif sitting.table.seat(viewer) in sitting.table.people:
        body.append(("You are in from the next round.",))
        buttons = []
    else:
        buttons = [[sitting.button("Join", "join", "primary")]]
    return Screen(rounds.heading(view), [*body, *scores], buttons)


def _totals(sitting: Wow, view: View) -> Line:
    each = (
        (bold(seat_name(sitting.seat(player))), f" {rounds.total(view, player)}")
        for player in rounds.ranking(view)
    )
    return "Totals: ", *joined(each, " · ")
