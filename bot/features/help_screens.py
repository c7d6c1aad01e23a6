"""The screens that list the games, and each game's commands."""

from collections.abc import Sequence
from typing import Any

from bot.chat.events import action
from bot.chat.screen import MOST_ROWS, Button, Item, Line, Screen, bold, code, joined, note, rows_of
from bot.core.game import Game
from bot.core.invocation import Invocation


def pitch(game: Game[Any]) -> Line:
    return bold(game.title), f": {game.pitch} Type ", code(f"/{game.name} start"), "."


def start_button(game: Game[Any]) -> Button:
    return Button(f"Start {game.title}", action(f"{game.name} start"), "primary")


async def overview(invocation: Invocation) -> Screen:
    games = invocation.job.services.offered
    shared = [
        command for command in invocation.job.services.groups["parlor"].listed if command.name != "help"
    ]
    body: list[Item] = [
        *map(pitch, games),
        note("Also ", *joined((code(f"/parlor {command.name}"),) for command in shared), "."),
        note("In a DM with me, type words as they are and commands after a !, such as ", code("!help"), "."),
    ]
    return Screen("wordparlor", body, _buttons(games))


async def commands_of(game: Game[Any], invocation: Invocation) -> Screen:
    group = invocation.job.services.groups[game.name]
    body: list[Item] = []
    for command in (command for command in group.listed if command.name != "help"):
        body.append((code(f"/{group.name} {command.name}"), f" {command.help}"))
        if command.options:
            body.append(note(*joined(((code(option.usage),) for option in command.options), " ")))
    if typed := [(code(f"!{command.name}"),) for command in group.commands if not command.listed]:
        body.append(("In a DM, any of these works after a !, and so do ", *joined(typed), "."))
    return Screen(f"{game.title} commands", body, [[Button("Rules", action(f"{game.name} rules"))]])


def _buttons(games: Sequence[Game[Any]]) -> list[Sequence[Button]]:
    """A row for each game, or if they are too many, only the button for its commands."""
    rows: list[Sequence[Button]] = [
        [
            start_button(game),
            Button(f"{game.title} rules", action(f"{game.name} rules")),
            Button(f"{game.title} commands", action(f"{game.name} help")),
        ]
        for game in games
    ]
    return rows if len(rows) <= MOST_ROWS else rows_of([row[-1] for row in rows])
