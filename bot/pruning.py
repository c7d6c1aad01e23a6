"""The daily chore that forgets what no event or button can need any more."""

from bot.storage import outbox, seen, standings
from bot.table.sitting import KEPT_SECONDS
from bot.work import Chore, Work

DAY = 24 * 3600
_PRUNE = "prune"


async def prune(work: Work, _subject: str = "") -> None:
    await seen.prune(work.connection, work.now - KEPT_SECONDS)
    await outbox.prune(work.connection, work.now - KEPT_SECONDS)
    await standings.prune(work.connection, work.now)
    await work.schedule(_PRUNE, "", work.now + DAY)


CHORES: dict[str, Chore] = {_PRUNE: prune}
