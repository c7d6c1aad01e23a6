"""The week's buttons. A DM has no server, so each carries its own where a table's button has the table."""

from bot.chat.events import action
from bot.chat.screen import Button, Tone
from bot.commands.declaration import NeedsServer
from bot.core.invocation import Invocation
from bot.storage import challenge

GAME = "challenge"


def button(label: str, verb: str, server: str, day: int | None = None, tone: Tone = "plain") -> Button:
    """With a `day`, it is for that week alone."""
    return Button(label, action(f"{GAME} {verb}", server, day), tone)


def play_button(server: str, label: str = "Play") -> Button:
    return button(label, "start", server, tone="primary")


async def server_of(invocation: Invocation) -> str:
    """Where they are. In a DM: their button's, their table's, or the only one where they have played."""
    if invocation.request.server:
        return invocation.request.server
    played = await challenge.servers_of(invocation.job.connection, invocation.person.id)
    table = await invocation.job.tables.of_person(invocation.person.id)
    seated = [table.server] if table and table.server and table.timed else []
    if on_button := invocation.request.table:
        servers = [on_button] if on_button in (*played, *seated) else []
    else:
        servers = seated or played
    if len(servers) != 1:
        raise NeedsServer("words and challenge")
    invocation.job.services.members.check(servers[0], invocation.person.id)
    return servers[0]


def day_of(invocation: Invocation) -> int | None:
    return invocation.request.step if invocation.request.table else None
