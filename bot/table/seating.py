"""Taking and leaving a table's seats."""

from collections.abc import Collection
from typing import Any

from bot.chat.events import Role, Value, action
from bot.chat.labels import COMPUTER
from bot.chat.screen import Button, bold, notice
from bot.commands.declaration import Detour
from bot.core import access
from bot.core.job import Job
from bot.core.open_table import OpenTable
from bot.storage.people import preferences
from bot.storage.rankings import standings
from bot.storage.table_model import Seat
from bot.table import flow, screens, surfaces
from games.common import Level, PhaseKind, Refusal

_COMPUTER_NAMES = {Level.EASY: "Pip", Level.MEDIUM: "Quill", Level.HARD: "Sage"}


async def take_dms(open_table: OpenTable[Any], person: str) -> None:
    """Sends the person's DMs to this table from now on. Refuses if they sit at another timed table."""
    await _check_free(open_table.job, person, open_table.table.id)
    await open_table.job.tables.take_seat(person, open_table.table.id)


async def _check_free(job: Job, person: str, but_for: str) -> None:
    other = await job.tables.of_person(person)
    if other and other.timed and other.id != but_for:
        leave = Button("Leave that game", action(f"{other.game} leave", other.id), "danger")
        raise Detour("You are in another game, and can play one at a time.", leave)


async def seat_person(open_table: OpenTable[Any], new: Seat) -> None:
    """Someone who comes back gets the seat that they had."""
    table = open_table.table
    if new.id in table.barred:
        raise Refusal("You were removed from this game, and can join the next one.")
    if not (table.in_lobby or table.seat(new.id) or open_table.group_game.takes_latecomers):
        raise Refusal("This game has begun, and takes no new players. You can join the next one.")
    if table.stop:
        raise Refusal("This game is stopping. You can join the next one.")
    await _check_free(open_table.job, new.id, table.id)
    board = standings.Board(table.server or "", table.game)
    seat = table.seat(new.id) or new
    seat.newcomer = not await board.has(open_table.job.connection, new.id)
    seat.name, seat.silent = new.name, 0
    seat.text_only = await preferences.wants_text_only(open_table.job.connection, new.id)
    if open_table.job.on_page == new.id:
        seat.surface = "page"
    elif await surfaces.played_in_channel(open_table.job.connection, new.id):
        seat.surface = "channel"
    if not table.host:
        table.host, table.host_seen = seat.id, open_table.job.now
    await _seat(open_table, seat)
    await take_dms(open_table, seat.id)


async def seat_computer(open_table: OpenTable[Any], level: Level, options: dict[str, Value]) -> Seat:
    table = open_table.table
    if not table.in_lobby:
        if table.stop or not open_table.group_game.takes_latecomers:
            raise Refusal("This game has begun, and takes no new players.")
        if sum(not seat.level for seat in table.seats) > 1:
            raise Refusal(
                "A computer player would change the others' chances now. Add one in the next lobby."
            )
    seat = computer_seat(level, {seat.name for seat in table.seats})
    seat.options = options
    await _seat(open_table, seat)
    return seat


def computer_seat(level: Level, taken: Collection[str] = ()) -> Seat:
    """A computer player's seat, with a name that is not `taken`."""
    base = _COMPUTER_NAMES[level]
    names = (f"{base}{number if number > 1 else ''}" for number in range(1, len(taken) + 2))
    name = next(name for name in names if name not in taken)
    return Seat(f"{COMPUTER}{name}", name, level=level)


async def unseat(open_table: OpenTable[Any], seat: Seat, *, kicked: bool = False) -> None:
    """In a game under way, the seat stays at the table with its score, marked as away."""
    table, job = open_table.table, open_table.job
    seat.away, table.touched = True, job.now
    await job.tables.free_seats([seat.id], table.id)
    if kicked and not seat.level:
        removed = notice(f"You were removed from the game of {open_table.game.title}.")
        open_table.tell(seat.id, removed, copy=True)
    if table.solo:
        await flow.stop(open_table, "You left.")
    elif table.in_lobby:
        await _leave_lobby(open_table, seat)
    else:
        await _leave_game(open_table, seat, kicked=kicked)


async def expel(job: Job, subject: str) -> None:
    """The scheduled job that unseats someone who was banned or timed out. `subject` is "SERVER PERSON".

    It counts as a kick, or a moderator could win a game by timing its leader out.
    """
    server, _, person = subject.rpartition(" ")
    table = await job.tables.of_person(person)
    if table and not table.solo and table.server == server:
        open_table = job.track(OpenTable[Any](job, table))
        await unseat(open_table, open_table.seat(person), kicked=True)


async def _check_roles(job: Job, table_id: str) -> None:
    table = await job.tables.get(table_id)
    if table and table.server and not table.over:
        roles = {
            seat.id: job.services.members.role(table.server, seat.id)
            for seat in table.people
            if seat.surface != "channel"
        }
        for person, role in roles.items():
            if role <= Role.TIMED_OUT:
                await access.expel(job, table.server, person)


SCHEDULED_JOBS = {access.EXPEL: expel, flow.CHECK_ROLES: _check_roles}


async def _leave_lobby(open_table: OpenTable[Any], seat: Seat) -> None:
    table = open_table.table
    if table.people:
        flow.pass_host_on(open_table)
        table.seats.remove(seat)
    elif open_table.job.now < table.open_until:
        table.host, table.seats = "", []
    else:
        await flow.stop(open_table, "Everyone has left.")
        return
    open_table.show_card(screens.card(open_table))


async def _leave_game(open_table: OpenTable[Any], seat: Seat, *, kicked: bool) -> None:
    table, name = open_table.table, bold(open_table.name(seat.id))
    open_table.announce(notice(name, " was removed from the game." if kicked else " left the game."))
    if table.stop:
        await flow.agree_to_stop(open_table, seat.id)
        return
    seat.walked_out = open_table.phase.kind is not PhaseKind.BREAK
    if kicked and not flow.is_decided(open_table):
        seat.kicked = True
        flow.note_who_is_behind(open_table, seat)
    if not table.attentive:
        await flow.stop(open_table, "Everyone has left.", deserter=None if seat.resting else seat.id)
        return
    await flow.play(open_table, await open_table.group_game.reseat(open_table, seat))
    if not table.over:
        flow.pass_host_on(open_table)
        await flow.close_if_all_done(open_table)


def show_lobby(open_table: OpenTable[Any]) -> None:
    """Redraws the lobby after a change. Refuses the change if its seats and options do not go together."""
    table, game = open_table.table, open_table.group_game
    if len(table.present) > (most := game.most_seats(table.options)):
        raise Refusal(f"That leaves room for only {most} players.")
    game.check_seats(table)
    table.touched = open_table.job.now
    open_table.show_card(screens.card(open_table))


async def _seat(open_table: OpenTable[Any], seat: Seat) -> None:
    table, game = open_table.table, open_table.group_game
    if len(table.present) >= (most := game.most_seats(table.options)):
        raise Refusal(f"The table is full: it has {most} seats.")
    if table.seat(seat.id) is None:
        table.seats.append(seat)
    if not flow.is_decided(open_table):
        seat.kicked, seat.behind = False, []  # Someone whose time-out is over may come back.
    seat.away = False
    game.describe_seat(table, seat)
    table.touched = open_table.job.now
    if table.in_lobby:
        show_lobby(open_table)
    else:
        await flow.play(open_table, await game.reseat(open_table, seat))
        open_table.announce(notice(bold(open_table.name(seat.id)), " joined the game."))
