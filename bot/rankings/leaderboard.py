"""A server's leaderboard for one game."""

from functools import partial
from typing import Any

from bot.chat.events import action
from bot.chat.phrases import counted, place
from bot.chat.screen import Button, Item, Line, Screen, bold, code, note
from bot.commands.declaration import Command, Option
from bot.core.game import Game
from bot.core.invocation import Invocation
from bot.core.job import Job
from bot.core.settings import settings_of
from bot.rankings.extras import extras_of
from bot.rankings.ratings import rating_of
from bot.rankings.records import described_bests
from bot.storage.rankings.standings import PERIODS, Board, Excerpt, Standing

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


async def leaderboard(job: Job, game: Game[Any], server: str, person: str, period: str) -> Screen:
    board = Board(server, game.name, period, job.now, (await settings_of(job, server)).calendar_of(period))
    seen = await board.excerpt(job.connection, SHOWN, person)
    top, own = seen.top, seen.own
    body: list[Item] = [_line(row, seen) for row in top]
    if own and own not in top:
        body += [("…",), _line(own, seen)]
    extra_lines = [
        line
        for extra in extras_of(job.services, game.name)
        for line in await extra.leaderboard_lines(job, server, person, period)
    ]
    if own:
        bests = ", ".join(described_bests(game.unit, await board.bests(job.connection, own)))
        body.append((f"Your rank: {own.rank:,}. {counted(own.games, 'game')}, {bests}.",))
    elif extra_lines and not top:
        body.append(("No game at a table counts yet. Type ", code(f"/{game.name} start"), "."))
    else:
        body.append(
            (f"{'You are not' if top else 'Nobody is'} on it yet. Type ", code(f"/{game.name} start"), ".")
        )
    body += [note(f"{game.ranking} ★ is the rating." if seen.skills else game.ranking), *extra_lines]
    others = [
        Button(title, action(f"{game.name} leaderboard {other}", in_place=True))
        for other, title in _TITLES.items()
        if other != period
    ]
    return Screen(f"{game.title} leaderboard · {_TITLES[period].lower()}", body, [others])


async def _show(game: Game[Any], invocation: Invocation) -> Screen:
    server = invocation.server_for("leaderboard")
    return await leaderboard(
        invocation.job, game, server, invocation.person.id, invocation.text("period") or "all"
    )


def _line(row: Standing, seen: Excerpt) -> Line:
    """Only what ranks the player, and their rating, so that it fits one line of a phone."""
    rated = f" · ★{rating_of(seen.skills[row.person])}" if row.person in seen.skills else ""
    return (
        f"{place(row.rank)} " if row.wins else f"{row.rank}. ",  # A medal takes a win.
        bold(seen.labels[row.person]),
        f" · {counted(row.wins, 'win')} · {counted(row.points, 'point')}{rated}",
    )
