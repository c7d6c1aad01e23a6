"""A person's front page: what they can play now, where they stand, and who leads their server."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any

from bot.chat.events import Role, action
from bot.chat.phrases import counted, place
from bot.chat.screen import Button, Item, Screen, bold, note
from bot.core import access
from bot.core.game import Game
from bot.core.job import Job, Services
from bot.features.help_screens import alone_lines, first_command, pitch
from bot.features.seasons.screens import SEASON, own_line
from bot.storage.rankings.standings import Board, Standing

SHOWN = 5


class OnHome(ABC):
    """Mixed into a `Game`, offered or not, that has something with which the front page leads."""

    @abstractmethod
    async def at_a_glance(self, job: Job, server: str, person: str) -> Screen:
        """The game's part of the front page, whose body and buttons are shown before the rest."""


async def home(job: Job, server: str, person: str, role: Role = Role.MEMBER) -> Screen:
    """Someone from outside the server is shown the games, and nothing of the server's own."""
    services, inside = job.services, role >= Role.GUEST and await access.lets_in(job, server, role)
    body: list[Item] = []
    rows: list[Sequence[Button]] = []  # Only Slack shows this screen, and takes any number of rows.
    if inside:
        for host in services.games.values():
            if isinstance(host, OnHome):
                part = await host.at_a_glance(job, server, person)
                body += [*part.body, ()]
                rows += part.buttons
        body += [*alone_lines(services), *filter(None, [await own_line(job, server, person)]), ()]
    body.append(("Type a game's command in a channel. Others press Join, and you all answer me by DM.",))
    for game in services.offered:
        body += [(), pitch(services, game)]
        if inside:
            body += await _standings(job, Board(server, game.name), person)
    rows += [_buttons(services, game) for game in services.offered]
    rows.append(
        [Button("My stats", action("parlor stats")), SEASON, Button("Reminders", action("parlor notify"))]
    )
    return Screen("wordparlor", body, rows if inside else [])


async def _standings(job: Job, board: Board, person: str) -> list[Item]:
    seen = await board.excerpt(job.connection, SHOWN, person)
    if not seen.top:
        return [note("Nobody here has played it yet.")]
    lines: list[Item] = [
        (f"{place(row.rank)} ", bold(seen.labels[row.person]), f" · {_figures(row)}") for row in seen.top
    ]
    own = seen.own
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
