"""The commands of a game under way: pause, resume, stop, skip, status, words and done."""

from typing import Any

from msgspec.structs import replace

from bot.commands import Answer
from bot.phrases import listed
from bot.screen import Screen, bold, note, notice
from bot.table import flow, screens, writing
from bot.table.ending import finish
from bot.table.game import GroupGame
from bot.turn import Turn
from games.common import Kind, Refusal

_Game = GroupGame[Any]


async def pause(game: _Game, turn: Turn) -> Screen:
    sitting = await turn.hosting(game)
    table = sitting.table
    if table.in_lobby:
        raise Refusal("The game has not begun yet.")
    if table.pausing or table.paused_at is not None:
        raise Refusal(
            "The game is paused already." if table.paused_at else "It will pause at the next break."
        )
    if sitting.phase.kind is not Kind.BREAK:
        table.pausing = True
        sitting.tell_all(notice(bold(turn.person.name), f" is pausing the game after this {game.unit}."))
        return notice("The game will pause at the next break.")
    table.paused_at = turn.work.now
    line, button = screens.break_footer(sitting, last=False)
    sitting.tell_all(notice(*line, buttons=[button]))
    return notice("Paused.")


async def resume(game: _Game, turn: Turn) -> Screen:
    sitting = await turn.hosting(game)
    table = sitting.table
    if table.pausing:
        table.pausing = False
        sitting.tell_all(notice("The game will not pause after all."))
    elif table.paused_at is not None:
        table.paused_at = None
        table.deadline = turn.work.now + (sitting.phase.seconds or 0)
        skip = sitting.button("Skip the wait", "skip", this_step=True)
        sitting.tell_all(notice("The pause is over. Play goes on ", sitting.ends, ".", buttons=[skip]))
    else:
        raise Refusal("The game is not paused.")
    return notice("Resumed.")


async def stop(game: _Game, turn: Turn) -> Screen:
    await finish(await turn.hosting(game, even_if_empty=True), f"{turn.person.name} ended it.")
    return notice("Stopped.")


async def skip(game: _Game, turn: Turn) -> Screen:
    sitting = await turn.hosting(game)
    table = sitting.table
    if table.in_lobby or turn.is_stale(sitting) or sitting.phase.kind is not Kind.BREAK:
        raise Refusal("There is no break to skip now.")
    if table.paused_at is not None:
        raise Refusal("The game is paused, so resume it first.")
    table.deadline = min(table.deadline or turn.work.now, turn.work.now)
    if sitting.phase.overtime:
        return notice("We go on as soon as the votes are in.")
    await flow.tick(sitting)
    return notice("On we go.")


async def status(game: _Game, turn: Turn) -> Screen:
    sitting = await turn.sitting(game, even_if_over=True)
    table = sitting.table
    if table.in_lobby:
        return screens.closed_lobby(sitting, "") if table.over else screens.card(sitting)
    screen = game.status(sitting, turn.person.id)
    if table.over or table.solo:
        return screen
    waiting = [seat.name for seat in flow.awaited(sitting)] if sitting.phase.kind is Kind.WRITING else []
    footer = f"Host: {sitting.name(table.host)}." + (f" Still writing: {listed(waiting)}." if waiting else "")
    return replace(screen, body=[*screen.body, note(footer)])


async def words(game: _Game, turn: Turn) -> Answer:
    sitting, seat = await turn.playing(game)
    if seat.resting:
        await flow.stir(sitting, seat)
    return await writing.by_form(turn, sitting, seat, game.form) or game.status(sitting, seat.id)


async def done(game: _Game, turn: Turn) -> Answer:
    sitting, seat = await turn.playing(game)
    if sitting.phase.kind is Kind.TURN and not turn.is_stale(sitting):
        return await game.done_with_turn(turn)
    if seat.resting:
        await flow.stir(sitting, seat)
    writing.check_writing(turn, sitting, seat)
    return await writing.done(sitting, seat)
