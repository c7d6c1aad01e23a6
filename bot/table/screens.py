"""The screens that every table shows, whatever its game."""

from typing import Any

from bot.screen import Button, Item, Line, Screen, Time, bold, code, joined, note, notice
from bot.table.model import Seat
from bot.table.sitting import PAUSE_SECONDS, Sitting
from games.common import Kind


def seat_name(seat: Seat) -> str:
    return f"{seat.name} 🤖" if seat.level else seat.name


def card(sitting: Sitting[Any]) -> Screen:
    """The lobby, and then the game at a glance."""
    return _lobby(sitting) if sitting.table.in_lobby else _under_way(sitting)


def closed_lobby(sitting: Sitting[Any], reason: str) -> Screen:
    reopen = sitting.button("Open it again", "rematch", "primary")
    return notice(f"The {sitting.game.title} lobby is closed. {reason}", buttons=[reopen])


def finished_card(sitting: Sitting[Any]) -> Screen:
    return notice(f"This game of {sitting.game.title} is over.")


def welcome(sitting: Sitting[Any]) -> Screen:
    return Screen(
        body=[
            (
                "You are in a game of ",
                bold(sitting.game.title),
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


def sat_out(sitting: Sitting[Any]) -> Screen:
    return notice(
        f"You were silent for two {sitting.game.unit}s, so nobody will wait for you. "
        "Write anything to come back.",
        buttons=[sitting.button("I'm back", "join", "primary"), sitting.button("Leave", "leave")],
    )


def back_from_outage(sitting: Sitting[Any]) -> Screen:
    buttons = writing_buttons(sitting) if sitting.phase.kind is Kind.WRITING else []
    return notice(
        "I was away for a moment, so you have your time back. Nothing is lost. Time is up ",
        sitting.ends,
        ".",
        buttons=buttons,
    )


def writing_buttons(sitting: Sitting[Any]) -> list[Button]:
    return [sitting.button("Enter words", "words", "primary", this_step=True), done_button(sitting)]


def done_button(sitting: Sitting[Any]) -> Button:
    return sitting.button("Done", "done", this_step=True)


def bot_button(sitting: Sitting[Any]) -> list[Button]:
    """Empty for a game with no computer players."""
    return [sitting.button("Add a bot", "bot")] if sitting.group_game.has_computers else []


def options_button(sitting: Sitting[Any]) -> list[Button]:
    """Empty for a game with no options."""
    return [sitting.button("Options", "options")] if sitting.group_game.start_options else []


def break_footer(sitting: Sitting[Any], *, last: bool) -> tuple[Line, Button]:
    """What comes after a break, and the button that brings it on."""
    paused_at = sitting.table.paused_at
    if paused_at is not None:
        line = (
            bold("Paused."),
            " Unless the host resumes, the game stops ",
            Time(paused_at + PAUSE_SECONDS),
            ".",
        )
        return line, sitting.button("Resume", "resume", "primary")
    coming = "Final scores" if last else f"Next {sitting.game.unit}"
    return (f"{coming} ", sitting.ends, "."), sitting.button(coming, "skip", "primary", this_step=True)


def _lobby(sitting: Sitting[Any]) -> Screen:
    table, game = sitting.table, sitting.group_game
    join, rules = sitting.button("Join", "join", "primary"), sitting.button("Rules", "rules")
    body: list[Item] = [(game.pitch,), *_options(sitting)]
    if not table.host:
        body.append(("Press Join to play. The first to join is the host.",))
        return Screen(f"{game.title} lobby", body, [[join, rules]])
    host = bold(sitting.name(table.host))
    body += [_players(sitting), ("Press Join to play. ", host, " presses Go when everyone is in.")]
    rows = [
        [join, sitting.button("Go", "go", "primary"), *bot_button(sitting), sitting.button("Leave", "leave")],
        [*options_button(sitting), *game.lobby_buttons(sitting), rules],
    ]
    return Screen(f"{game.title} lobby", body, rows)


def _under_way(sitting: Sitting[Any]) -> Screen:
    game = sitting.group_game
    options = _options(sitting)
    buttons = [sitting.button("Join", "join")] if game.takes_latecomers else []
    buttons += [sitting.button(label, label.lower()) for label in ("Status", "Leave", "Rules")]
    if sitting.work.house.courier.traits.threads:
        status = game.status(sitting, None)
        pointer = ("Follow the game in this thread, and answer by DM or with the buttons there.",)
        return Screen(status.title, [*options, *status.body, pointer], [buttons])
    return Screen(f"{game.title} is under way", [*options, _players(sitting)], [buttons])


def _options(sitting: Sitting[Any]) -> list[Item]:
    described = sitting.group_game.describe(sitting.table.options)
    return [note(described)] if described else []


def _players(sitting: Sitting[Any]) -> Line:
    return "Players: ", *joined(_player(sitting, seat) for seat in sitting.table.present)


def _player(sitting: Sitting[Any], seat: Seat) -> Line:
    details = [
        detail for detail in (seat.level, sitting.group_game.describe_seat(sitting.table, seat)) if detail
    ]
    return bold(seat_name(seat)), f" ({', '.join(details)})" if details else ""
