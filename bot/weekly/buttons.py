"""The week's buttons. A DM has no server, so each carries its own where a table's button has the table."""

from bot.commands import NeedsServer
from bot.events import action
from bot.screen import Button, Tone
from bot.storage import challenge
from bot.turn import Turn

GAME = "challenge"


def button(label: str, verb: str, server: str, day: int | None = None, tone: Tone = "plain") -> Button:
    """With a `day`, it is for that week alone."""
    return Button(label, action(f"{GAME} {verb}", server, day), tone)


def play_button(server: str, label: str = "Play") -> Button:
    return button(label, "start", server, tone="primary")


async def server_of(turn: Turn) -> str:
    """Where they are. In a DM: their button's, their table's, or the only one where they have played."""
    if turn.request.server:
        return turn.request.server
    played = await challenge.servers_of(turn.work.connection, turn.person.id)
    table = await turn.work.tables.of_person(turn.person.id)
    seated = [table.server] if table and table.server and table.timed else []
    if on_button := turn.request.table:
        servers = [on_button] if on_button in (*played, *seated) else []
    else:
        servers = seated or played
    if len(servers) != 1:
        raise NeedsServer("words and challenge")
    turn.work.house.members.check(servers[0], turn.person.id)
    return servers[0]


def day_of(turn: Turn) -> int | None:
    return turn.request.step if turn.request.table else None
