"""The course of any game: each step's clock, silence, pauses and outages."""

from typing import Any, TypeVar

from bot.chat.phrases import listed
from bot.chat.screen import Time, bold, notice
from bot.core.open_table import STRAGGLER_SECONDS, OpenTable
from bot.storage.table_model import Seat
from bot.table import screens
from bot.table.ending import finish
from games.common import Kind

S = TypeVar("S")

AFTER_OUTAGE_SECONDS = 30


async def play(open_table: OpenTable[S], state: S) -> None:
    """Takes the game's next state, and begins its step if that is a new one."""
    before = None if open_table.table.in_lobby else open_table.state
    open_table.state = state
    table, phase, now = open_table.table, open_table.phase, open_table.job.now
    table.touched = now
    if phase.step == table.step:
        if before is not None:
            open_table.game.changed(open_table, before)
        return
    if before is not None and open_table.game.opening_slot(before) != open_table.game.opening_slot(state):
        open_table.close_opening(before)
    table.step, table.began_at, table.deadline, table.closes_at = phase.step, now, None, None
    for seat in table.seats:
        seat.done, seat.messages = False, []
    if phase.kind is Kind.BREAK and not table.solo:
        _note_longest_words(open_table)
    silenced = _count_silence(open_table) if phase.kind in (Kind.BREAK, Kind.OVER) and not table.solo else []
    if silenced and all(seat.resting for seat in table.people):
        await finish(open_table, f"Everyone has been silent for two {open_table.game.unit}s.")
    elif phase.kind is Kind.OVER:
        await finish(open_table)
    else:
        _open(open_table)
        await _sit_out(open_table, silenced)


def start_clock(open_table: OpenTable[Any]) -> None:
    if (seconds := open_table.phase.seconds) is not None:
        open_table.table.deadline = open_table.job.now + seconds
    open_table.game.opened(open_table)


async def tick(open_table: OpenTable[Any]) -> bool:
    """Does what has fallen due. True for a finished table that need be kept no longer."""
    table, due = open_table.table, open_table.due
    if due is None or due > open_table.job.now:
        return False
    if table.over:
        return True
    if table.in_lobby:
        await finish(open_table, "Nothing happened for 5 minutes." if table.host else "Nobody joined.")
    elif table.paused_at is not None:
        await finish(open_table, "The pause lasted 30 minutes.")
    else:
        await _time_up(open_table)
    return False


def awaited(open_table: OpenTable[Any]) -> list[Seat]:
    """Those who have yet to move, or to press Done."""
    writers = open_table.phase.players
    return [
        seat for seat in open_table.table.people if seat.id in writers and not (seat.done or seat.resting)
    ]


def is_voting(open_table: OpenTable[Any]) -> bool:
    """Whether the table is waiting for its players to say yes or no."""
    return bool(open_table.phase.overtime)


async def close_if_all_done(open_table: OpenTable[Any]) -> None:
    if open_table.table.over or open_table.phase.kind is not Kind.WRITING or awaited(open_table):
        return
    if open_table.job.capabilities.in_order:
        await _time_up(open_table)
    elif open_table.table.closes_at is None:
        # The last Done may have overtaken its player's last DM.
        open_table.table.closes_at = open_table.job.now + STRAGGLER_SECONDS


async def stir(open_table: OpenTable[Any], seat: Seat) -> None:
    """They have shown that they are there."""
    was_resting, seat.silent = seat.resting, 0
    phase = open_table.phase
    dealt_in = was_resting or phase.kind is Kind.TURN or seat.id in phase.players
    seat.active |= dealt_in and phase.kind is not Kind.BREAK
    if was_resting:
        await play(open_table, await open_table.group_game.reseat(open_table, seat))


def pass_host_on(open_table: OpenTable[Any]) -> None:
    """To the next person round the table, if the host has left or been sat out."""
    table = open_table.table
    host = open_table.seat(table.host)
    if not (host.away or host.resting):
        return
    after = table.seats.index(host)
    heirs = [seat for seat in (*table.seats[after:], *table.seats[:after]) if seat in table.people]
    if heir := next((seat for seat in heirs if not seat.resting), None):
        table.host = heir.id
        if not table.in_lobby:
            open_table.announce(notice(bold(heir.name), " is the host now."))


def give_time_back(open_table: OpenTable[Any]) -> None:
    table, now = open_table.table, open_table.job.now
    if table.over or table.deadline is None or table.paused_at is not None or table.closes_at is not None:
        return
    if open_table.phase.kind is Kind.BREAK:
        table.deadline = max(table.deadline, now + (open_table.phase.seconds or 0))
        open_table.announce(notice("I was away for a moment. Play goes on ", Time(table.deadline), "."))
        return
    table.deadline = max(table.deadline, now + AFTER_OUTAGE_SECONDS)
    open_table.tell_all(screens.back_from_outage(open_table))


def _open(open_table: OpenTable[Any]) -> None:
    table, phase = open_table.table, open_table.phase
    if phase.kind is Kind.BREAK and table.pausing:
        table.pausing, table.paused_at = False, open_table.job.now
    if opening := open_table.game.opening(open_table):
        open_table.announce(opening, slot=open_table.game.opening_slot(open_table.state), opens=phase.step)
    else:
        start_clock(open_table)
    if open_table.job.capabilities.threads and not table.solo and phase.kind is Kind.BREAK:
        open_table.show_card(screens.card(open_table))


async def _time_up(open_table: OpenTable[Any]) -> None:
    if open_table.phase.kind is not Kind.BREAK:
        for seat in awaited(open_table):
            seat.overdue = True
    elif not open_table.table.solo:
        await play(open_table, open_table.group_game.settled(open_table))
    state = await open_table.game.time_up(open_table)
    if (
        open_table.game.phase(state).step == open_table.table.step
    ):  # Its deadline would fire again without end.
        raise RuntimeError(f"The time is up, but {open_table.game.title} has not gone on to another step.")
    await play(open_table, state)


async def _sit_out(open_table: OpenTable[Any], silenced: list[Seat]) -> None:
    for seat in silenced:
        await play(open_table, await open_table.group_game.reseat(open_table, seat))
        open_table.tell(seat.id, screens.sat_out(open_table))
    if silenced:
        open_table.announce(
            notice(f"Sitting out until they write again: {listed(s.name for s in silenced)}.")
        )
        pass_host_on(open_table)


def _note_longest_words(open_table: OpenTable[Any]) -> None:
    """They are shown in stats and records, so a rude word or one voted in on appeal is passed over."""
    lexicon = open_table.lexicon
    for player, word in open_table.group_game.scored_words(open_table.state):
        seat = open_table.seat(player)
        if len(word) > len(seat.longest_word) and word in lexicon and not lexicon.is_offensive(word):
            seat.longest_word = word


def _count_silence(open_table: OpenTable[Any]) -> list[Seat]:
    """Ends a round for each person, and returns those whom it sits out."""
    silenced: list[Seat] = []
    for seat in open_table.table.people:
        if seat.active:
            seat.played += 1
        elif seat.overdue:
            seat.silent += 1
            silenced += [seat] if seat.resting else []
    for seat in open_table.table.seats:
        seat.active = seat.overdue = False
    return silenced
