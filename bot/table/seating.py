"""Taking and leaving a table's seats."""

from typing import Any

from bot.commands import Detour
from bot.events import Value, action
from bot.screen import Button, bold, notice
from bot.storage import standings
from bot.table import flow, screens
from bot.table.ending import finish
from bot.table.model import Seat
from bot.table.sitting import Sitting
from bot.work import Work
from games.common import Level, Refusal

_COMPUTER_NAMES = {Level.EASY: "Pip", Level.MEDIUM: "Quill", Level.HARD: "Sage"}


async def take_dms(sitting: Sitting[Any], person: str) -> None:
    """Makes this table the owner of their DMs. An untimed one gives way, and a timed one does not."""
    await check_free(sitting.work, person, sitting.table.id)
    await sitting.work.tables.take_seat(person, sitting.table.id)


async def check_free(work: Work, person: str, but_for: str | None = None) -> None:
    other = await work.tables.of_person(person)
    if other and other.timed and other.id != but_for:
        leave = Button("Leave that game", action(f"{other.game} leave", other.id), "danger")
        raise Detour("You are in another game, and can play one at a time.", leave)


async def seat_person(sitting: Sitting[Any], new: Seat) -> None:
    """Someone who comes back gets the seat that they had."""
    table = sitting.table
    if new.id in table.barred:
        raise Refusal("You were removed from this game, and can join the next one.")
    if not (table.in_lobby or table.seat(new.id) or sitting.group_game.takes_latecomers):
        raise Refusal("This game has begun, and takes no new players. You can join the next one.")
    await check_free(sitting.work, new.id, table.id)
    board = standings.Board(table.server or "", table.game)
    new.newcomer = not await board.has(sitting.work.connection, new.id)
    seat = table.seat(new.id) or new
    seat.name, seat.silent = new.name, 0
    table.host = table.host or seat.id
    await _seat(sitting, seat)
    await take_dms(sitting, seat.id)
    sitting.tell(seat.id, screens.welcome(sitting), copy=True)


async def seat_computer(sitting: Sitting[Any], level: Level, options: dict[str, Value]) -> Seat:
    if not (sitting.table.in_lobby or sitting.group_game.takes_latecomers):
        raise Refusal("This game has begun, and takes no new players.")
    taken = {seat.name for seat in sitting.table.seats}
    base = _COMPUTER_NAMES[level]
    names = (f"{base}{number if number > 1 else ''}" for number in range(1, len(taken) + 2))
    name = next(name for name in names if name not in taken)
    seat = Seat(f"computer:{name}", name, options, level)
    await _seat(sitting, seat)
    return seat


async def unseat(sitting: Sitting[Any], seat: Seat, *, kicked: bool = False) -> None:
    table = sitting.table
    seat.away = True
    table.touched = sitting.work.now
    await sitting.work.tables.free_seats([seat.id], table.id)
    if kicked and not seat.level:
        table.barred.append(seat.id)
        sitting.tell(seat.id, notice(f"You were removed from the game of {sitting.game.title}."), copy=True)
    if table.solo:
        await finish(sitting, "You left.")
        return
    if not table.in_lobby:
        sitting.announce(
            notice(bold(seat.name), " was removed from the game." if kicked else " left the game.")
        )
        await flow.play(sitting, await sitting.group_game.reseat(sitting, seat))
    if table.over:
        return
    if all(other.resting for other in table.people):
        await finish(sitting, "Everyone has left.")
        return
    flow.pass_host_on(sitting)
    if table.in_lobby:
        table.seats.remove(seat)
        sitting.show_card(screens.card(sitting))
    else:
        await flow.close_if_all_done(sitting)


def show_lobby(sitting: Sitting[Any]) -> None:
    """After a change to its seats or options, which is refused if they no longer go together."""
    table, game = sitting.table, sitting.group_game
    if len(table.present) > (most := game.most_seats(table.options)):
        raise Refusal(f"That leaves room for only {most} players.")
    game.check_seats(table)
    table.touched = sitting.work.now
    sitting.show_card(screens.card(sitting))


async def _seat(sitting: Sitting[Any], seat: Seat) -> None:
    table, game = sitting.table, sitting.group_game
    if len(table.present) >= (most := game.most_seats(table.options)):
        raise Refusal(f"The table is full: it has {most} seats.")
    if table.seat(seat.id) is None:
        table.seats.append(seat)
    seat.away = False
    game.describe_seat(table, seat)
    table.touched = sitting.work.now
    if table.in_lobby:
        show_lobby(sitting)
    else:
        await flow.play(sitting, await game.reseat(sitting, seat))
        sitting.announce(notice(bold(seat.name), " joined the game."))
