"""The host's say over the seats: bot, kick and go."""

from typing import Any

from bot.commands import Detour
from bot.screen import Screen, bold, notice, rows_of
from bot.table import flow, screens, seating
from bot.table.game import GroupGame
from bot.table.naming import seat_named, tag
from bot.turn import Turn
from games.common import Level, Refusal

_Game = GroupGame[Any]


async def bot(game: _Game, turn: Turn) -> Screen:
    sitting = await turn.hosting(game)
    if turn.request.table and "level" not in turn.options:
        levels = [sitting.button(level.title(), f"bot {level}") for level in Level]
        return notice("How good should the computer player be?", buttons=levels)
    level = Level(turn.text("level") or Level.MEDIUM)
    seat = await seating.seat_computer(sitting, level, turn.given(game.seat_options))
    go = [sitting.button("Go", "go", "primary")] if sitting.table.in_lobby else []
    return notice(bold(screens.seat_name(seat)), f" ({level}) has a seat.", buttons=go)


async def go(game: _Game, turn: Turn) -> Screen:
    sitting = await turn.hosting(game)
    if not sitting.table.in_lobby:
        raise Refusal("The game has begun already.")
    first_post = len(turn.work.posts)
    await flow.play(sitting, await game.begin(sitting, turn.work.house.new_seed()))
    if not sitting.table.over:
        sitting.show_card(screens.card(sitting), copy=True)
        turn.work.posts.insert(first_post, turn.work.posts.pop())  # The cards should be the last thing shown.
    return notice("Here we go!")


async def kick(game: _Game, turn: Turn) -> Screen:
    sitting = await turn.hosting(game)
    others = [seat for seat in sitting.table.present if seat.id != turn.person.id]
    if "player" not in turn.options:
        if not others:
            raise Refusal("There is nobody else at the table.")
        buttons = [sitting.button(seat.name, f"kick player:#{tag(seat)}", "danger") for seat in others]
        return Screen(body=[("Whom shall I remove?",)], buttons=rows_of(buttons))
    seat = seat_named(sitting, turn.options["player"])
    if seat.id == turn.person.id:
        raise Detour("That is you.", sitting.button("Leave", "leave"))
    await seating.unseat(sitting, seat, kicked=True)
    return notice(bold(seat.name), " is out of this game.")
