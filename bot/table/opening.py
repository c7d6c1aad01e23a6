"""Opening a table: a lobby in a channel, or a game for one in a DM."""

import secrets
from collections.abc import Mapping, Sequence
from typing import Any

from msgspec.structs import replace

from bot.chat.events import Value, action
from bot.chat.screen import Button, notice
from bot.commands.declaration import Detour
from bot.commands.word_choice import LANGUAGE, WORDS, is_everyday, language_of, language_option, word_options
from bot.core import reminders
from bot.core.game import Game, GroupGame
from bot.core.invocation import Invocation
from bot.core.job import Job
from bot.core.open_table import SCHEDULED_LOBBY_SECONDS, OpenTable
from bot.core.settings import settings_of
from bot.storage import servers
from bot.storage.people import preferences
from bot.storage.table_model import FORMAT, Seat, Surface, Table
from bot.table import flow
from bot.table.seating import seat_person, show_lobby, take_dms
from games.common import Refusal

MOST_TABLES = 100  # Group games open at once, in one server.


async def open_lobby[S](
    invocation: Invocation,
    game: GroupGame[S],
    server: str | None,
    channel: str,
    options: Mapping[str, Value],
    host: Seat,
    *,
    parent_channel: str | None,
    as_before: bool = False,
    computers: Sequence[Seat] = (),
) -> OpenTable[S]:
    """The server's default options fill in `options`, except `as_before`, which is for a rematch."""
    if invocation.request.obstacle:
        raise Refusal(invocation.request.obstacle)
    settings = await settings_of(invocation.job, server)
    if not settings.permit(channel, parent_channel):
        raise Refusal(servers.OTHER_CHANNELS)  # A rematch may have been asked for in a DM.
    # An option that the server's language lacks is refused, rather than played in another language.
    usual = language_option(language_of(_defaults(game, settings)).code)
    game.describe(options if as_before else usual | dict(options))
    if other := await invocation.job.tables.at_place(channel):
        title = invocation.job.services.games[other.game].title
        join = Button("Join", action(f"{other.game} join", other.id), "primary")
        status = Button("Status", action(f"{other.game} status", other.id))
        buttons = [status] if other.seat(host.id) in other.people else [join, status]
        raise Detour(f"A game of {title} is already open in this channel.", *buttons)
    if server and await invocation.job.tables.groups_open_in(server) >= MOST_TABLES:
        raise Refusal(f"This server has {MOST_TABLES} games open, which is the most. Wait for one to end.")
    open_table = invocation.open(
        _new_table(invocation.job, game, server, settings, channel, channel, host.id)
    )
    table = open_table.table
    table.options = dict(options) if as_before else game.layered(table.options, options)
    table.seats = [replace(host, away=True), *computers]  # So that the lobby is drawn once, with all of them.
    table.host_seen, table.parent_channel = invocation.job.now, parent_channel
    table.threaded = table.threaded and parent_channel is None
    await seat_person(open_table, host)
    if server and not as_before:
        await _tell_followers(open_table, server)
    return open_table


async def _tell_followers(open_table: OpenTable[Any], server: str) -> None:
    """Those who have asked to hear of each lobby in this channel."""
    table, join = open_table.table, open_table.button("Join", "join", "primary")
    news = notice(
        f"{open_table.name(table.host)} has opened a {open_table.game.title} lobby.", buttons=[join]
    )
    channels = [table.channel, table.parent_channel]
    await reminders.send_about_channel(
        open_table.job, reminders.ReminderKind.LOBBY, server, channels, news, leave_out=[table.host]
    )


async def open_hostless[S](job: Job, game: GroupGame[S], server: str, channel: str) -> OpenTable[S]:
    """A lobby that opens by itself, in a channel that is free. The first to join is its host."""
    table = _new_table(job, game, server, await settings_of(job, server), channel, channel, "")
    table.open_until = job.now + SCHEDULED_LOBBY_SECONDS
    async with job.atomic():
        open_table = job.track(OpenTable[S](job, table))
        show_lobby(open_table)
    return open_table


async def open_solo[S](
    invocation: Invocation,
    game: Game[S],
    place: str,
    state: S,
    *,
    timed: bool,
    options: Mapping[str, Value],
    computers: Sequence[Seat] = (),
    surface: Surface = "dm",
) -> OpenTable[S]:
    """A table in one person's DM. The caller has checked that no open table holds `place`."""
    person, server = invocation.person, invocation.request.server
    settings = await settings_of(invocation.job, server)
    open_table = invocation.open(
        _new_table(invocation.job, game, server, settings, person.id, place, person.id)
    )
    open_table.table.timed, open_table.table.options = timed, dict(options)
    surface = "page" if invocation.surface == "page" else surface
    text_only = timed and await preferences.wants_text_only(invocation.job.connection, person.id)
    open_table.table.seats += [Seat(person.id, person.name, surface=surface, text_only=text_only), *computers]
    await take_dms(open_table, person.id)
    await flow.play(open_table, state)
    return open_table


def _defaults[S](game: GroupGame[S], settings: servers.ServerSettings) -> dict[str, Value]:
    return game.layered(language_option(settings.playable_language) | settings.defaults_of(game.name), {})


async def words_asked(invocation: Invocation, game: str) -> dict[str, Value]:
    """For a game without a lobby, the language and words asked for, or else the server's for `game`."""
    settings = await settings_of(invocation.job, invocation.request.server)
    usual = word_options(settings.playable_language, everyday=is_everyday(settings.defaults_of(game)))
    return usual | invocation.given([LANGUAGE, WORDS])


def _new_table[S](
    job: Job,
    game: Game[S],
    server: str | None,
    settings: servers.ServerSettings,
    channel: str,
    place: str,
    host: str,
) -> Table:
    """A table with no seats yet. It has its server's own words, and for a group game its default options."""
    return Table(
        format=FORMAT,
        id=secrets.token_hex(6),
        game=game.name,
        server=server,
        channel=channel,
        threaded=settings.threads and isinstance(game, GroupGame),
        place=place,
        host=host,
        options=_defaults(game, settings) if isinstance(game, GroupGame) else {},
        seats=[],
        allow=settings.allow,
        block=settings.block,
        touched=job.now,
    )
