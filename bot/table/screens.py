"""The screens that every table shows, whatever its game."""

from typing import Any

from bot.chat.screen import Button, Item, Line, Screen, Time, bold, code, joined, note, notice
from bot.core.open_table import PAUSE_SECONDS, OpenTable
from bot.storage.table_model import Seat
from games.common import Kind


def seat_name(seat: Seat) -> str:
    return f"{seat.name} 🤖" if seat.level else seat.name


def card(open_table: OpenTable[Any]) -> Screen:
    """The lobby, and then the game at a glance."""
    return _lobby(open_table) if open_table.table.in_lobby else _under_way(open_table)


def closed_lobby(open_table: OpenTable[Any], reason: str) -> Screen:
    reopen = open_table.button("Open it again", "rematch", "primary")
    return notice(f"The {open_table.game.title} lobby is closed. {reason}", buttons=[reopen])


def finished_card(open_table: OpenTable[Any]) -> Screen:
    return notice(f"This game of {open_table.game.title} is over.")


def welcome(open_table: OpenTable[Any]) -> Screen:
    return Screen(
        body=[
            (
                "You are in a game of ",
                bold(open_table.game.title),
                ". The cards will come here, and you answer here.",
            ),
            note(
                "Commands start with !, such as ",
                code("!done"),
                ", ",
                code("!leave"),
                " and ",
                code("!help"),
                ".",
            ),
        ]
    )


def dm_closed(seat: Seat) -> Screen:
    return notice(bold(seat.name), ", I cannot DM you. Play with the buttons in this channel.")


def sat_out(open_table: OpenTable[Any]) -> Screen:
    return notice(
        f"You were silent for two {open_table.game.unit}s, so nobody will wait for you. "
        "Write anything to come back.",
        buttons=[open_table.button("I'm back", "join", "primary"), open_table.button("Leave", "leave")],
    )


def back_from_outage(open_table: OpenTable[Any]) -> Screen:
    buttons = writing_buttons(open_table) if open_table.phase.kind is Kind.WRITING else []
    return notice(
        "I was away for a moment, so you have your time back. Nothing is lost. Time is up ",
        open_table.ends,
        ".",
        buttons=buttons,
    )


def writing_buttons(open_table: OpenTable[Any]) -> list[Button]:
    return [open_table.button("Enter words", "words", "primary", this_step=True), done_button(open_table)]


def done_button(open_table: OpenTable[Any]) -> Button:
    return open_table.button("Done", "done", this_step=True)


def bot_button(open_table: OpenTable[Any]) -> list[Button]:
    """Empty for a game with no computer players."""
    return [open_table.button("Add a bot", "bot")] if open_table.group_game.has_computers else []


def options_button(open_table: OpenTable[Any]) -> list[Button]:
    """Empty for a game with no options."""
    return [open_table.button("Options", "options")] if open_table.group_game.start_options else []


def break_footer(open_table: OpenTable[Any], *, last: bool) -> tuple[Line, Button]:
    """What comes after a break, and the button that brings it on."""
    paused_at = open_table.table.paused_at
    if paused_at is not None:
        line = (
            bold("Paused."),
            " Unless the host resumes, the game stops ",
            Time(paused_at + PAUSE_SECONDS),
            ".",
        )
        return line, open_table.button("Resume", "resume", "primary")
    coming = "Final scores" if last else f"Next {open_table.game.unit}"
    return (f"{coming} ", open_table.ends, "."), open_table.button(coming, "skip", "primary", this_step=True)


def _lobby(open_table: OpenTable[Any]) -> Screen:
    table, game = open_table.table, open_table.group_game
    join, rules = open_table.button("Join", "join", "primary"), open_table.button("Rules", "rules")
    body: list[Item] = [(game.pitch,), *_options(open_table)]
    if not table.host:
        body.append(("Press Join to play. The first to join is the host.",))
        return Screen(f"{game.title} lobby", body, [[join, rules]])
    host = bold(open_table.name(table.host))
    body += [_players(open_table), ("Press Join to play. ", host, " presses Go when everyone is in.")]
    rows = [
        [
            join,
            open_table.button("Go", "go", "primary"),
            *bot_button(open_table),
            open_table.button("Leave", "leave"),
        ],
        [*options_button(open_table), *game.lobby_buttons(open_table), rules],
    ]
    return Screen(f"{game.title} lobby", body, rows)


def _under_way(open_table: OpenTable[Any]) -> Screen:
    game = open_table.group_game
    options = _options(open_table)
    buttons = [open_table.button("Join", "join")] if game.takes_latecomers else []
    buttons += [open_table.button(label, label.lower()) for label in ("Status", "Leave", "Rules")]
    if open_table.job.capabilities.threads:
        status = game.status(open_table, None)
        pointer = ("Follow the game in this thread, and answer by DM or with the buttons there.",)
        return Screen(status.title, [*options, *status.body, pointer], [buttons])
    return Screen(f"{game.title} is under way", [*options, _players(open_table)], [buttons])


def _options(open_table: OpenTable[Any]) -> list[Item]:
    described = open_table.group_game.describe(open_table.table.options)
    return [note(described)] if described else []


def _players(open_table: OpenTable[Any]) -> Line:
    return "Players: ", *joined(_player(open_table, seat) for seat in open_table.table.present)


def _player(open_table: OpenTable[Any], seat: Seat) -> Line:
    details = [
        detail
        for detail in (seat.level, open_table.group_game.describe_seat(open_table.table, seat))
        if detail
    ]
    return bold(seat_name(seat)), f" ({', '.join(details)})" if details else ""
