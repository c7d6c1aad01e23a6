"""The week's buttons. A DM has no server, so each carries its own where a table's button has the table.

Nobody can type that part of a request, so nobody can ask for a server that has not shown them a button.
"""

from typing import Literal

from bot.events import action
from bot.screen import Button
from bot.storage import challenge
from bot.turn import Turn
from games.common import Refusal

GAME = "challenge"


def button(
    label: str, verb: str, server: str, day: int | None = None, tone: Literal["plain", "primary"] = "plain"
) -> Button:
    """With a `day`, it is for that week alone."""
    return Button(label, action(f"{GAME} {verb}", server, day), tone)


def play_button(server: str, label: str = "Play") -> Button:
    return button(label, "start", server, tone="primary")


async def server_of(turn: Turn) -> str:
    """Where they are, or else what their button says, or else the only one whose challenge they play."""
    if server := turn.request.server or turn.request.table:
        return server
    servers = await challenge.servers_of(turn.work.connection, turn.person.id)
    if len(servers) != 1:
        raise Refusal("Each server has its own words and challenge, so type that in one of its channels.")
    return servers[0]


def day_of(turn: Turn) -> int | None:
    return turn.request.step if turn.request.table else None
