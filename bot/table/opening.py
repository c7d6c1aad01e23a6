"""Opening a table: a lobby in a channel, or a game for one in a DM."""

import secrets
from collections.abc import Mapping
from typing import TypeVar

from bot.commands import Detour
from bot.events import Value, action
from bot.screen import Button
from bot.settings import choices_of
from bot.storage import servers
from bot.table import flow
from bot.table.game import Game, GroupGame
from bot.table.model import FORMAT, Seat, Table
from bot.table.seating import seat_person, show_lobby, take_dms
from bot.table.sitting import Sitting, sitting_at
from bot.turn import Turn
from bot.work import Work
from games.common import Refusal

S = TypeVar("S")

MOST_TABLES = 100  # Of groups, in one server.


async def open_lobby(
    turn: Turn,
    game: GroupGame[S],
    server: str | None,
    channel: str,
    options: Mapping[str, Value],
    host: Seat,
    *,
    as_before: bool = False,
) -> Sitting[S]:
    """The options are laid over the server's defaults, unless they are a former table's."""
    if turn.request.obstacle:
        raise Refusal(turn.request.obstacle)
    choices = await choices_of(turn.work, server)
    if not choices.permit(channel):
        raise Refusal(servers.OTHER_CHANNELS)  # A rematch may have been asked for in a DM.
    game.describe(options)
    if other := await turn.work.tables.at_place(channel):
        title = turn.work.house.games[other.game].title
        join = Button("Join", action(f"{other.game} join", other.id), "primary")
        status = Button("Status", action(f"{other.game} status", other.id))
        buttons = [status] if other.seat(host.id) in other.people else [join, status]
        raise Detour(f"A game of {title} is already open in this channel.", *buttons)
    if server and await turn.work.tables.groups_open_in(server) >= MOST_TABLES:
        raise Refusal(f"This server has {MOST_TABLES} games open, which is the most. Wait for one to end.")
    sitting = turn.open(_new_table(turn.work, game, server, choices, channel, channel, host.id))
    table = sitting.table
    table.options = dict(options) if as_before else game.layered(table.options, options)
    await seat_person(sitting, host)
    return sitting


async def open_hostless(work: Work, game: GroupGame[S], server: str, channel: str) -> Sitting[S]:
    """A lobby that opens by itself, in a channel that is free. The first to join is its host."""
    table = _new_table(work, game, server, await choices_of(work, server), channel, channel, "")
    async with sitting_at(work, table) as sitting:
        show_lobby(sitting)
    return sitting


async def open_solo(
    turn: Turn, game: Game[S], place: str, state: S, *, timed: bool, options: Mapping[str, Value] = {}
) -> Sitting[S]:
    """A table in one person's DM. The caller has checked that no open table holds `place`."""
    person, server = turn.person, turn.request.server
    choices = await choices_of(turn.work, server)
    sitting = turn.open(_new_table(turn.work, game, server, choices, person.id, place, person.id))
    sitting.table.timed, sitting.table.options = timed, dict(options)
    sitting.table.seats.append(Seat(person.id, person.name))
    await take_dms(sitting, person.id)
    await flow.play(sitting, state)
    return sitting


def _new_table(
    work: Work,
    game: Game[S],
    server: str | None,
    choices: servers.Choices,
    channel: str,
    place: str,
    host: str,
) -> Table:
    """With its server's own words, and for a group its default options."""
    return Table(
        format=FORMAT,
        id=secrets.token_hex(6),
        game=game.name,
        server=server,
        channel=channel,
        place=place,
        host=host,
        options=game.layered(choices.defaults.get(game.name, {}), {}) if isinstance(game, GroupGame) else {},
        seats=[],
        allow=choices.allow,
        block=choices.block,
        touched=work.now,
    )
