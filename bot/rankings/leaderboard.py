"""A server's leaderboard for one game."""

from functools import partial
from typing import Any

from bot.chat.events import action
from bot.chat.phrases import counted, place
from bot.chat.screen import Button, Item, Line, Screen, bold, code, note
from bot.commands.declaration import Command, NeedsServer, Option
from bot.core.game import Game
from bot.core.invocation import Invocation
from bot.core.job import Job
from bot.core.settings import settings_of
from bot.storage import names
from bot.storage.standings import PERIODS, Board, Standing

SHOWN = 10
_TITLES = {"week": "This week", "month": "This month", "all": "All time"}


def leaderboard_command(game: Game[Any]) -> Command:
    period = Option("period", "This week, this month, or all time (the default).", "choice", list(PERIODS))
    return Command(
        "leaderboard",
        "See this server's best players, and your rank.",
        partial(_show, game),
        [period],
        aliases=("score", "scores"),
        on_home=f"{game.title} leaderboard",
    )


async def leaderboard(job: Job, game: Game[Any], server: str, person: str, period: str = "all") -> Screen:
    board = Board(server, game.name, period, job.now, (await settings_of(job, server)).calendar_of(period))
    top = await board.top(job.connection, SHOWN)
    own = next((row for row in top if row.person == person), None) or await board.standing(
        job.connection, person
    )
    shown = {row.person: row.name for row in [*top, own] if row}
    labels = await names.labelled(job.connection, server, shown)
    body: list[Item] = [_line(game, row, labels[row.person]) for row in top]
    if own and own not in top:
        body += [("…",), _line(game, own, labels[person])]
    if own:
        body.append((f"Your rank: {own.rank:,}.",))
    else:
        body.append(
            (f"{'You are not' if top else 'Nobody is'} on it yet. Type ", code(f"/{game.name} start"), ".")
        )
    body.append(note(game.ranking))
    others = [
        Button(title, action(f"{game.name} leaderboard {other}", in_place=True))
        for other, title in _TITLES.items()
        if other != period
    ]
    return Screen(f"{game.title} leaderboard · {_TITLES[period].lower()}", body, [others])


async def _show(game: Game[Any], invocation: Invocation) -> Screen:
    server = invocation.request.server
    if not server:
        raise NeedsServer("leaderboard")
    return await leaderboard(
        invocation.job, game, server, invocation.person.id, invocation.text("period") or "all"
    )


def _line(game: Game[Any], row: Standing, label: str) -> Line:
    figures = [counted(row.wins, "win"), counted(row.points, "point"), counted(row.games, "game")]
    return f"{place(row.rank)} ", bold(label), f" · {' · '.join(figures)} · best {game.unit} {row.best}"
