"""The commands of a game under way: pause, resume, stop, yes, no, skip, status, words and done."""

from typing import Any

from msgspec.structs import replace

from bot.chat.labels import label
from bot.chat.phrases import listed
from bot.chat.screen import Screen, bold, note, notice
from bot.commands.declaration import Answer
from bot.core.game import GroupGame
from bot.core.invocation import Invocation
from bot.core.open_table import OpenTable
from bot.table import flow, screens, writing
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
    if flow.is_decided(open_table):
        raise Refusal("The game is about to end, so there is nothing to pause.")
    table.paused_by = invocation.person.id
    if open_table.phase.kind is not Kind.BREAK or table.resumed:  # Or one break could be paused for ever.
        table.pausing = True
        name = bold(_name(invocation, open_table))
        when = "the next" if table.resumed else "this"
        open_table.tell_all(notice(name, f" is pausing the game after {when} {game.unit}."))
        return notice("The game will pause at the next break.")
    table.paused_at = invocation.job.now
    line, buttons = screens.break_footer(open_table, last=False)
    open_table.tell_all(notice(*line, buttons=buttons))
    return notice("Paused.")


async def resume(game: _Game, invocation: Invocation) -> Screen:
    open_table = await invocation.hosting(game)
    table = open_table.table
    if table.pausing:
        table.pausing = False
        open_table.tell_all(notice("The game will not pause after all."))
    elif table.paused_at is not None:
        table.paused_at, table.resumed = None, True
        table.deadline = invocation.job.now + (open_table.phase.seconds or 0)
        skip = open_table.button("Skip the wait", "skip", this_step=True)
        open_table.tell_all(notice("The pause is over. Play goes on ", open_table.ends, ".", buttons=[skip]))
    else:
        raise Refusal("The game is not paused.")
    return notice("Resumed.")


async def stop(game: _Game, invocation: Invocation) -> Answer:
    table = await invocation.table()
    if table and table.stop and not table.over:
        return await vote(game, invocation, agrees=True)
    open_table = await invocation.hosting(game, even_if_empty=True)
    if flow.is_decided(open_table):
        return await _end_break(open_table)
    await flow.stop(open_table, f"{_name(invocation, open_table)} ended it.", by=invocation.person.id)
    if open_table.table.over:
        return notice("Stopped.")
    return notice("Stopped. The others are being asked. Unless they all agree, you are placed last.")


async def vote(game: _Game, invocation: Invocation, *, agrees: bool) -> Answer:
    """Yes or no: to a stop, or else to what the game has asked. Only the game's questions have numbers."""
    table = await invocation.table()
    if not (table and table.stop) or "number" in invocation.options:
        return await game.vote(invocation, agrees=agrees)
    open_table = await invocation.open_table(game)
    if invocation.person.id not in table.stop.asked:
        raise Refusal(
            f"The game is stopping, and waits only for {listed(map(open_table.name, table.stop.asked))}."
        )
    if agrees:
        await flow.agree_to_stop(open_table, invocation.person.id)
        return notice("You agreed to stop.")
    await flow.end_stop(open_table)
    return notice("You objected.")


async def skip(game: _Game, invocation: Invocation) -> Screen:
    """The host or a moderator ends the break. So do all the other players together, if there are several."""
    table, person = await invocation.table(), invocation.person.id
    asking = table and person != table.host and table.seat(person) in table.people
    asking = asking and table and not invocation.moderates(table.server)
    open_table = await (invocation.open_table(game) if asking else invocation.hosting(game))
    table = open_table.table
    if (
        table.in_lobby
        or table.stop
        or invocation.is_stale(open_table)
        or open_table.phase.kind is not Kind.BREAK
    ):
        raise Refusal("There is no break to skip now.")
    if table.paused_at is not None:
        raise Refusal("The game is paused, so resume it first.")
    if asking:
        open_table.seat(person).done = True
        others = [seat for seat in table.attentive if seat.id != table.host]
        waiting = [seat.id for seat in others if not seat.done] if len(others) > 1 else [table.host]
        if waiting:
            return notice(f"You are ready. Waiting for {listed(map(open_table.name, waiting))}.")
    return await _end_break(open_table)


async def _end_break(open_table: OpenTable[Any]) -> Screen:
    table, now = open_table.table, open_table.job.now
    table.deadline, table.paused_at = min(table.deadline or now, now), None
    if open_table.phase.overtime:
        return notice("We go on as soon as the votes are in.")
    await flow.tick(open_table)
    return notice("On we go.")


def _name(invocation: Invocation, open_table: OpenTable[Any]) -> str:
    """The label of the person who acts, who may be a moderator with no seat."""
    person = invocation.person
    return open_table.name(person.id) if open_table.table.seat(person.id) else label(person.id, person.name)


async def status(game: _Game, invocation: Invocation) -> Screen:
    open_table = await invocation.open_table(game, even_if_over=True)
    table = open_table.table
    if table.in_lobby:
        return screens.closed_lobby(open_table, "") if table.over else screens.card(open_table)
    screen = game.status(open_table, invocation.person.id)
    if table.over or table.solo:
        return screen
    waiting = (
        [open_table.name(seat.id) for seat in flow.awaited(open_table)]
        if open_table.phase.kind is Kind.WRITING
        else []
    )
    footer = f"Host: {open_table.name(table.host)}." + (
        f" Still writing: {listed(waiting)}." if waiting else ""
    )
    return replace(screen, body=[*screen.body, note(footer)])


async def words(game: _Game, invocation: Invocation) -> Answer:
    open_table, seat = await invocation.playing(game)
    if seat.resting:
        await flow.mark_active(open_table, seat)
    return await writing.by_form(invocation, open_table, seat, game.form) or game.status(open_table, seat.id)


async def done(game: _Game, invocation: Invocation) -> Answer:
    open_table, seat = await invocation.playing(game)
    if open_table.phase.kind is Kind.TURN and not invocation.is_stale(open_table):
        return await game.done_with_turn(invocation)
    if seat.resting:
        await flow.mark_active(open_table, seat)
    writing.check_writing(invocation, open_table, seat)
    return await writing.done(open_table, seat)
