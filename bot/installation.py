"""The bot arriving in a server, and leaving it."""

from bot.courier import Post
from bot.events import action
from bot.screen import Button, Screen, code, note
from bot.storage import chores, erasure
from bot.table import delivery
from bot.work import Chore, Work

KEPT_AFTER_REMOVAL = 30 * 24 * 3600
_ERASE = "erase server"


async def installed(server: str, channel: str | None, work: Work) -> None:
    await work.cancel(_ERASE, server)
    if channel:
        work.post(Post(channel, _welcome(work)))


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


def _welcome(work: Work) -> Screen:
    first = work.house.offered[0]
    return Screen(
        "Hello! I host word card games.",
        [
            (f"Try {first.title}. {first.pitch} It takes a minute to learn, alone or with friends.",),
            note(code("/parlor help"), " shows every game."),
        ],
        [
            [
                Button(f"Start {first.title}", action(f"{first.name} start"), "primary"),
                Button("All games", action("parlor help")),
            ]
        ],
    )


CHORES: dict[str, Chore] = {_ERASE: _erase}
