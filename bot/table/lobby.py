"""The host's say over the seats: bot, kick and go, and finding the seat that a command names."""

from collections.abc import Sequence
from typing import Any
from zlib import crc32

from bot.commands import Detour, Option
from bot.events import Person, Value
from bot.screen import Screen, bold, notice, rows_of
from bot.table import flow, screens, seating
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


async def bot(game: _Game, turn: Turn) -> Screen:
    sitting = await hosting(game, turn)
    if turn.request.table and "level" not in turn.options:
        levels = [sitting.button(level.title(), f"bot {level}") for level in Level]
        return notice("How good should the computer player be?", buttons=levels)
    level = Level(turn.text("level") or Level.MEDIUM)
    seat = await seating.seat_computer(sitting, level, given(turn, game.seat_options))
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


def given(turn: Turn, options: Sequence[Option]) -> dict[str, Value]:
    """The values that the command gave for any of these options."""
    return {option.name: turn.options[option.name] for option in options if option.name in turn.options}


def tag(seat: Seat) -> str:
    """Stands for a seat on a button, where an id might not fit."""
    return f"{crc32(seat.id.encode()):x}"
