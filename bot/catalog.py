"""Every command there is: each game's own, its help, and what the games share under /parlor."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from bot import define, night, privacy
from bot.commands import Command, Group, Option
from bot.events import action
from bot.screen import Button, Item, Line, Screen, bold, code, joined, note
from bot.settings import commands as settings
from bot.standing import stats
from bot.storage import outbox
from bot.table.game import Game
from bot.turn import Turn
from games.common import Refusal


def command_groups(games: Sequence[Game[Any]]) -> dict[str, Group]:
    groups = [
        Group(
            game.name,
            game.pitch,
            [*game.commands(), Command("help", "List these commands.", partial(_help, game))],
            game.offered,
        )
        for game in games
    ]
    page_options = [
        Option("key", "Which pages.", "word", required=True),
        Option("page", "Which one.", "number", least=1),
    ]
    shared = [
        Command("help", "See the games, and how to start one.", _overview),
        *stats.COMMANDS,
        define.COMMAND,
        night.night_command(games),
        *settings.COMMANDS,
        *privacy.COMMANDS,
        Command("page", "Turn to a page of a long screen.", _page, page_options, listed=False),
    ]
    return {group.name: group for group in (*groups, Group("parlor", "What the games share.", shared))}


def usage(option: Option) -> str:
    """An option as it is typed."""
    match option.kind:
        case "flag":
            return option.name
        case "number":
            return f"{option.name}:{option.least}-{option.most}"
        case "choice":
            return f"{option.name}:{'|'.join(option.choices)}"
        case "person":
            return f"{option.name}:@name"
        case _:
            return f"{option.name}:…"


async def _overview(turn: Turn) -> Screen:
    games = turn.work.house.offered
    body: list[Item] = [
        (bold(game.title), f": {game.pitch} Type ", code(f"/{game.name} start"), ".") for game in games
    ]
    shared = turn.work.house.groups["parlor"].listed[1:]
    body.append(note("Also ", *joined((code(f"/parlor {command.name}"),) for command in shared), "."))
    body.append(
        note("In a DM with me, type words as they are and commands after a !, such as ", code("!help"), ".")
    )
    buttons = [
        [
            Button(f"Start {game.title}", action(f"{game.name} start"), "primary"),
            Button(f"{game.title} rules", action(f"{game.name} rules")),
            Button(f"{game.title} commands", action(f"{game.name} help")),
        ]
        for game in games
    ]
    return Screen("wordparlor", body, buttons)


async def _help(game: Game[Any], turn: Turn) -> Screen:
    group = turn.work.house.groups[game.name]
    body: list[Item] = []
    for command in group.listed[:-1]:
        body.append((code(f"/{group.name} {command.name}"), f" {command.help}"))
        if command.options:
            options: list[Line] = [(code(usage(option)),) for option in command.options]
            body.append(note(*joined(options, " ")))
    if typed := [(code(f"!{command.name}"),) for command in group.commands if not command.listed]:
        body.append(("In a DM, any of these works after a !, and so do ", *joined(typed), "."))
    return Screen(f"{game.title} commands", body, [[Button("Rules", action(f"{game.name} rules"))]])


async def _page(turn: Turn) -> Screen:
    pages = await outbox.pages(turn.work.connection, turn.text("key"))
    number = turn.number("page") or 1
    if number > len(pages):
        raise Refusal("That page is no longer kept.")
    return pages[number - 1]
