"""Keeps each player's DM up to date, in few messages and few edits.

A hand has one DM, which is edited as play goes on and ends as the showdown. A new message, which makes a
sound, takes its place only when a player who is not already looking has something new to do. Slack allows
about 50 edits a minute, so a mere check is shown at once only to the seat that made it and the seat that is
next. The others read it with the next change.

If a player's own words have pushed the hand's DM out of view, the showdown comes as a new and silent message,
unless the hand has had its share of those: two, or three with betting.
"""

from bot.for_games import Screen, Seat
from bot.hosts.woker import hands, seats, showdown, steps
from bot.hosts.woker.seats import Woker
from games.woker import Happening, Stage, State, View, view

_ANSWERS_TO_A_BET = (Happening.CALL, Happening.RAISE, Happening.ALL_IN)
_UNREMARKABLE = (Happening.CHECK, Happening.EXCHANGE)
_OUT_OF_VIEW = 3  # So many DMs push the message above them off a phone's screen.


def slot(state: State) -> str:
    return f"hand {state.hand.number}"


def look(open_table: Woker, player: str, *, in_dm: bool) -> Screen:
    if open_table.state.is_settled:
        return showdown.private(open_table, player, in_dm=in_dm)
    return steps.private(open_table, player, in_dm=in_dm)


def show_step(open_table: Woker) -> None:
    """Tells each player of the step that has just opened, if it concerns them."""
    state = open_table.state
    for player in state.everyone:
        if not open_table.seat(player).gets_dms:
            continue
        seen = view(state, player)
        seat = seen.seats[hands.own(seen).seat]
        if seat.awaited or _has_moved(seen) or not _is_unremarkable(seen):
            is_dealt = seat.live and any(event.what is Happening.ANTE for event in seen.news)
            renews = seat.awaited and _needs_calling(seen, timed_out=state.hand.timed_out)
            reader = open_table.seat(player)
            reader.new_dms = 1 if is_dealt else reader.new_dms + renews
            open_table.tell(
                player,
                look(open_table, player, in_dm=True),
                slot=slot(state),
                # If edits are scarce, a post that opens a step goes as a new message and is not held back.
                opens=state.step if seat.awaited else None,
                renews=renews or _would_miss_showdown(state, reader),
                silent=not (seat.awaited or is_dealt),
                low_priority=not (seat.awaited or is_dealt or state.is_settled),
            )


def show_move(open_table: Woker, before: State) -> None:
    """Shows a seat's exchange to its players, and a player's words to their partner."""
    state = open_table.state
    for number, (old, new) in enumerate(zip(before.hand.holdings, state.hand.holdings, strict=True)):
        for player in state.people([number]) if old != new else ():
            has_receipt = state.hand.lists.get(player) != before.hand.lists.get(player)
            if open_table.seat(player).gets_dms and not has_receipt:
                screen = steps.private(open_table, player, in_dm=True)
                open_table.tell(player, screen, slot=slot(state), low_priority=True)


def close_turn(open_table: Woker) -> None:
    """Takes the buttons off the DMs of those whose time is up, since a new message may follow."""
    state = open_table.state
    screen = Screen(steps.title(seats.public(open_table)), [("Your time ran out.",)])
    for player in open_table.phase.players:
        if open_table.seat(player).gets_dms:
            open_table.tell(player, screen, slot=slot(state), low_priority=True)


def _would_miss_showdown(state: State, reader: Seat) -> bool:
    share = 3 if state.options.betting else 2
    return state.is_settled and reader.typed_before >= _OUT_OF_VIEW and reader.new_dms < share


def _has_moved(seen: View) -> bool:
    """Whether the viewer's seat made a move that led to this step."""
    return any(event.seat == hands.own(seen).seat and event.what is not Happening.UP for event in seen.news)


def _is_unremarkable(seen: View) -> bool:
    return seen.stage is Stage.BETTING and all(event.what in _UNREMARKABLE for event in seen.news)


def _needs_calling(seen: View, *, timed_out: bool) -> bool:
    """Whether the viewer's turn gets a new message. In Stud with betting, three at most in a hand do."""
    own = hands.own(seen)
    if _has_moved(seen) and not timed_out:
        return False
    if own.may_bet is None or any(event.what is Happening.COMMUNITY for event in seen.news):
        return True
    # Silence would fold this hand, for the first time.
    answered = any(event.seat == own.seat and event.what in _ANSWERS_TO_A_BET for event in seen.log)
    return bool(own.may_bet.call) and not answered
