"""The commands that show results."""

from typing import Annotated

import typer

from adapters.cli.loop import awaited
from adapters.cli.streams import AsJson, report, write
from adapters.settings import Settings
from bot.storage.sql.location import sqlite_file
from games.common import Refusal


def leaderboard(
    context: typer.Context,
    game: Annotated[str, typer.Argument(metavar="GAME", help="Its slash command's name, such as wow.")],
    as_json: AsJson = False,
) -> None:
    """Show the terminal table's leaderboard, over all time."""
    from adapters.game_list import all_games
    from adapters.terminal.room import SERVER
    from bot.chat.labels import labels
    from bot.chat.phrases import counted, listed
    from bot.rankings.ratings import FIRST_RATING, rating
    from bot.storage import names
    from bot.storage.rankings import profiles
    from bot.storage.rankings.standings import Board, Standing
    from bot.storage.sql.database import open_database

    settings: Settings = context.obj
    games = all_games(settings)
    if game.lower() not in (known.name for known in games):
        offered = [known.name for known in games if known.offered]
        raise Refusal(f"There is no game called {game}. Try {listed(offered, 'or')}.")

    async def read() -> list[tuple[Standing, str, int]]:
        """Each line of the leaderboard, with the player's name and rating."""
        async with open_database(settings.database.url) as database, database.connect() as connection:
            top = await Board(SERVER, game.lower()).top(connection)
            called = await names.current(connection, SERVER, {row.person: row.name for row in top})
            kept = await profiles.of(connection, SERVER, game.lower(), called)
        ratings = {person: rating(profile) for person, profile in kept.items()}
        return [(row, called[row.person], ratings.get(row.person, FIRST_RATING)) for row in top]

    path = sqlite_file(settings.database.url)
    rows = [] if path and not path.exists() else awaited(read())  # Opening a file would create it.
    shown = labels({row.person: name for row, name, _ in rows})
    for row, name, rated in rows:
        figures = {
            "games": row.games,
            "wins": row.wins,
            "points": row.points,
            "best": row.best,
            "rank": row.rank,
            "rating": rated,
        }
        counts = counted(row.wins, "win"), counted(row.points, "point"), counted(row.games, "game")
        text = f"{', '.join(counts)}, best {row.best}"
        report({"player": name} | figures, f"{row.rank}. {shown[row.person]}: {text}", as_json=as_json)
    if not (rows or as_json):
        write("Nobody has finished a game at the terminal table yet.")


def export(
    context: typer.Context,
    server: Annotated[
        str | None, typer.Option(metavar="ID", help="It may be left out if only one server has results.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Print a server's results as CSV. Contests that are still open are left out."""
    from adapters.game_list import all_games
    from bot.contests.contest import ContestHost
    from bot.features.export import Row, as_csv, columns, results_of, servers_with_results
    from bot.storage.sql.database import open_database

    settings: Settings = context.obj
    contests = [
        each for game in all_games(settings) if isinstance(game, ContestHost) for each in game.contests
    ]

    async def read() -> list[Row]:
        async with open_database(settings.database.url) as database, database.connect() as connection:
            chosen = _chosen(server, await servers_with_results(connection))
            return await results_of(connection, chosen, contests) if chosen else []

    if (path := sqlite_file(settings.database.url)) and not path.exists():
        raise Refusal(f"There is no database at {path}.")
    rows = awaited(read())
    if as_json:
        keys = columns(rows)
        for row in rows:
            report(dict(zip(keys, row, strict=False)), "", as_json=True)
    else:
        write(as_csv(rows).removesuffix("\n"))


def _chosen(asked: str | None, servers: list[str]) -> str | None:
    """The server that is meant. Its id may be given with or without its platform."""
    meant = [server for server in servers if asked in (None, server, server.partition(":")[2])]
    if len(meant) == 1 or not (asked or servers):
        return next(iter(meant), None)
    known = ", ".join(servers[:10]) + (" and more" if len(servers) > 10 else "") or "none"
    problem = "Name a server with --server." if meant else f"The server {asked} has no results."
    raise Refusal(f"{problem} Those with results: {known}.")
