"""What only betting shows: the legal moves as buttons, the prompt, and a message whose turns are over."""

from itertools import groupby

from msgspec.structs import replace

from bot.for_games import Button, Item, Screen, bold, note
from bot.hosts.woker import seats
from bot.hosts.woker.seats import Woker
from games.woker import Choices, Happening, Move, Stage, State, View

_BETWEEN_BETS = {Happening.EXCHANGE, Happening.COMMUNITY}


def buttons(open_table: Woker, seen: View, choices: Choices, *, in_place: bool) -> list[Button]:
    bound = {"this_step": True, "in_place": in_place}
    highest = max(seat.bet for seat in seen.seats)
    least, other = ("Raise to", "Raise more…") if highest else ("Bet", "Bet more…")
    offers = {
        Move.CHECK: [open_table.button("Check", "check", "primary", **bound)],
        Move.CALL: [open_table.button(f"Call {choices.call}", "call", "primary", **bound)],
        Move.RAISE: [
            open_table.button(f"{least} {choices.least}", f"raise {choices.least}", "plain", **bound),
            open_table.button(other, "raise", this_step=True),
        ],
        Move.ALL_IN: [open_table.button("All in", "all-in", "danger", **bound)],
        Move.FOLD: [open_table.button("Fold", "fold", "plain", **bound)],
    }
    if choices.most <= highest:  # A call takes all their chips.
        offers[Move.CALL] = [open_table.button(f"Call {choices.call}, all in", "call", "primary", **bound)]
        offers[Move.ALL_IN] = []
    return [button for move in choices.moves for button in offers[move]]


def prompt(open_table: Woker, choices: Choices, *, in_dm: bool) -> list[Item]:
    owed = f" {choices.call} to call." if choices.call else ""
    silence = " Silence folds." if choices.call else ""
    lines: list[Item] = [(bold("Your turn."), owed, *seats.clock(open_table), silence)]
    if in_dm:
        typed = {Move.RAISE: f"{'raise' if choices.call else 'bet'} {choices.least}", Move.ALL_IN: "all in"}
        lines.append(note(f"Press a button, or type: {', '.join(typed.get(m, m) for m in choices.moves)}."))
    return lines


def are_all_by_dm(open_table: Woker) -> bool:
    """Whether everyone in the pot has taken to playing by DM, so that the channel needs no turn's buttons."""
    state = open_table.state
    playing = map(open_table.seat, state.people(state.hand.live))
    return all(seat.played and seat.gets_dms for seat in playing)


def is_news_to_channel(open_table: Woker) -> bool:
    """False for a turn that follows a mere check, if the channel only watches."""
    seen = seats.public(open_table)
    only_checks = seen.news and all(event.what is Happening.CHECK for event in seen.news)
    return not (seen.stage is Stage.BETTING and only_checks and are_all_by_dm(open_table))


def earlier_messages(state: State) -> int:
    """How many betting messages this hand had before the present one."""
    return len({event.what for event in state.hand.log} & _BETWEEN_BETS)


def closed(open_table: Woker, before: State) -> Screen:
    """What a betting message becomes once its turns are over: their last moves, and no buttons."""
    seen, earlier = seats.public(open_table), earlier_messages(before)
    runs = groupby(seen.log, key=lambda event: event.what in _BETWEEN_BETS)
    by_message = [tuple(events) for between, events in runs if not between]
    log = by_message[earlier] if earlier < len(by_message) else ()
    moves = seats.latest(open_table, replace(seen, log=log), most=len(seen.seats) + 2)
    return Screen(f"{seats.heading(seen)} · Betting is closed", moves)
