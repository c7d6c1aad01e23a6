"""The commands that every group game has. Those that decide who plays are run by `lobby`."""

from collections.abc import Awaitable, Callable
from functools import partial
from itertools import chain
from typing import Any

from msgspec.structs import replace

from bot.chat.events import ANYONE, Role
from bot.chat.labels import label
from bot.chat.phrases import listed
from bot.chat.picture import Sheet
from bot.chat.screen import Screen, bold, note, notice, rows_of
from bot.commands.declaration import NO_ANSWER, Answer, Command, Option
from bot.core.game import GroupGame
from bot.core.invocation import Invocation
from bot.core.open_table import OpenTable
from bot.core.usable import usable_by
from bot.rankings.leaderboard import leaderboard_command
from bot.storage.people import preferences
from bot.table import flow, lobby, menus, screens, writing
from games.common import Level, PhaseKind, Refusal

_Game = GroupGame[Any]
_ALIASES = {
    "start": ("play", "new"),
    "go": ("begin",),
    "leave": ("quit", "exit"),
    "stop": ("end", "cancel"),
    "status": ("score", "scores"),
}


def table_commands(game: _Game) -> list[Command]:
    labels = {"start": f"Start {game.title}", "rules": f"{game.title} rules"}

    def command(
        name: str,
        run: Callable[[_Game, Invocation], Awaitable[Answer]],
        text: str,
        *options: Option,
        listed: bool = True,
    ) -> Command:
        return Command(
            name,
            text,
            partial(run, game),
            options,
            listed,
            aliases=_ALIASES.get(name, ()),
            needs=ANYONE if name in ("leave", "rules") else Role.OUTSIDER,
            on_help=labels.get(name, ""),
            on_home=labels[name] if name == "rules" else "",
        )

    level = Option(
        "level", "How well it plays. The default is medium.", "choice", [level.value for level in Level]
    )
    question = Option("number", "Which question. Leave it out for all of them.", "number", least=1)
    at_start = {option.name: option for option in game.start_options}
    at_start |= {option.name: option for option in game.seat_options if option.name not in at_start}
    commands = [
        command("start", lobby.start, "Open a lobby in this channel.", *at_start.values()),
        command("options", menus.options, "See or change the lobby's options.", *game.start_options),
        command("join", lobby.join, "Take a seat.", *game.seat_options),
        command("no-dms", lobby.no_dms, "Play in the channel, and get no DMs.", listed=False),
        command("bot", lobby.bot, "Seat a computer player.", level, *game.seat_options),
        command("go", lobby.go, "Begin the game."),
        command("short", menus.short, "Begin a short game.", listed=False),
        command("versus", lobby.versus, "Begin, against a computer player.", level, listed=False),
        command("leave", lobby.leave, "Leave your game. Come back and your score is still there."),
        command(
            "kick",
            lobby.kick,
            "Remove a player.",
            Option("player", "Whom. Leave it out to pick from a list.", "person"),
        ),
        command("pause", _pause, "Pause at the next break, for up to 30 minutes."),
        command("resume", _resume, "Carry on after a pause."),
        command("stop", _stop, "End the game. Unless the other players agree, you are placed last."),
        command("status", _status, "See the scores, and your own words."),
        command("text", partial(_show_as, text_only=True), "See score sheets as text.", listed=False),
        command("pictures", partial(_show_as, text_only=False), "See them as pictures.", listed=False),
        command("rules", _rules, "Learn the game."),
        leaderboard_command(game),
        command(
            "words",
            _words,
            "Open the form for words.",
            Option("text", "The words.", "text"),
            listed=False,
        ),
        command("done", _done, "Say that you have finished writing.", listed=False),
        command(
            "choose",
            menus.choose,
            "Pick an option's value from a menu.",
            Option("option", "Which option.", "choice", [o.name for o in game.start_options], required=True),
            Option("text", "Its value.", "text"),
            listed=False,
        ),
        command("yes", partial(_vote, agrees=True), "Agree, in a vote.", question, listed=False),
        command("no", partial(_vote, agrees=False), "Object, in a vote.", question, listed=False),
        command("skip", _skip, "End the break early.", listed=False),
        command("rematch", lobby.rematch, "Open a lobby like the last one.", listed=False),
    ]
    needed = {"bot": game.has_computers, "options": game.start_options, "choose": game.start_options}
    needed |= {"versus": game.has_computers, "short": game.short_game}
    return [each for each in commands if needed.get(each.name, True)]


async def _rules(game: _Game, _invocation: Invocation) -> Screen:
    return game.rules()


async def _pause(game: _Game, invocation: Invocation) -> Screen:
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
    if (
        open_table.phase.kind is not PhaseKind.BREAK or table.resumed
    ):  # Or one break could be paused for ever.
        table.pausing = True
        name = bold(_name(invocation, open_table))
        when = "the next" if table.resumed else "this"
        open_table.tell_all(notice(name, f" is pausing the game after {when} {game.unit}."))
        return notice("The game will pause at the next break.")
    table.paused_at = invocation.job.now
    line, buttons = screens.break_footer(open_table, last=False)
    open_table.tell_all(notice(*line, buttons=buttons))
    return notice("Paused.")


async def _resume(game: _Game, invocation: Invocation) -> Screen:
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


async def _stop(game: _Game, invocation: Invocation) -> Answer:
    table = await invocation.table()
    if table and table.stop and not table.over:
        return await _vote(game, invocation, agrees=True)
    open_table = await invocation.hosting(game, even_if_empty=True)
    if flow.is_decided(open_table):
        return await _end_break(open_table)
    await flow.stop(open_table, f"{_name(invocation, open_table)} ended it.", by=invocation.person.id)
    if open_table.table.over:
        return notice("Stopped.")
    return notice("Stopped. The others are being asked. Unless they all agree, you are placed last.")


async def _vote(game: _Game, invocation: Invocation, *, agrees: bool) -> Answer:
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


async def _skip(game: _Game, invocation: Invocation) -> Screen:
    """The host or a moderator ends the break. So do all the other players together, if there are several."""
    person, asking = invocation.person.id, await lobby.is_ordinary_player(invocation)
    open_table = await (invocation.open_table(game) if asking else invocation.hosting(game))
    table = open_table.table
    if (
        table.in_lobby
        or table.stop
        or invocation.is_stale(open_table)
        or open_table.phase.kind is not PhaseKind.BREAK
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
    step, answer = table.step, await _end_break(open_table)
    sees_it = invocation.surface == "dm" and any(
        seat.id == person and seat.gets_dms for seat in table.attentive
    )
    return NO_ANSWER if sees_it and table.step != step else answer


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


async def _show_as(game: _Game, invocation: Invocation, *, text_only: bool) -> Screen:
    open_table, request = await invocation.open_table(game, even_if_over=True), invocation.request
    await preferences.set_text_only(invocation.job.connection, request.person.id, request.server, text_only)
    if seat := open_table.table.seat(request.person.id):
        seat.text_only = text_only
    return await _for_viewer(invocation, open_table)


async def _status(game: _Game, invocation: Invocation) -> Screen:
    return await _for_viewer(invocation, await invocation.open_table(game, even_if_over=True))


async def _for_viewer(invocation: Invocation, open_table: OpenTable[Any]) -> Screen:
    """The game so far, as this person likes it shown and with the buttons that they can use."""
    person = invocation.person.id
    screen = _so_far(open_table, person)
    if isinstance(screen.picture, Sheet):
        text_only = await preferences.wants_text_only(invocation.job.connection, person)
        label, verb = ("Pictures", "pictures") if text_only else ("Text only", "text")
        buttons = rows_of([*chain(*screen.buttons), open_table.button(label, verb, in_place=True)])
        screen = replace(screen, buttons=buttons, picture=None if text_only else screen.picture)
    return (
        screen
        if invocation.moderates(open_table.table.server)
        else usable_by(open_table.table, person, screen)
    )


def _so_far(open_table: OpenTable[Any], person: str) -> Screen:
    table = open_table.table
    if table.in_lobby:
        return screens.closed_lobby(open_table, "") if table.over else screens.card(open_table)
    screen = open_table.group_game.status(open_table, person)
    if table.over or table.solo:
        return screen
    waiting = (
        [open_table.name(seat.id) for seat in flow.awaited(open_table)]
        if open_table.phase.kind is PhaseKind.WRITING
        else []
    )
    footer = f"Host: {open_table.name(table.host)}." + (
        f" Still writing: {listed(waiting)}." if waiting else ""
    )
    return replace(screen, body=[*screen.body, note(footer)])


async def _words(game: _Game, invocation: Invocation) -> Answer:
    table = await invocation.table()
    if table and table.over and table.seat(invocation.person.id):
        finished = await invocation.open_table(game, even_if_over=True)
        if late := writing.late_form(invocation, finished):
            return late
    open_table, seat = await invocation.playing(game)
    if seat.resting:
        await flow.mark_active(open_table, seat)
    return await writing.by_form(invocation, open_table, seat, game.form) or game.status(open_table, seat.id)


async def _done(game: _Game, invocation: Invocation) -> Answer:
    open_table, seat = await invocation.playing(game)
    if open_table.phase.kind is PhaseKind.TURN and not invocation.is_stale(open_table):
        return await game.done_with_turn(invocation)
    if seat.resting:
        await flow.mark_active(open_table, seat)
    writing.check_writing(invocation, open_table, seat)
    return await writing.press_done(invocation, open_table, seat)
