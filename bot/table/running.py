"""The commands of a game under way: pause, resume, stop, skip, status, words and done."""

from typing import Any

from msgspec.structs import replace

from bot.chat.phrases import listed
from bot.chat.screen import Screen, bold, note, notice
from bot.commands.declaration import Answer
from bot.core.game import GroupGame
from bot.core.invocation import Invocation
from bot.table import flow, screens, writing
from bot.table.ending import finish
from games.common import Kind, Refusal

_Game = GroupGame[Any]


async def pause(game: _Game, invocation: Invocation) -> Screen:
    open_table = await invocation.hosting(game)
    table = open_table.table
    if table.in_lobby:
        raise Refusal("The game has not begun yet.")
    if table.pausing or table.paused_at is not None:
        raise Refusal(
            "The game is paused already." if table.paused_at else "It will pause at the next break."
        )
    if open_table.phase.kind is not Kind.BREAK:
        table.pausing = True
        open_table.tell_all(
            notice(bold(invocation.person.name), f" is pausing the game after this {game.unit}.")
        )
        return notice("The game will pause at the next break.")
    table.paused_at = invocation.job.now
    line, button = screens.break_footer(open_table, last=False)
    open_table.tell_all(notice(*line, buttons=[button]))
    return notice("Paused.")


async def resume(game: _Game, invocation: Invocation) -> Screen:
    open_table = await invocation.hosting(game)
    table = open_table.table
    if table.pausing:
        table.pausing = False
        open_table.tell_all(notice("The game will not pause after all."))
    elif table.paused_at is not None:
        table.paused_at = None
        table.deadline = invocation.job.now + (open_table.phase.seconds or 0)
        skip = open_table.button("Skip the wait", "skip", this_step=True)
        open_table.tell_all(notice("The pause is over. Play goes on ", open_table.ends, ".", buttons=[skip]))
    else:
        raise Refusal("The game is not paused.")
    return notice("Resumed.")


async def stop(game: _Game, invocation: Invocation) -> Screen:
    await finish(await invocation.hosting(game, even_if_empty=True), f"{invocation.person.name} ended it.")
    return notice("Stopped.")


async def skip(game: _Game, invocation: Invocation) -> Screen:
    open_table = await invocation.hosting(game)
    table = open_table.table
    if table.in_lobby or invocation.is_stale(open_table) or open_table.phase.kind is not Kind.BREAK:
        raise Refusal("There is no break to skip now.")
    if table.paused_at is not None:
        raise Refusal("The game is paused, so resume it first.")
    table.deadline = min(table.deadline or invocation.job.now, invocation.job.now)
    if open_table.phase.overtime:
        return notice("We go on as soon as the votes are in.")
    await flow.tick(open_table)
    return notice("On we go.")


async def status(game: _Game, invocation: Invocation) -> Screen:
    open_table = await invocation.open_table(game, even_if_over=True)
    table = open_table.table
    if table.in_lobby:
        return screens.closed_lobby(open_table, "") if table.over else screens.card(open_table)
    screen = game.status(open_table, invocation.person.id)
    if table.over or table.solo:
        return screen
    waiting = (
        [seat.name for seat in flow.awaited(open_table)] if open_table.phase.kind is Kind.WRITING else []
    )
    footer = f"Host: {open_table.name(table.host)}." + (
        f" Still writing: {listed(waiting)}." if waiting else ""
    )
    return replace(screen, body=[*screen.body, note(footer)])


async def words(game: _Game, invocation: Invocation) -> Answer:
    open_table, seat = await invocation.playing(game)
    if seat.resting:
        await flow.stir(open_table, seat)
    return await writing.by_form(invocation, open_table, seat, game.form) or game.status(open_table, seat.id)


async def done(game: _Game, invocation: Invocation) -> Answer:
    open_table, seat = await invocation.playing(game)
    if open_table.phase.kind is Kind.TURN and not invocation.is_stale(open_table):
        return await game.done_with_turn(invocation)
    if seat.resting:
        await flow.stir(open_table, seat)
    writing.check_writing(invocation, open_table, seat)
    return await writing.done(open_table, seat)
