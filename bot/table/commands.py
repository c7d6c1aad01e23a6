"""The commands that every group game has, and those of them that run a game under way."""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any

from msgspec.structs import replace

from bot.commands import Answer, Command, Option
from bot.leaderboard import leaderboard_command
from bot.phrases import listed
from bot.screen import Screen, bold, note, notice
from bot.table import flow, joining, lobby, menus, screens, writing
from bot.table.ending import finish
from bot.table.game import GroupGame
from bot.turn import Turn
from games.common import Kind, Level, Refusal

_Game = GroupGame[Any]


def table_commands(game: _Game) -> list[Command]:
    def command(
        run: Callable[[_Game, Turn], Awaitable[Answer]], text: str, *options: Option, listed: bool = True
    ) -> Command:
        return Command(run.__name__, text, partial(run, game), options, listed)

    level = Option(
        "level", "How well it plays. The default is medium.", "choice", [level.value for level in Level]
    )
    at_start = {option.name: option for option in game.start_options}
    at_start |= {option.name: option for option in game.seat_options if option.name not in at_start}
    return [
        command(joining.start, "Open a lobby in this channel.", *at_start.values()),
        command(menus.options, "See or change the lobby's options.", *game.start_options),
        command(joining.join, "Take a seat.", *game.seat_options),
        command(lobby.bot, "Seat a computer player.", level, *game.seat_options),
        command(lobby.go, "Begin the game."),
        command(joining.leave, "Leave your game. Come back and your score is still there."),
        command(
            lobby.kick,
            "Remove a player.",
            Option("player", "Whom. Leave it out to pick from a list.", "person"),
        ),
        command(pause, "Pause at the next break, for up to 30 minutes."),
        command(resume, "Carry on after a pause."),
        command(stop, "End the game. Past halfway, the leader wins."),
        command(status, "See the scores, and your own words."),
        command(rules, "Learn the game."),
        leaderboard_command(game),
        command(words, "Open the form for words.", Option("text", "The words.", "text"), listed=False),
        command(done, "Say that you have finished writing.", listed=False),
        command(
            menus.choose,
            "Pick an option's value from a menu.",
            Option("option", "Which option.", "choice", [o.name for o in game.start_options], required=True),
            Option("text", "Its value.", "text"),
            listed=False,
        ),
        command(skip, "End the break early.", listed=False),
        command(joining.rematch, "Open a lobby like the last one.", listed=False),
    ]


async def pause(game: _Game, turn: Turn) -> Screen:
    sitting = await lobby.hosting(game, turn)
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
    sitting = await lobby.hosting(game, turn)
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
    await finish(await lobby.hosting(game, turn, even_if_empty=True), f"{turn.person.name} ended it.")
    return notice("Stopped.")


async def skip(game: _Game, turn: Turn) -> Screen:
    sitting = await lobby.hosting(game, turn)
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


async def rules(game: _Game, _turn: Turn) -> Screen:
    return game.rules()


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
