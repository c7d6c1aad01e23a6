"""The host's say over the seats: bot, kick and go."""

from typing import Any

from bot.chat.screen import Screen, bold, notice, rows_of
from bot.commands.declaration import Detour
from bot.core.game import GroupGame
from bot.core.invocation import Invocation
from bot.table import flow, screens, seating
from bot.table.naming import seat_named, tag
from games.common import Level, Refusal

_Game = GroupGame[Any]


async def bot(game: _Game, invocation: Invocation) -> Screen:
    open_table = await invocation.hosting(game)
    if invocation.request.table and "level" not in invocation.options:
        levels = [open_table.button(level.title(), f"bot {level}") for level in Level]
        return notice("How good should the computer player be?", buttons=levels)
    level = Level(invocation.text("level") or Level.MEDIUM)
    seat = await seating.seat_computer(open_table, level, invocation.given(game.seat_options))
    go = [open_table.button("Go", "go", "primary")] if open_table.table.in_lobby else []
    return notice(bold(screens.seat_name(seat)), f" ({level}) has a seat.", buttons=go)


async def go(game: _Game, invocation: Invocation) -> Screen:
    open_table = await invocation.hosting(game)
    if not open_table.table.in_lobby:
        raise Refusal("The game has begun already.")
    first_post = len(invocation.job.posts)
    await flow.play(open_table, await game.begin(open_table, invocation.job.services.new_seed()))
    if not open_table.table.over:
        open_table.show_card(screens.card(open_table), copy=True)
        invocation.job.posts.insert(
            first_post, invocation.job.posts.pop()
        )  # The cards should be the last thing shown.
    return notice("Here we go!")


async def kick(game: _Game, invocation: Invocation) -> Screen:
    open_table = await invocation.hosting(game)
    others = [seat for seat in open_table.table.present if seat.id != invocation.person.id]
    if "player" not in invocation.options:
        if not others:
            raise Refusal("There is nobody else at the table.")
        buttons = [open_table.button(seat.name, f"kick player:#{tag(seat)}", "danger") for seat in others]
        return Screen(body=[("Whom shall I remove?",)], buttons=rows_of(buttons))
    seat = seat_named(open_table, invocation.options["player"])
    if seat.id == invocation.person.id:
        raise Detour("That is you.", open_table.button("Leave", "leave"))
    await seating.unseat(open_table, seat, kicked=True)
    return notice(bold(seat.name), " is out of this game.")
