"""The command that shows the terminal table's results."""

from typing import Annotated

import typer

from adapters.cli.loop import awaited
from adapters.cli.streams import AsJson, report, write
from adapters.config import Settings
from bot.storage.location import sqlite_file
from games.common import Refusal


def leaderboard(
    context: typer.Context,
    game: Annotated[str, typer.Argument(metavar="GAME", help="Its slash command's name, such as wow.")],
    as_json: AsJson = False,
) -> None:
    """Show the terminal table's leaderboard, over all time."""
    from adapters.terminal.room import SERVER
    from adapters.wiring import all_games
    from bot.chat.phrases import counted, listed
    from bot.storage.database import open_database
    from bot.storage.standings import Board, Standing

    settings: Settings = context.obj
    games = all_games(settings)
    if game.lower() not in (known.name for known in games):
        offered = [known.name for known in games if known.offered]
        raise Refusal(f"There is no game called {game}. Try {listed(offered, 'or')}.")

    async def read() -> list[Standing]:
        async with open_database(settings.database.url) as database, database.connect() as connection:
            return await Board(SERVER, game.lower()).top(connection)

    path = sqlite_file(settings.database.url)
    rows = [] if path and not path.exists() else awaited(read())  # Opening a file would create it.
    for row in rows:
        figures = {
            "games": row.games,
            "wins": row.wins,
            "points": row.points,
            "best": row.best,
            "rank": row.rank,
        }
        counts = counted(row.wins, "win"), counted(row.points, "point"), counted(row.games, "game")
        text = f"{', '.join(counts)}, best {row.best}"
        report({"player": row.name} | figures, f"{row.rank}. {row.name}: {text}", as_json=as_json)
    if not (rows or as_json):
        write("Nobody has finished a game at the terminal table yet.")
