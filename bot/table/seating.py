"""Opening a table, and taking and leaving its seats."""

import secrets
from collections.abc import Mapping
from typing import Any, TypeVar

from bot.commands import Detour
from bot.events import Value, action
from bot.screen import Button, bold, notice
from bot.storage import servers, standings
from bot.table import flow, screens
from bot.table.ending import finish
from bot.table.game import Game, GroupGame
from bot.table.model import FORMAT, Seat, Table
from bot.table.sitting import Sitting, sitting_at
from bot.turn import Turn
from bot.work import Work
from games.common import Level, Refusal

S = TypeVar("S")

MOST_TABLES = 100  # Of groups, in one server.
_COMPUTER_NAMES = {Level.EASY: "Pip", Level.MEDIUM: "Quill", Level.HARD: "Sage"}


async def open_lobby(
    turn: Turn,
    game: GroupGame[S],
    server: str | None,
    channel: str,
    options: Mapping[str, Value],
    host: Seat,
    *,
    as_before: bool = False,
) -> Sitting[S]:
    """The options are laid over the server's defaults, unless they are a former table's."""
    if turn.request.obstacle:
        raise Refusal(turn.request.obstacle)
    game.describe(options)
    if other := await turn.work.tables.at_place(channel):
        title = turn.work.house.games[other.game].title
        join = Button("Join", action(f"{other.game} join", other.id), "primary")
        status = Button("Status", action(f"{other.game} status", other.id))
        buttons = [status] if other.seat(host.id) in other.people else [join, status]
        raise Detour(f"A game of {title} is already open in this channel.", *buttons)
    if server and await turn.work.tables.groups_open_in(server) >= MOST_TABLES:
        raise Refusal(f"This server has {MOST_TABLES} games open, which is the most. Wait for one to end.")
    sitting = turn.open(await _new_table(turn.work, game, server, channel, channel, host.id))
    table = sitting.table
    table.options = dict(options) if as_before else game.layered(table.options, options)
    await seat_person(sitting, host)
    return sitting


async def open_hostless(work: Work, game: GroupGame[S], server: str, channel: str) -> Sitting[S]:
    """A lobby that opens by itself, in a channel that is free. The first to join is its host."""
    async with sitting_at(work, await _new_table(work, game, server, channel, channel, "")) as sitting:
        show_lobby(sitting)
    return sitting


async def open_solo(
    turn: Turn, game: Game[S], place: str, state: S, *, timed: bool, options: Mapping[str, Value] = {}
) -> Sitting[S]:
    """A table in one person's DM. The caller has checked that no open table holds `place`."""
    person = turn.person
    sitting = turn.open(await _new_table(turn.work, game, turn.request.server, person.id, place, person.id))
    sitting.table.timed, sitting.table.options = timed, dict(options)
    sitting.table.seats.append(Seat(person.id, person.name))
    await take_dms(sitting, person.id)
    await flow.play(sitting, state)
    return sitting


async def take_dms(sitting: Sitting[Any], person: str) -> None:
    """Makes this table the owner of their DMs. An untimed one gives way, and a timed one does not."""
    await _check_free(sitting, person)
    await sitting.work.tables.take_seat(person, sitting.table.id)


async def _check_free(sitting: Sitting[Any], person: str) -> None:
    other = await sitting.work.tables.of_person(person)
    if other and other.timed and other.id != sitting.table.id:
        leave = Button("Leave that game", action(f"{other.game} leave", other.id), "danger")
        raise Detour("You are in another game, and can play one at a time.", leave)


async def seat_person(sitting: Sitting[Any], new: Seat) -> None:
    """Someone who comes back gets the seat that they had."""
    table = sitting.table
    if new.id in table.barred:
        raise Refusal("You were removed from this game, and can join the next one.")
    if not (table.in_lobby or table.seat(new.id) or sitting.group_game.takes_latecomers):
        raise Refusal("This game has begun, and takes no new players. You can join the next one.")
    await _check_free(sitting, new.id)
    board = standings.Board(table.server or "", table.game)
    new.newcomer = await board.standing(sitting.work.connection, new.id) is None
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


async def _new_table(
    work: Work, game: Game[S], server: str | None, channel: str, place: str, host: str
) -> Table:
    """With its server's own words, and for a group its default options."""
    choices = (await servers.read(work.connection, server))[0] if server else servers.Choices()
    return Table(
        format=FORMAT,
        id=secrets.token_hex(6),
        game=game.name,
        server=server,
        channel=channel,
        place=place,
        host=host,
        options=game.layered(choices.defaults.get(game.name, {}), {}) if isinstance(game, GroupGame) else {},
        seats=[],
        allow=choices.allow,
        block=choices.block,
        touched=work.now,
    )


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
