"""One person's figures in each game, and the server's records."""

from typing import Any

from bot.chat.events import action
from bot.chat.labels import label
from bot.chat.phrases import counted
from bot.chat.screen import Button, Item, Screen, bold, note, rows_of
from bot.commands.declaration import Command, Option, identified
from bot.core.game import Game
from bot.core.invocation import Invocation
from bot.core.job import Job
from bot.rankings import records
from bot.rankings.extras import extras_of
from bot.rankings.ratings import rating
from bot.storage import names
from bot.storage.rankings import language_bests, profiles
from bot.storage.rankings.standings import Board
from games.words.language import DEFAULT


async def _stats(invocation: Invocation) -> Screen:
    server, games = invocation.server_for("figures"), invocation.job.services.offered
    person = identified(invocation.options.get("person", invocation.person))
    body = [item for game in games for item in await _in_game(invocation.job, game, server, person.id)]
    buttons = [Button(f"{game.title} leaderboard", action(f"{game.name} leaderboard")) for game in games]
    return Screen(
        f"Stats · {label(person.id, person.name)}",
        body or [("No finished games here yet.",)],
        rows_of(
            [
                *buttons,
                Button("Season", action("parlor season")),
                Button("Server records", action("parlor records")),
            ]
        ),
    )


async def _in_game(job: Job, game: Game[Any], server: str, person: str) -> list[Item]:
    board = Board(server, game.name)
    standing = await board.standing(job.connection, person)
    profile = (await profiles.of(job.connection, server, game.name, [person])).get(person)
    figures, feats = [], []
    if standing:
        figures = [counted(standing.games, "game"), counted(standing.wins, "win"), f"rank {standing.rank:,}"]
        feats = records.described_bests(game.unit, await board.bests(job.connection, standing))
    bests = {DEFAULT: profile} | {
        code: (await language_bests.of(job.connection, server, game.name, code, [person])).get(person)
        for code in await language_bests.languages(job.connection, server, game.name)
    }
    if profile and profile.skill is not None:
        figures.append(f"rating {rating(profile)}")
    for code, own in bests.items():
        if own and own.longest_word:
            feats.append(f"longest word{records.in_language(code)} {own.longest_word}")
    if profile and profile.best_streak:
        feats.append(f"winning streak {profile.streak} (best {profile.best_streak})")
    if streak := await game.streak(job, server, person):
        (feats if standing else figures).append(streak)
    headline: list[Item] = [(bold(game.title), f" · {' · '.join(figures)}")] if figures else []
    lines = headline + ([note(" · ".join(feats))] if feats else [])
    for extra in extras_of(job.services, game.name):
        lines += await extra.stats_lines(job, server, person)
    return lines


async def _records(invocation: Invocation) -> Screen:
    server = invocation.server_for("figures")
    connection = invocation.job.connection
    held = [
        (game, record)
        for game in invocation.job.services.offered
        for record in await records.standing(connection, server, game.name)
    ]
    labels = await names.labelled(
        connection, server, {each.holder.person: each.holder.name for _, each in held}
    )
    body: list[Item] = [
        (f"{game.title} {each.described(game.unit)}: ", bold(labels[each.holder.person]))
        for game, each in held
    ]
    return Screen("Server records", body or [("None yet.",)], [[Button("Games", action("parlor help"))]])


COMMANDS = [
    Command(
        "stats",
        "See games, wins, ratings, bests and streaks.",
        _stats,
        [Option("person", "Whose. By default, yours.", "person")],
    ),
    Command("records", "See this server's records.", _records, listed=False),
]
