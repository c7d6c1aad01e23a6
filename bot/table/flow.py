"""The course of any game: each step's clock, silence, pauses, stops and outages.

A game is a series of steps, each one wait. `play` is the only way in which a table's state changes. When
the new state is at a new step, `play` posts that step's opening, and the step's clock starts when the
post arrives. `tick` ends the step once its deadline has passed.
"""

from collections.abc import Collection
from typing import Any

from bot.chat.phrases import listed
from bot.chat.screen import Time, bold, notice
from bot.core.job import Job
from bot.core.open_table import STRAGGLER_SECONDS, WARNING_SECONDS, OpenTable
from bot.storage.table_model import Seat, Stop
from bot.storage.words import refused
from bot.table import result, screens
from bot.table.ending import finish
from games.common import PhaseKind

AFTER_OUTAGE_SECONDS = 30
STOP_VOTE_SECONDS = 20
CHECK_ROLES = "check roles"  # The scheduled job that unseats anyone who is banned or timed out.
STOP_VOTE = -1  # In `Post.opens`, stands for the vote on a stop, which is no step of the game.


async def play[S](open_table: OpenTable[S], state: S) -> None:
    """Takes the game's next state, and begins its step if that is a new one."""
    table, game, now = open_table.table, open_table.game, open_table.job.now
    before = None if table.in_lobby else open_table.state
    open_table.set_state(state)
    phase, table.touched = open_table.phase, now
    if before is not None and phase.step == table.step:
        game.changed(open_table, before)
        return
    if before is not None and game.opening_slot(before) != game.opening_slot(state):
        open_table.close_opening(before)
    table.step, table.began_at, table.deadline, table.closes_at = phase.step, now, None, None
    table.resumed = table.warned = False
    for seat in table.seats:
        seat.done, seat.typed_before, seat.messages = False, len(seat.messages), []
    after_break = before is not None and game.phase(before).kind is PhaseKind.BREAK
    revealed = phase.kind is PhaseKind.BREAK or (phase.kind is PhaseKind.OVER and not after_break)
    silenced = _end_round(open_table) if revealed and not table.solo else []
    if revealed and not table.solo and table.server:
        missed = open_table.group_game.missed_entries(state)
        await refused.count(open_table.job.connection, table.server, missed, open_table.lexicon, now)
    if before is not None and silenced and not table.attentive:
        open_table.close_opening(before)
        _note_absent(open_table, but_for=silenced)
        await finish(open_table, f"Everyone has been silent for two {game.unit}s.")
    elif phase.kind is PhaseKind.OVER:
        await finish(open_table)
    else:
        if before is None and not table.solo:
            open_table.show_card(screens.card(open_table), copy=True)
        _open(open_table)
        await _sit_out(open_table, silenced)
        if revealed and not table.solo and _needs_roles_checked(open_table):
            await have_roles_checked(open_table)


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
    elif table.stop:
        await end_stop(open_table)
    elif table.paused_at is not None:
        await stop(open_table, "The pause lasted 30 minutes.", by=table.paused_by or table.host)
    elif open_table.warning_at is not None:
        _warn(open_table)
    else:
        await _time_up(open_table)
    return False


async def stop(
    open_table: OpenTable[Any], reason: str, *, by: str | None = None, deserter: str | None = None
) -> None:
    """Scores the open round, and ends the game. If `by` is one of its players, the others are asked first.

    `deserter` is the last person at the table, if the reason is that they have left.
    """
    table = open_table.table
    if not table.stop and is_decided(open_table):
        await _time_up(open_table)  # The game ends as played out, unless an appeal that passes prolongs it.
    if table.over:
        return
    if table.in_lobby or table.solo:
        await finish(open_table, reason)
    elif table.stop:
        table.stop.asked = []  # They have not had their time to answer, so nobody is blamed.
        await end_stop(open_table)
    else:
        table.stop = Stop(reason, by if by and table.seat(by) else None, deserter)
        table.pausing, table.paused_at = False, None
        await _ask_to_stop(open_table, table.stop)


async def end_stop(open_table: OpenTable[Any]) -> None:
    """Ends a game that is being stopped. If anyone has not agreed, whoever stopped it is placed last."""
    await play(open_table, open_table.group_game.settled(open_table))
    assert open_table.table.stop is not None
    await finish(open_table, open_table.table.stop.reason)


async def agree_to_stop(open_table: OpenTable[Any], player: str) -> None:
    stopping = open_table.table.stop
    if stopping and player in stopping.asked:
        stopping.asked.remove(player)
        if not stopping.asked:
            await end_stop(open_table)


def is_decided(open_table: OpenTable[Any]) -> bool:
    """After the last reveal or a stop, nobody's coming or going changes the result."""
    table = open_table.table
    if table.in_lobby or table.solo:
        return False
    return table.stop is not None or open_table.group_game.outcome(open_table.state).final


def awaited(open_table: OpenTable[Any]) -> list[Seat]:
    """Those who have yet to move, or to press Done."""
    players = open_table.phase.players
    return [seat for seat in open_table.table.attentive if seat.id in players and not seat.done]


def is_voting(open_table: OpenTable[Any]) -> bool:
    """Whether the table is waiting for its players to say yes or no."""
    return bool(open_table.table.stop or open_table.phase.overtime)


async def in_open_round(job: Job, person: str) -> bool:
    """Whether they are against the clock at any table, even one that they have left during this round."""
    for table_id in await job.tables.open_with(person):
        table = await job.tables.get(table_id)
        if table is None or table.in_lobby:
            continue
        dealt_in = any(seat.id == person and (seat.walked_out or not seat.away) for seat in table.seats)
        if dealt_in and OpenTable[Any](job, table).phase.kind is not PhaseKind.BREAK:
            return True
    return False


async def close_if_all_done(open_table: OpenTable[Any]) -> None:
    table = open_table.table
    if table.over or table.stop or open_table.phase.kind is not PhaseKind.WRITING or awaited(open_table):
        return
    if open_table.job.capabilities.in_order:
        await _time_up(open_table)
    elif table.closes_at is None:
        # The last Done may have overtaken its player's last DM.
        table.closes_at = open_table.job.now + STRAGGLER_SECONDS


async def mark_active(open_table: OpenTable[Any], seat: Seat) -> None:
    """Notes that a player has done something, which brings them back if they were sitting out."""
    if open_table.table.stop:
        return
    was_resting, seat.silent = seat.resting, 0
    phase = open_table.phase
    dealt_in = was_resting or phase.kind is PhaseKind.TURN or seat.id in phase.players
    seat.active |= dealt_in and phase.kind is not PhaseKind.BREAK
    if was_resting:
        await play(open_table, await open_table.group_game.reseat(open_table, seat))


def pass_host_on(open_table: OpenTable[Any]) -> None:
    """Makes the next person round the table its host, if the host has left or been sat out."""
    table = open_table.table
    host = open_table.seat(table.host)
    if not (host.away or host.resting):
        return
    after = table.seats.index(host)
    heirs = [seat for seat in (*table.seats[after:], *table.seats[:after]) if seat in table.people]
    if heir := next((seat for seat in heirs if not seat.resting), None):
        table.host, table.host_seen = heir.id, open_table.job.now
        if not table.in_lobby:
            open_table.announce(notice(bold(open_table.name(heir.id)), " is the host now."))


def give_time_back(open_table: OpenTable[Any], unread: Collection[str]) -> None:
    """After an outage, extends the wait that it interrupted, and says so.

    `unread` is the players whose DMs could not be read back, and may be lost.
    """
    table, now = open_table.table, open_table.job.now
    if table.stop and table.stop.until is not None:
        table.stop.until = max(table.stop.until, now + STOP_VOTE_SECONDS)
    if table.over or table.stop or table.deadline is None or table.paused_at is not None:
        return
    unheard = [seat for seat in table.people if seat.id in unread]
    if (table.closes_at is not None and not unheard) or open_table.game.interrupted(open_table):
        return
    if open_table.phase.kind is PhaseKind.BREAK:
        table.deadline = max(table.deadline, now + (open_table.phase.seconds or 0))
        open_table.announce(notice("I was away for a moment. Play goes on ", Time(table.deadline), "."))
        return
    for seat in unheard:
        seat.done = False
    table.deadline, table.closes_at = max(table.deadline, now + AFTER_OUTAGE_SECONDS), None
    table.warned |= table.deadline <= now + WARNING_SECONDS
    open_table.tell_all(screens.back_from_outage(open_table, unheard))


def _open(open_table: OpenTable[Any]) -> None:
    table, phase, game = open_table.table, open_table.phase, open_table.game
    if phase.kind is PhaseKind.BREAK and table.pausing and not is_decided(open_table):
        table.pausing, table.paused_at = False, open_table.job.now
    if opening := game.opening(open_table):
        open_table.announce(opening, slot=game.opening_slot(open_table.state), opens=phase.step)
    if not opening or (table.solo and open_table.seat(table.host).surface == "page"):
        start_clock(open_table)
    if phase.kind is PhaseKind.BREAK and screens.card_has_scores(open_table):
        open_table.show_card(screens.card(open_table))


def _warn(open_table: OpenTable[Any]) -> None:
    """Warns those who are still writing that time is short, unless an outage has delayed that."""
    table, warning_at = open_table.table, open_table.warning_at or 0
    table.warned = True
    if open_table.job.now - warning_at > WARNING_SECONDS / 2:
        return
    warning = notice(f"⏳ This {open_table.game.unit} is in its last {WARNING_SECONDS} seconds.")
    if not table.solo:
        open_table.announce(warning)
    for seat in awaited(open_table):
        open_table.tell(seat.id, warning, copy=not table.solo, silent=False)


async def _ask_to_stop(open_table: OpenTable[Any], stopping: Stop) -> None:
    table, game = open_table.table, open_table.group_game
    await play(open_table, game.cut_short(open_table))
    open_table.close_opening(open_table.state)
    _note_absent(open_table, but_for=[seat for seat in table.seats if seat.id == stopping.deserter])
    outcome = game.outcome(open_table.state)
    if stopping.by and outcome.rounds:
        playing = {score.player for score in outcome.scores if not score.bust} - {stopping.by}
        stopping.asked = [seat.id for seat in table.attentive if seat.id in playing]
    if stopping.asked:
        question = screens.stop_question(open_table, stopping, STOP_VOTE_SECONDS)
        open_table.tell_all(question, opens=STOP_VOTE)
    else:
        await end_stop(open_table)


async def _time_up(open_table: OpenTable[Any]) -> None:
    if open_table.phase.kind is not PhaseKind.BREAK:
        for seat in awaited(open_table):
            seat.overdue = True
    elif not open_table.table.solo:
        await play(open_table, open_table.group_game.settled(open_table))
    state = await open_table.game.time_up(open_table)
    if open_table.game.phase(state).step == open_table.table.step:  # The deadline would fire without end.
        raise RuntimeError(f"The time is up, but {open_table.game.title} has not gone on to another step.")
    await play(open_table, state)


async def have_roles_checked(open_table: OpenTable[Any]) -> None:
    """A DM of words never has its sender's role looked up, as a press in the channel does.

    So the roles of those who play by DM are looked up before the last round, and when someone turns to DMs.
    """
    job = open_table.job
    if job.capabilities.time_outs:
        await job.schedule(CHECK_ROLES, open_table.table.id, job.now)


def _needs_roles_checked(open_table: OpenTable[Any]) -> bool:
    if not open_table.job.capabilities.time_outs or all(
        seat.surface == "channel" for seat in open_table.table.people
    ):
        return False
    outcome = open_table.group_game.outcome(open_table.state)
    return outcome.rounds == outcome.length - 1


async def _sit_out(open_table: OpenTable[Any], silenced: list[Seat]) -> None:
    for seat in silenced:
        await play(open_table, await open_table.group_game.reseat(open_table, seat))
        open_table.tell(seat.id, screens.sat_out(open_table))
    if silenced:
        names = listed(open_table.name(seat.id) for seat in silenced)
        open_table.announce(notice(f"Sitting out until they write again: {names}."))
        pass_host_on(open_table)


def _note_longest_words(open_table: OpenTable[Any]) -> None:
    """They are shown in stats and records, so a rude word or one voted in on appeal is passed over."""
    lexicon = open_table.lexicon
    for player, word in open_table.group_game.scored_words(open_table.state):
        seat = open_table.seat(player)
        if len(word) > len(seat.longest_word) and word in lexicon and not lexicon.is_offensive(word):
            seat.longest_word = word


def _end_round(open_table: OpenTable[Any]) -> list[Seat]:
    """Notes what each player did in the round just revealed, and returns those whom its silence sits out."""
    table, game = open_table.table, open_table.group_game
    _note_longest_words(open_table)
    contestants = game.contestants(open_table.state)
    silenced: list[Seat] = []
    for seat in table.seats:
        if seat.active:
            seat.played += 1
            seat.idle += seat.id not in contestants
        elif seat.overdue and not seat.away:
            seat.silent += 1
            seat.surface = "dm" if seat.surface == "page" else seat.surface  # They may have closed the page.
            silenced += [seat] if seat.resting else []
        if seat.kicked and seat.walked_out:  # The words that they had sent may have put them ahead.
            note_who_is_behind(open_table, seat)
        seat.active = seat.overdue = seat.walked_out = False
    _note_absent(open_table)
    return silenced


def note_who_is_behind(open_table: OpenTable[Any], kicked: Seat) -> None:
    behind = result.behind(open_table.group_game.outcome(open_table.state), kicked.id)
    kicked.behind = sorted({*kicked.behind, *behind})


def _note_absent(open_table: OpenTable[Any], but_for: Collection[Seat] = ()) -> None:
    """`but_for` is the last people at the table, who have nobody left to be placed below."""
    table = open_table.table
    table.absent = [seat.id for seat in table.seats if (seat.away or seat.resting) and seat not in but_for]
