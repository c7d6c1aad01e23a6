"""The game so far: the open round and one's own list, or the score sheet."""

from bot.for_games import Item, Line, Screen, bold, break_footer, joined, sheet
from bot.hosts.wow import receipts, rounds
from bot.hosts.wow.rounds import Wow
from games.wow.view import View


def at_a_glance(open_table: Wow, view: View) -> Screen:
    return Screen(f"WOW · {rounds.heading(view)}", [_totals(open_table, view)])


def in_full(open_table: Wow, view: View, viewer: str) -> Screen:
    columns = [
        (open_table.name(player), [points.get(player) for points in view.sheet])
        for player in rounds.ranking(view)
    ]
    totals = _totals(open_table, view)
    if view.revealed:
        grids, picture = sheet.shown(columns)
        if open_table.table.over:
            rematch = open_table.button("Rematch", "rematch", "primary")
            return Screen("Score sheet", [totals, *grids], [[rematch]], picture=picture)
        footer, onward = break_footer(open_table, last=view.last_round)
        title = f"Score sheet · {rounds.round_name(view)}"
        return Screen(title, [totals, *grids, footer], [onward] if onward else [], picture=picture)
    scores = [totals, *sheet.grids(columns)]
    if open_table.table.over:
        return Screen("Score sheet", scores, [[open_table.button("Rematch", "rematch", "primary")]])
    body: list[Item] = [rounds.rule(view, open_table.lexicon.language), ("Time is up ", open_table.ends, ".")]
    if view.own:
        body += receipts.judged(view.own, open_table.lexicon, view.options.seconds)
        buttons = receipts.list_buttons(open_table, view.own, by_form=True)
    elif open_table.table.seat(viewer) in open_table.table.people:
        body.append(("You are in from the next round.",))
        buttons = []
    else:
        buttons = [[open_table.button("Join", "join", "primary")]]
    return Screen(rounds.heading(view), [*body, *scores], buttons)


def _totals(open_table: Wow, view: View) -> Line:
    each = (
        (bold(open_table.marked_name(player)), f" {rounds.total(view, player)}")
        for player in rounds.ranking(view)
    )
    return "Totals: ", *joined(each, " · ")
