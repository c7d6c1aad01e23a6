"""The screens that list the games, and each game's commands."""

from collections.abc import Sequence
from typing import Any

from bot.chat.events import Role, action
from bot.chat.screen import (
    MOST_IN_A_ROW,
    MOST_ROWS,
    Button,
    Item,
    Line,
    Screen,
    bold,
    code,
    joined,
    note,
    rows_of,
)
from bot.commands.declaration import Command
from bot.core.game import Game, GroupGame
from bot.core.invocation import Invocation
from bot.core.job import Services


def first_command(services: Services, game: Game[Any]) -> Command:
    """The command with which a game begins: its first that has a button in help."""
    return _on_help(services, game)[0]


def pitch(services: Services, game: Game[Any]) -> Line:
    typed = code(f"/{game.name} {first_command(services, game).name}")
    return bold(game.title), f": {game.pitch} Type ", typed, "."


def start_button(services: Services, game: Game[Any]) -> Button:
    command = first_command(services, game)
    return Button(command.on_help, action(f"{game.name} {command.name}"), "primary")


def playable_alone(services: Services) -> list[tuple[Game[Any], Command]]:
    """What one person can play right now."""
    return [
        (game, each)
        for game in services.offered
        for each in services.groups[game.name].commands
        if each.alone
    ]


def alone_lines(services: Services) -> list[Item]:
    lines: list[Item] = [
        (code(f"/{game.name} {each.name}"), f" {each.alone}.") for game, each in playable_alone(services)
    ]
    return [(bold("Play right now, by yourself"),), *lines] if lines else []


def alone_buttons(services: Services) -> list[Button]:
    """One row of buttons, for what one person can play right now."""
    return [
        Button(
            each.on_home or f"{game.title} {each.name}",
            action(f"{game.name} {each.name}"),
            "plain" if number else "primary",
        )
        for number, (game, each) in enumerate(playable_alone(services)[:MOST_IN_A_ROW])
    ]


async def overview(invocation: Invocation) -> Screen:
    """Short enough for one screen of a phone. The rest is in `everything`."""
    services = invocation.job.services
    together = [game for game in services.offered if isinstance(game, GroupGame)]
    typed = ((code(f"/{game.name} {first_command(services, game).name}"),) for game in together)
    body: list[Item] = [*alone_lines(services), (bold("With others: "), *joined(typed, " or "), ".")]
    more = [*(start_button(services, game) for game in together), Button("More…", action("parlor games"))]
    return Screen("wordparlor", body, [*filter(None, [alone_buttons(services)]), *rows_of(more)])


async def everything(invocation: Invocation) -> Screen:
    services = invocation.job.services
    # The settings lead to the moderators' other commands.
    shared = [
        command
        for command in services.groups["parlor"].listed
        if command.name == "settings" or (command.name != "help" and command.needs < Role.MODERATOR)
    ]
    body: list[Item] = [
        *(pitch(services, game) for game in services.offered),
        note("Also ", *joined((code(f"/parlor {command.name}"),) for command in shared), "."),
        note("In a DM with me, type words as they are and commands after a !, such as ", code("!help"), "."),
    ]
    return Screen("The games", body, _buttons(services))


async def commands_of(game: Game[Any], invocation: Invocation) -> Screen:
    services = invocation.job.services
    group = services.groups[game.name]
    body: list[Item] = []
    for command in (command for command in group.listed if command.name != "help"):
        body.append((code(f"/{group.name} {command.name}"), f" {command.help}"))
        if command.options:
            body.append(note(*joined(((code(option.usage),) for option in command.options), " ")))
    if typed := [(code(f"!{command.name}"),) for command in group.commands if not command.listed]:
        body.append(("In a DM, any of these works after a !, and so do ", *joined(typed), "."))
    more = [
        Button(command.name.title(), action(f"{game.name} {command.name}"))
        for command in _on_help(services, game)[1:]
        if command.name != "help"
    ]
    return invocation.paged(Screen(f"{game.title} commands", body, rows_of(more)))


def _on_help(services: Services, game: Game[Any]) -> list[Command]:
    return [command for command in services.groups[game.name].commands if command.on_help]


def _buttons(services: Services) -> list[Sequence[Button]]:
    """A row for each game, or if the games are too many, only the button that lists each one's commands."""
    rows: list[Sequence[Button]] = [
        [
            start_button(services, game),
            *(
                Button(c.on_help, action(f"{game.name} {c.name}"))
                for c in _on_help(services, game)[1:]
                if not c.alone
            ),
        ]
        for game in services.offered
    ]
    return rows if len(rows) < MOST_ROWS else rows_of([row[-1] for row in rows])
