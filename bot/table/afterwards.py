"""Words that come by DM just after a private round has ended, when its table no longer owns the DM."""

from typing import Any

from bot.chat.events import Message
from bot.chat.screen import Screen
from bot.commands.word_choice import language_code
from bot.core.job import Job
from bot.core.open_table import OpenTable
from bot.table import surfaces
from games.words.language import is_installed

_JUST_SECONDS = 60


async def missed_by(job: Job, message: Message, text: str) -> Screen | None:
    """What they would have scored, if anything."""
    table = await surfaces.latest_table(job.connection, message.person.id, solo=True)
    if not (table and table.over and table.timed and table.game in job.services.games):
        return None
    if table.step is None or message.changed_at or message.at > table.touched + _JUST_SECONDS:
        return None
    if not is_installed(language_code(table.options)):
        return None
    open_table = OpenTable[Any](job, table)
    return open_table.game.late(open_table, table.seats[0], table.step, open_table.lexicon.entries(text))
