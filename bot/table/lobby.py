"""The commands that fill a table: start, join, bot, go, leave, kick and rematch."""

from collections.abc import Sequence
from typing import Any
from zlib import crc32

from bot.commands import Detour, Option
from bot.events import Person, Value
from bot.screen import Screen, bold, notice, rows_of
from bot.table import flow, opening, screens, seating
from bot.table.game import GroupGame
from bot.table.model import Seat, Table
from bot.table.sitting import Sitting
from bot.turn import Turn
from games.common import Level, Refusal

_Game = GroupGame[Any]


async def hosting(game: _Game, turn: Turn, *, even_if_empty: bool = False) -> Sitting[Any]:
    """The table, for its host or a moderator of its server."""
    sitting = await turn.sitting(game)
    table, request = sitting.table, turn.request
    moderator = request.moderator and request.server == table.server
    if not (table.host or (moderator and even_if_empty)):
        raise Detour("Join first: the first to join is the host.", sitting.button("Join", "join", "primary"))
    if request.person.id != table.host and not moderator:
        raise Refusal(f"Only the host, {sitting.name(table.host)}, or a moderator can do that.")
    return sitting


def find_seat(table: Table, person: Person) -> Seat | None:
    """By id, or by name for a computer player or someone whom the platform could not identify."""
    name = person.name.casefold()
    named = [seat for seat in table.present if person.id == seat.id or name == f"#{tag(seat)}"] or [
        seat for seat in table.present if seat.name.casefold() == name and (seat.level or not person.id)
    ]
    return named[0] if len(named) == 1 else None


def seat_named(sitting: Sitting[Any], person: Value) -> Seat:
    assert isinstance(person, Person)
    if seat := find_seat(sitting.table, person):
        return seat
    raise Refusal("That player is not in this game.")


async def start(game: _Game, turn: Turn) -> Screen:
    request = turn.request
    if request.channel is None:
        raise Refusal(f"A table needs a channel. Type /{game.name} start in one.")
    chosen = _among(game.start_options, turn)
    sitting = await opening.open_lobby(
        turn, game, request.server, request.channel, chosen, _own_seat(game, turn)
    )
    return _hosts_notice(sitting)


async def join(game: _Game, turn: Turn) -> Screen:
    return await _join(game, turn, await turn.sitting(game))


async def bot(game: _Game, turn: Turn) -> Screen:
    sitting = await hosting(game, turn)
    if turn.request.table and "level" not in turn.options:
        levels = [sitting.button(level.title(), f"bot {level}") for level in Level]
        return notice("How good should the computer player be?", buttons=levels)
    level = Level(turn.text("level") or Level.MEDIUM)
    seat = await seating.seat_computer(sitting, level, _among(game.seat_options, turn))
    go = [sitting.button("Go", "go", "primary")] if sitting.table.in_lobby else []
    return notice(bold(screens.seat_name(seat)), f" ({level}) has a seat.", buttons=go)


async def go(game: _Game, turn: Turn) -> Screen:
    sitting = await hosting(game, turn)
    if not sitting.table.in_lobby:
        raise Refusal("The game has begun already.")
    first_post = len(turn.work.posts)
    await flow.play(sitting, await game.begin(sitting, turn.work.house.new_seed()))
    if not sitting.table.over:
        sitting.show_card(screens.card(sitting), copy=True)
        turn.work.posts.insert(first_post, turn.work.posts.pop())  # The cards should be the last thing shown.
    return notice("Here we go!")


async def leave(game: _Game, turn: Turn) -> Screen:
    # Their own table, wherever it is: they may no longer be able to reach its channel.
    table = await turn.work.tables.of_person(turn.person.id)
    if table is None or not table.timed or turn.request.table not in (None, table.id):
        raise Refusal("You are not in this game." if turn.request.table else "You are not in a game.")
    sitting = turn.open(table)
    await seating.unseat(sitting, sitting.seat(turn.person.id))
    if table.over or table.in_lobby:
        return notice("You have left.")
    return notice("You have left. Your score waits for you.", buttons=[sitting.button("Come back", "join")])


async def kick(game: _Game, turn: Turn) -> Screen:
    sitting = await hosting(game, turn)
    others = [seat for seat in sitting.table.present if seat.id != turn.person.id]
    if "player" not in turn.options:
        if not others:
            raise Refusal("There is nobody else at the table.")
        buttons = [sitting.button(seat.name, f"kick player:#{tag(seat)}", "danger") for seat in others]
        return Screen(body=[("Whom shall I remove?",)], buttons=rows_of(buttons, 5))
    seat = seat_named(sitting, turn.options["player"])
    if seat.id == turn.person.id:
        raise Detour("That is you.", sitting.button("Leave", "leave"))
    await seating.unseat(sitting, seat, kicked=True)
    return notice(bold(seat.name), " is out of this game.")


async def rematch(game: _Game, turn: Turn) -> Screen:
    """The same options and computer players. The first to press is the host, and the others join."""
    old = (await turn.sitting(game, even_if_over=True)).table
    current = await turn.work.tables.at_place(old.channel)
    if current and current.game == game.name:
        turn.sittings.clear()
        return await _join(game, turn, turn.open(current), old.seat(turn.person.id))
    first_post = len(turn.work.posts)
    host = _own_seat(game, turn, old.seat(turn.person.id))
    sitting = await opening.open_lobby(turn, game, old.server, old.channel, old.options, host, as_before=True)
    for seat in old.present:
        if seat.level and len(sitting.table.present) < game.most_seats(old.options):
            await seating.seat_computer(sitting, seat.level, seat.options)
    turn.work.posts[first_post:] = {post.to: post for post in turn.work.posts[first_post:]}.values()
    return _hosts_notice(sitting)


async def _join(game: _Game, turn: Turn, sitting: Sitting[Any], former: Seat | None = None) -> Screen:
    table = sitting.table
    seat = table.seat(turn.person.id)
    if seat and not seat.away:
        if table.in_lobby and (chosen := _among(game.seat_options, turn)):
            seat.options = chosen
            seating.show_lobby(sitting)
            return notice(f"Your seat is changed: {game.describe_seat(table, seat)}.")
        if not seat.resting:
            raise Refusal("You are in this game already.")
        await flow.stir(sitting, seat)
        return notice("Welcome back.")
    await seating.seat_person(sitting, _own_seat(game, turn, former))
    if table.in_lobby:
        return notice("You are in. The cards will come to this channel and to your DMs.")
    if turn.person.id in sitting.phase.players:
        return notice("You are back in.", buttons=[sitting.button("Status", "status")])
    return notice(f"You are in from the next {game.unit}.")


def _own_seat(game: _Game, turn: Turn, former: Seat | None = None) -> Seat:
    return Seat(
        turn.person.id, turn.person.name, former.options if former else _among(game.seat_options, turn)
    )


def _among(options: Sequence[Option], turn: Turn) -> dict[str, Value]:
    return {option.name: turn.options[option.name] for option in options if option.name in turn.options}


def _hosts_notice(sitting: Sitting[Any]) -> Screen:
    buttons = [
        sitting.button("Go", "go", "primary"),
        sitting.button("Add a bot", "bot"),
        sitting.button("Options", "options"),
    ]
    return notice("Your lobby is open. Press Go when everyone is in.", buttons=buttons)


def tag(seat: Seat) -> str:
    """Stands for a seat on a button, where an id might not fit."""
    return f"{crc32(seat.id.encode()):x}"
