"""Taking and leaving a table's seats."""

from typing import Any

from bot.chat.events import Value, action
from bot.chat.screen import Button, bold, notice
from bot.commands.declaration import Detour
from bot.core.job import Job
from bot.core.open_table import OpenTable
from bot.storage import standings
from bot.storage.table_model import Seat
from bot.table import flow, screens
from bot.table.ending import finish
from games.common import Level, Refusal

_COMPUTER_NAMES = {Level.EASY: "Pip", Level.MEDIUM: "Quill", Level.HARD: "Sage"}


async def take_dms(open_table: OpenTable[Any], person: str) -> None:
    """Makes this table the owner of their DMs. An untimed one gives way, and a timed one does not."""
    await check_free(open_table.job, person, open_table.table.id)
    await open_table.job.tables.take_seat(person, open_table.table.id)


async def check_free(job: Job, person: str, but_for: str | None = None) -> None:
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
    await check_free(open_table.job, new.id, table.id)
    board = standings.Board(table.server or "", table.game)
    new.newcomer = not await board.has(open_table.job.connection, new.id)
    seat = table.seat(new.id) or new
    seat.name, seat.silent = new.name, 0
    table.host = table.host or seat.id
    await _seat(open_table, seat)
    await take_dms(open_table, seat.id)
    open_table.tell(seat.id, screens.welcome(open_table), copy=True)


async def seat_computer(open_table: OpenTable[Any], level: Level, options: dict[str, Value]) -> Seat:
    if not (open_table.table.in_lobby or open_table.group_game.takes_latecomers):
        raise Refusal("This game has begun, and takes no new players.")
    taken = {seat.name for seat in open_table.table.seats}
    base = _COMPUTER_NAMES[level]
    names = (f"{base}{number if number > 1 else ''}" for number in range(1, len(taken) + 2))
    name = next(name for name in names if name not in taken)
    seat = Seat(f"computer:{name}", name, options, level)
    await _seat(open_table, seat)
    return seat


async def unseat(open_table: OpenTable[Any], seat: Seat, *, kicked: bool = False) -> None:
    table = open_table.table
    seat.away = True
    table.touched = open_table.job.now
    await open_table.job.tables.free_seats([seat.id], table.id)
    if kicked and not seat.level:
        table.barred.append(seat.id)
        open_table.tell(
            seat.id, notice(f"You were removed from the game of {open_table.game.title}."), copy=True
        )
    if table.solo:
        await finish(open_table, "You left.")
        return
    if not table.in_lobby:
        open_table.announce(
            notice(bold(seat.name), " was removed from the game." if kicked else " left the game.")
        )
        await flow.play(open_table, await open_table.group_game.reseat(open_table, seat))
    if table.over:
        return
    if all(other.resting for other in table.people):
        await finish(open_table, "Everyone has left.")
        return
    flow.pass_host_on(open_table)
    if table.in_lobby:
        table.seats.remove(seat)
        open_table.show_card(screens.card(open_table))
    else:
        await flow.close_if_all_done(open_table)


def show_lobby(open_table: OpenTable[Any]) -> None:
    """After a change to its seats or options, which is refused if they no longer go together."""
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
    seat.away = False
    game.describe_seat(table, seat)
    table.touched = open_table.job.now
    if table.in_lobby:
        show_lobby(open_table)
    else:
        await flow.play(open_table, await game.reseat(open_table, seat))
        open_table.announce(notice(bold(seat.name), " joined the game."))
