"""A table whose language pack has been removed. It is kept, and goes on if the pack comes back."""

from bot.chat.events import action
from bot.chat.platform import Post
from bot.chat.screen import Button, Screen, notice
from bot.commands.declaration import Detour
from bot.commands.word_choice import language_code
from bot.core.job import Job
from bot.storage.table_model import Table
from games.words.language import PackRemoved, is_installed

CLOSE = "close-stranded"
_KEPT_SECONDS = 7 * 24 * 3600  # For a game on a clock, which holds a channel or a contest's place.
_CLOSED = notice("The game whose language pack was removed is now closed, with no result.")


def is_stranded(table: Table) -> bool:
    return not (is_installed(language_code(table.options)) or table.over)


def refusal(table: Table) -> Detour:
    return Detour(
        f"This game is saved, and is waiting for its words. {PackRemoved(language_code(table.options))}",
        Button("Close the game", action(f"parlor {CLOSE}", table.id), "danger"),
    )


def explanation(table: Table) -> Screen:
    why = refusal(table)
    return notice(str(why), buttons=why.buttons)


async def hold(job: Job, table: Table) -> None:
    """In place of whatever has fallen due."""
    until = (table.touched if table.timed else job.now) + _KEPT_SECONDS
    if until <= job.now:
        await close(job, table)
        return
    await _tell(job, table, explanation(table))
    await job.tables.postpone(table.id, until)
    job.dues.append(until)


async def close(job: Job, table: Table) -> None:
    """It gets no result, since its words cannot be judged. A contest's earlier rounds still count."""
    await _tell(job, table, _CLOSED)
    await job.tables.remove(table.id)


async def _tell(job: Job, table: Table, screen: Screen) -> None:
    for address in await job.tables.audience(table.id):
        job.post(Post(address, screen))
