"""The bot arriving in a server, and leaving it."""

from bot.courier import Post
from bot.events import action
from bot.help_screens import start_button
from bot.screen import Button, Line, Screen, code
from bot.storage import chores, erasure, seen
from bot.table import delivery
from bot.table.game import GroupGame
from bot.work import Chore, Work

KEPT_AFTER_REMOVAL = 30 * 24 * 3600
_ERASE = "erase server"


async def installed(server: str, channel: str | None, work: Work) -> None:
    await work.cancel(_ERASE, server)
    if channel:
        work.post(Post(channel, _welcome(work, in_dm=False)))


async def greet(person: str, work: Work) -> None:
    if await seen.mark(work.connection, [f"{person} greeted"], work.now):
        work.post(Post(person, _welcome(work, in_dm=True)))


async def removed(server: str, work: Work) -> None:
    await delivery.server_gone(server, work)
    await work.schedule(_ERASE, server, work.now + KEPT_AFTER_REMOVAL)


async def roll_call(present: frozenset[str], work: Work) -> None:
    """Catches up with the servers that added or removed the bot while it was not listening."""
    platform = work.house.courier.traits.platform
    leaving = await chores.subjects(work.connection, platform, _ERASE)
    for server in leaving & present:
        await installed(server, None, work)
    for server in await erasure.servers_on(work.connection, platform) - present - leaving:
        await removed(server, work)


async def _erase(work: Work, server: str) -> None:
    await erasure.erase_server(work.connection, work.tables, server)


def _welcome(work: Work, *, in_dm: bool) -> Screen:
    """Its button starts the first game that can be played where it is shown."""
    first = work.house.offered[0]
    game = next(game for game in work.house.offered if isinstance(game, GroupGame) != in_dm)
    more: Line = (code("/parlor help"), " shows every game.")
    if in_dm:
        more = ("To play with others, add me to a channel and type ", code(f"/{first.name} start"), " there.")
    return Screen(
        "Hello! I host word card games.",
        [(f"Try {game.title}. {game.pitch} It takes a minute to learn.",), more],
        [[start_button(game), Button("All games", action("parlor help"))]],
    )


CHORES: dict[str, Chore] = {_ERASE: _erase}
