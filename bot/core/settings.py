"""Reads a server's settings, once in each job."""

from bot.core.job import Job
from bot.storage import servers
from bot.storage.servers import ServerSettings
from bot.support.house_words import house_lexicon, lexicon_in
from games.words.lexicon import Lexicon


async def settings_of(job: Job, server: str | None) -> ServerSettings:
    """What the server's moderators have chosen. With no server, the defaults."""
    if not server:
        return ServerSettings()
    if server not in job.settings:
        job.settings[server], *_ = await servers.read(job.connection, server)
    return job.settings[server]


async def timezone(job: Job, server: str) -> str:
    """The name of the server's zone, such as Europe/Paris."""
    return (await settings_of(job, server)).timezone or "UTC"


async def usual_zone(job: Job, server: str) -> str:
    """Where the server's people probably are: its zone, or else that of its weekly post or game night."""
    chosen = (await settings_of(job, server)).timezone
    return chosen or await servers.booked_zone(job.connection, server) or "UTC"


async def language(job: Job, server: str | None) -> str:
    return (await settings_of(job, server)).playable_language


async def lexicon(job: Job, server: str | None, code: str | None = None) -> Lexicon:
    """A language's dictionary, by default the server's, with the server's own words."""
    settings = await settings_of(job, server)
    standard = lexicon_in(job.services.lexicon, code or settings.playable_language)
    return house_lexicon(standard, settings.allow, settings.block)
