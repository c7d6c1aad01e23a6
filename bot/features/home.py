"""A person's front page: how to play, where they stand, and who leads their server."""

from typing import Any

from bot.chat.events import Role, action
from bot.chat.phrases import counted, place
from bot.chat.screen import Button, Item, Screen, bold, note
from bot.core.game import Game
from bot.core.job import Job, Services
from bot.features.help_screens import first_command, pitch
from bot.storage import names
from bot.storage.standings import Board, Standing

SHOWN = 5


async def home(job: Job, server: str, person: str, role: Role = Role.MEMBER) -> Screen:
    """Someone from outside the server is shown the games, and nothing of the server's own."""
    games, inside = job.services.offered, role >= Role.GUEST
    body: list[Item] = [
        ("Type a game's command in a channel. Others press Join, and you all answer me by DM.",)
    ]
    for game in games:
        body += [(), pitch(job.services, game)]
        if inside:
            body += await _standings(job, Board(server, game.name), person)
    stats = Button("My stats", action("parlor stats"))
    # Only Slack shows it, which takes any number of rows.
    return Screen(
        "wordparlor", body, [*(_buttons(job.services, game) for game in games), [stats]] if inside else []
    )


async def _standings(job: Job, board: Board, person: str) -> list[Item]:
    top = await board.top(job.connection, SHOWN)
    if not top:
        return [note("Nobody here has played it yet.")]
    labels = await names.labelled(job.connection, board.server, {row.person: row.name for row in top})
    lines: list[Item] = [
        (f"{place(row.rank)} ", bold(labels[row.person]), f" · {_figures(row)}") for row in top
    ]
    own = await board.standing(job.connection, person)
    yours = f"Your rank: {own.rank:,} · {_figures(own)}" if own else "You have not played it yet."
    return [*lines, note(yours)]


def _figures(row: Standing) -> str:
    return f"{counted(row.wins, 'win')} in {counted(row.games, 'game')} · {counted(row.points, 'point')}"


def _buttons(services: Services, game: Game[Any]) -> list[Button]:
    first = first_command(services, game)
    return [
        Button(
            command.on_home, action(f"{game.name} {command.name}"), "primary" if command is first else "plain"
        )
        for command in services.groups[game.name].commands
        if command.on_home
    ]
