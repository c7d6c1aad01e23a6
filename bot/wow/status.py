"""The game so far: the open round and one's own list, or the score sheet."""

from bot.screen import Screen
from bot.table.screens import break_footer
from bot.wow import receipts, rounds, sheet
from bot.wow.rounds import Wow
from games.wow.view import View


def at_a_glance(sitting: Wow, view: View) -> Screen:
    return Screen(f"WOW · {rounds.heading(view)}", [sheet.totals(sitting, view)])


def in_full(sitting: Wow, view: View) -> Screen:
    scores = [sheet.totals(sitting, view), *sheet.grids(sitting, view)]
    picture = sheet.picture(sitting, view)
    if sitting.table.over:
        return Screen(
            "Score sheet", scores, [[sitting.button("Rematch", "rematch", "primary")]], picture=picture
        )
    if view.revealed:
        footer, onward = break_footer(sitting, last=view.last_round)
        return Screen(
            f"Score sheet · {rounds.round_name(view)}", [*scores, footer], [[onward]], picture=picture
        )
    body = [rounds.rule(view), ("Time is up ", sitting.ends, ".")]
    if view.own is None:
        seat = next((player for player in view.players if player.id == view.viewer), None)
        seated = seat is not None and not seat.away
        waiting = [("You are in from the next round.",)] if seated else []
        join = [] if seated else [[sitting.button("Join", "join", "primary")]]
        return Screen(rounds.heading(view), [*body, *waiting, *scores], join)
    return Screen(
        rounds.heading(view),
        [*body, *receipts.own_list(sitting, view, view.own), *(scores if view.sheet else ())],
        receipts.list_buttons(sitting, view.own, by_form=True),
    )
