"""Every command there is: each game's own, its help, and what the games share under /parlor."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

from bot.chat import paging
from bot.chat.events import ANYONE, Role
from bot.chat.screen import Screen
from bot.commands.declaration import Command, Group, Option
from bot.contests.duels import listing as duels
from bot.core import access, reminders
from bot.core.game import Game
from bot.core.invocation import Invocation
from bot.core.job import ScheduledJob
from bot.features import (
    define,
    export,
    forgetting,
    help_screens,
    installation,
    mydata,
    night,
    refused_words,
    stranded_games,
)
from bot.features.moderation import log, members, retention
from bot.features.reminders import choosing, lapses
from bot.features.seasons import screens as seasons
from bot.features.settings import commands as settings
from bot.rankings import stats
from bot.storage import outbox
from games.common import Refusal

# The scheduled jobs of what the games share.
SCHEDULED_JOBS: Mapping[str, ScheduledJob] = {
    **installation.SCHEDULED_JOBS,
    **night.SCHEDULED_JOBS,
    **reminders.SCHEDULED_JOBS,
    **lapses.SCHEDULED_JOBS,
    **seasons.SCHEDULED_JOBS,
    **retention.SCHEDULED_JOBS,
}


def command_groups(games: Sequence[Game[Any]]) -> dict[str, Group]:
    page_options = [
        Option("key", "Which pages.", "word", required=True),
        Option("page", "Which one.", "number", least=1),
    ]
    shared = [
        Command("help", "See the games, and how to start one.", help_screens.overview, needs=ANYONE),
        Command("games", "See every game and command.", help_screens.everything, listed=False, needs=ANYONE),
        *stats.COMMANDS,
        *seasons.COMMANDS,
        duels.COMMAND,
        choosing.COMMAND,
        define.COMMAND,
        night.night_command(games),
        *settings.COMMANDS,
        *members.COMMANDS,
        log.COMMAND,
        export.COMMAND,
        *refused_words.COMMANDS,
        stranded_games.COMMAND,
        mydata.COMMAND,
        *forgetting.COMMANDS,
        Command(
            "page", "Turn to a page of a long screen.", _page, page_options, listed=False, needs=Role.OUTSIDER
        ),
    ]
    groups = [*map(_group_of, games), Group("parlor", "What the games share.", shared)]
    return {group.name: group for group in groups}


def _group_of(game: Game[Any]) -> Group:
    listing = Command(
        "help",
        "List these commands.",
        partial(help_screens.commands_of, game),
        needs=ANYONE,
        on_help=f"{game.title} commands",
    )
    return Group(game.name, game.pitch, [*game.commands(), listing], game.offered)


async def _page(invocation: Invocation) -> Screen:
    """A stored page, which in a channel must be one that was stored for that channel."""
    key, request = invocation.text("key"), invocation.request
    if not paging.is_at_table(key):
        access.require(Role.GUEST, request.role)
    places = [*filter(None, (request.channel, request.parent_channel))]
    if places and not any(paging.may_show_in(key, place) for place in places):
        raise Refusal("That page belongs to another channel.")
    pages = await outbox.pages(invocation.job.connection, key)
    number = invocation.number("page") or 1
    if number > len(pages):
        raise Refusal("That page is no longer kept.")
    return pages[number - 1]
