"""A server's own settings."""

from bot.house_words import house_lexicon
from bot.storage import servers
from bot.storage.servers import Choices
from bot.work import Work
from games.words.lexicon import Lexicon


async def choices_of(work: Work, server: str | None) -> Choices:
    """What its moderators have chosen. With no server, the defaults."""
    if not server:
        return Choices()
    if server not in work.choices:
        work.choices[server], _ = await servers.read(work.connection, server)
    return work.choices[server]


async def timezone(work: Work, server: str) -> str:
    """The name of the server's zone, such as Europe/Paris."""
    return (await choices_of(work, server)).timezone or "UTC"


async def lexicon(work: Work, server: str | None) -> Lexicon:
    """The dictionary with the server's own words."""
    choices = await choices_of(work, server)
    return house_lexicon(work.house.lexicon, choices.allow, choices.block)
