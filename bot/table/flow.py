"""The course of any game: each step's clock, silence, pauses and outages."""

from typing import Any, TypeVar

from bot.phrases import listed
from bot.screen import Time, bold, notice
from bot.table import screens
from bot.table.ending import finish
from bot.table.model import Seat
from bot.table.sitting import STRAGGLER_SECONDS, Sitting
from games.common import Kind

S = TypeVar("S")

AFTER_OUTAGE_SECONDS = 30


async def play(sitting: Sitting[S], state: S) -> None:
    """Takes the game's next state, and begins its step if that is a new one."""
    before = None if sitting.table.in_lobby else sitting.state
    sitting.state = state
    table, phase, now = sitting.table, sitting.phase, sitting.work.now
    table.touched = now
    if phase.step == table.step:
        return
    if before is not None and sitting.game.opening_slot(before) != sitting.game.opening_slot(state):
        sitting.close_opening(before)
    table.step, table.began_at, table.deadline, table.closes_at = phase.step, now, None, None
    for seat in table.seats:
        seat.done, seat.messages = False, []
    if phase.kind is Kind.BREAK and not table.solo:
        _note_longest_words(sitting)
    silenced = _count_silence(sitting) if phase.kind in (Kind.BREAK, Kind.OVER) and not table.solo else []
    if silenced and all(seat.resting for seat in table.people):
        await finish(sitting, f"Everyone has been silent for two {sitting.game.unit}s.")
    elif phase.kind is Kind.OVER:
        await finish(sitting)
    else:
        _open(sitting)
        await _sit_out(sitting, silenced)


def start_clock(sitting: Sitting[Any]) -> None:
    if (seconds := sitting.phase.seconds) is not None:
        sitting.table.deadline = sitting.work.now + seconds
    sitting.game.opened(sitting)


async def tick(sitting: Sitting[Any]) -> bool:
    """Does what has fallen due. True for a finished table that need be kept no longer."""
    table, due = sitting.table, sitting.due
    if due is None or due > sitting.work.now:
        return False
    if table.over:
        return True
    if table.in_lobby:
        await finish(sitting, "Nothing happened for 5 minutes." if table.host else "Nobody joined.")
    elif table.paused_at is not None:
        await finish(sitting, "The pause lasted 30 minutes.")
    else:
        await _time_up(sitting)
    return False


def awaited(sitting: Sitting[Any]) -> list[Seat]:
    """Those who have yet to move, or to press Done."""
    writers = sitting.phase.players
    return [seat for seat in sitting.table.people if seat.id in writers and not (seat.done or seat.resting)]


async def close_if_all_done(sitting: Sitting[Any]) -> None:
    if sitting.table.over or sitting.phase.kind is not Kind.WRITING or awaited(sitting):
        return
    if sitting.work.house.courier.traits.in_order:
        await _time_up(sitting)
    elif sitting.table.closes_at is None:
        # The last Done may have overtaken its player's last DM.
        sitting.table.closes_at = sitting.work.now + STRAGGLER_SECONDS


async def stir(sitting: Sitting[Any], seat: Seat) -> None:
    """They have shown that they are there."""
    was_resting, seat.silent = seat.resting, 0
    phase = sitting.phase
    dealt_in = was_resting or phase.kind is Kind.TURN or seat.id in phase.players
    seat.active |= dealt_in and phase.kind is not Kind.BREAK
    if was_resting:
        await play(sitting, await sitting.group_game.reseat(sitting, seat))


def pass_host_on(sitting: Sitting[Any]) -> None:
    """To the next person round the table, if the host has left or been sat out."""
    table = sitting.table
    host = sitting.seat(table.host)
    if not (host.away or host.resting):
        return
    after = table.seats.index(host)
    heirs = [seat for seat in (*table.seats[after:], *table.seats[:after]) if seat in table.people]
    if heir := next((seat for seat in heirs if not seat.resting), None):
        table.host = heir.id
        if not table.in_lobby:
            sitting.announce(notice(bold(heir.name), " is the host now."))


def give_time_back(sitting: Sitting[Any]) -> None:
    table, now = sitting.table, sitting.work.now
    if table.over or table.deadline is None or table.paused_at is not None or table.closes_at is not None:
        return
    if sitting.phase.kind is Kind.BREAK:
        table.deadline = max(table.deadline, now + (sitting.phase.seconds or 0))
        sitting.announce(notice("I was away for a moment. Play goes on ", Time(table.deadline), "."))
        return
    table.deadline = max(table.deadline, now + AFTER_OUTAGE_SECONDS)
    sitting.tell_all(screens.back_from_outage(sitting))


def _open(sitting: Sitting[Any]) -> None:
    table, phase = sitting.table, sitting.phase
    if phase.kind is Kind.BREAK and table.pausing:
        table.pausing, table.paused_at = False, sitting.work.now
    if opening := sitting.game.opening(sitting):
        sitting.announce(opening, slot=sitting.game.opening_slot(sitting.state), opens=phase.step)
    else:
        start_clock(sitting)
    if sitting.work.house.courier.traits.threads and not table.solo and phase.kind is Kind.BREAK:
        sitting.show_card(screens.card(sitting))


async def _time_up(sitting: Sitting[Any]) -> None:
    if sitting.phase.kind is not Kind.BREAK:
        for seat in awaited(sitting):
            seat.overdue = True
    state = await sitting.game.time_up(sitting)
    if sitting.game.phase(state).step == sitting.table.step:  # Its deadline would fire again without end.
        raise RuntimeError(f"The time is up, but {sitting.game.title} has not gone on to another step.")
    await play(sitting, state)


async def _sit_out(sitting: Sitting[Any], silenced: list[Seat]) -> None:
    for seat in silenced:
        await play(sitting, await sitting.group_game.reseat(sitting, seat))
        sitting.tell(seat.id, screens.sat_out(sitting))
    if silenced:
        sitting.announce(notice(f"Sitting out until they write again: {listed(s.name for s in silenced)}."))
        pass_host_on(sitting)


def _note_longest_words(sitting: Sitting[Any]) -> None:
    """They are shown in stats and records, so a rude word or one voted in on appeal is passed over."""
    lexicon = sitting.lexicon
    for player, word in sitting.group_game.scored_words(sitting.state):
        seat = sitting.seat(player)
        if len(word) > len(seat.longest_word) and word in lexicon and not lexicon.is_offensive(word):
            seat.longest_word = word


def _count_silence(sitting: Sitting[Any]) -> list[Seat]:
    """Ends a round for each person, and returns those whom it sits out."""
    silenced: list[Seat] = []
    for seat in sitting.table.people:
        if seat.active:
            seat.played += 1
        elif seat.overdue:
            seat.silent += 1
            silenced += [seat] if seat.resting else []
    for seat in sitting.table.seats:
        seat.active = seat.overdue = False
    return silenced
