"""A server's own settings."""

from bot.house_words import house_lexicon
from bot.storage import servers
from bot.work import Work
from games.words.lexicon import Lexicon


async def timezone(work: Work, server: str | None) -> str | None:
    """The server's zone, such as Europe/Paris, if a moderator has set one."""
    return (await servers.read(work.connection, server))[0].timezone if server else None


async def lexicon(work: Work, server: str | None) -> Lexicon:
    """The dictionary with the server's own words."""
    choices = (await servers.read(work.connection, server))[0] if server else servers.Choices()
    return house_lexicon(work.house.lexicon, choices.allow, choices.block)
