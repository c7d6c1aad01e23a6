"""The button that closes a game whose language pack has been removed."""

from bot.chat.events import ANYONE
from bot.chat.screen import Screen, notice
from bot.commands.declaration import Command
from bot.core import stranded
from bot.core.invocation import Invocation
from games.common import Refusal


async def _close(invocation: Invocation) -> Screen:
    table = await invocation.table()
    if table is None or not stranded.is_stranded(table):
        raise Refusal("That game is not waiting for a language pack.")
    if invocation.person.id != table.host and not invocation.uses_powers(table.server):
        raise Refusal("Only the game's host or a moderator can close it.")
    await stranded.close(invocation.job, table)
    return notice("You can start another game now.")


COMMAND = Command(
    stranded.CLOSE, "Close a game that has no language pack.", _close, listed=False, needs=ANYONE
)
