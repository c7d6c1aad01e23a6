"""What a platform reports of a server: the bot is added or removed, or a channel or a member changes."""

from bot.chat.events import Person, Role, action
from bot.chat.phrases import tidy_person
from bot.chat.platform import Post
from bot.chat.screen import Button, Line, Screen, code
from bot.core import access
from bot.core.game import GroupGame
from bot.core.job import Job, ScheduledJob, Services
from bot.features.help_screens import alone_buttons, alone_lines, first_command, playable_alone, start_button
from bot.storage import erasure, names, scheduled_jobs, seen, servers
from bot.storage.people import reminders
from bot.table import delivery

KEPT_AFTER_REMOVAL = 30 * 24 * 3600
_ERASE = "erase server"


async def installed(server: str, channel: str | None, job: Job) -> None:
    await job.cancel(_ERASE, server)
    if channel:
        job.post(Post(channel, _welcome(job, in_dm=False)))


async def greet(person: str, job: Job) -> None:
    if await seen.mark(job.connection, [f"{person} greeted"], job.now):
        job.post(Post(person, _welcome(job, in_dm=True)))


async def removed(server: str, job: Job) -> None:
    await delivery.server_gone(server, job)
    await job.schedule(_ERASE, server, job.now + KEPT_AFTER_REMOVAL)


async def channel_gone(channel: str, job: Job) -> None:
    await delivery.channel_gone(channel, job)
    await servers.drop_channel(job.connection, job.capabilities.name, channel)


async def role_changed(server: str, person: str, role: Role, job: Job) -> None:
    job.services.members.note(server, person, role)
    if role <= Role.TIMED_OUT:
        await access.expel(job, server, person)
    if role is Role.GONE:
        await reminders.drop_member(job.connection, server, person)


async def renamed(server: str, person: Person, job: Job) -> None:
    await names.rename(job.connection, server, tidy_person(person, job.services.lexicon))


async def roll_call(present: frozenset[str], job: Job) -> None:
    """Catches up with the servers that added or removed the bot while it was not listening."""
    platform = job.capabilities.name
    leaving = await scheduled_jobs.subjects(job.connection, platform, _ERASE)
    for server in leaving & present:
        await installed(server, None, job)
    for server in await erasure.servers_on(job.connection, platform) - present - leaving:
        await removed(server, job)


async def _erase(job: Job, server: str) -> None:
    await erasure.erase_server(job.connection, job.tables, server, job.now)


def _welcome(job: Job, *, in_dm: bool) -> Screen:
    """The greeting. It leads with what needs nobody else, and in a channel offers the daily post."""
    services = job.services
    game = next(game for game in services.offered if isinstance(game, GroupGame))
    typed = code(f"/{game.name} {first_command(services, game).name}")
    every_game = Button("All games", action("parlor games"))
    if in_dm:
        together: Line = ("To play with others, add me to a channel and type ", typed, " there.")
        solitaire = next(each for each in services.offered if not isinstance(each, GroupGame))
        buttons = [start_button(services, solitaire), every_game]
    else:
        together = (f"With others here, try {game.title}. {game.pitch} Type ", typed, ".")
        buttons = [*_daily_switch(services), start_button(services, game), every_game]
    rows = [*filter(None, [alone_buttons(services), buttons])]
    return Screen("Hello! I host word card games.", [*alone_lines(services), together], rows)


def _daily_switch(services: Services) -> list[Button]:
    """The button that turns on the first daily that has a post."""
    return [
        Button("Turn the daily on", action(f"{game.name} daily on"), "primary")
        for game, command in playable_alone(services)
        if command.name == "daily" and any("on" in option.choices for option in command.options)
    ][:1]


SCHEDULED_JOBS: dict[str, ScheduledJob] = {_ERASE: _erase}
