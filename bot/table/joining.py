"""The commands by which a person takes or leaves a seat: start, join, rematch and leave."""

from typing import Any

from bot.chat.screen import Screen, notice
from bot.core.game import GroupGame
from bot.core.invocation import Invocation
from bot.core.open_table import OpenTable
from bot.storage.table_model import Seat, Table
from bot.table import flow, opening, screens, seating
from games.common import Refusal

_Game = GroupGame[Any]


async def start(game: _Game, invocation: Invocation) -> Screen:
    request = invocation.request
    if request.channel is None:
        raise Refusal(f"A table needs a channel. Type /{game.name} start in one.")
    chosen = invocation.given(game.start_options)
    open_table = await opening.open_lobby(
        invocation, game, request.server, request.channel, chosen, _own_seat(game, invocation)
    )
    return _hosts_notice(open_table)


async def join(game: _Game, invocation: Invocation) -> Screen:
    open_table = await invocation.open_table(game)
    _check_in_server(invocation, open_table.table)
    return await _join(game, invocation, open_table)


async def rematch(game: _Game, invocation: Invocation) -> Screen:
    """The same options and computer players. The first to press is the host, and the others join."""
    old = (await invocation.open_table(game, even_if_over=True)).table
    _check_in_server(invocation, old)
    current = await invocation.job.tables.at_place(old.channel)
    if current and current.game == game.name:
        invocation.open_tables.clear()
        return await _join(game, invocation, invocation.open(current), old.seat(invocation.person.id))
    first_post = len(invocation.job.posts)
    host = _own_seat(game, invocation, old.seat(invocation.person.id))
    open_table = await opening.open_lobby(
        invocation, game, old.server, old.channel, old.options, host, as_before=True
    )
    for seat in old.present:
        if seat.level and len(open_table.table.present) < game.most_seats(old.options):
            await seating.seat_computer(open_table, seat.level, seat.options)
    # Each seat has redrawn the lobby, and only the last drawing need be sent.
    last_to_each = {post.to: post for post in invocation.job.posts[first_post:]}
    invocation.job.posts[first_post:] = last_to_each.values()
    return _hosts_notice(open_table)


async def leave(game: _Game, invocation: Invocation) -> Screen:
    # Their own table, wherever it is: they may no longer be able to reach its channel.
    table = await invocation.job.tables.of_person(invocation.person.id)
    if table is None or not table.timed or invocation.request.table not in (None, table.id):
        raise Refusal("You are not in this game." if invocation.request.table else "You are not in a game.")
    open_table = invocation.open(table)
    await seating.unseat(open_table, open_table.seat(invocation.person.id))
    if table.over or table.in_lobby:
        return notice("You have left.")
    return notice(
        "You have left. Your score waits for you.", buttons=[open_table.button("Come back", "join")]
    )


async def _join(
    game: _Game, invocation: Invocation, open_table: OpenTable[Any], former: Seat | None = None
) -> Screen:
    table = open_table.table
    seat = table.seat(invocation.person.id)
    if seat and not seat.away:
        if table.in_lobby and (chosen := invocation.given(game.seat_options)):
            seat.options = chosen
            seating.show_lobby(open_table)
            return notice(f"Your seat is changed: {game.describe_seat(table, seat)}.")
        if not seat.resting:
            raise Refusal("You are in this game already.")
        await flow.stir(open_table, seat)
        return notice("Welcome back.")
    await seating.seat_person(open_table, _own_seat(game, invocation, former))
    if table.in_lobby:
        return notice("You are in. The cards will come to this channel and to your DMs.")
    if invocation.person.id in open_table.phase.players:
        return notice(
            "You are back in." if seat else "You are in.", buttons=[open_table.button("Status", "status")]
        )
    return notice(f"You are in from the next {game.unit}.")


def _check_in_server(invocation: Invocation, table: Table) -> None:
    """A button in a DM outlasts its owner's leaving the server."""
    if table.server and not invocation.request.server:
        invocation.job.services.members.check(table.server, invocation.person.id)


def _own_seat(game: _Game, invocation: Invocation, former: Seat | None = None) -> Seat:
    return Seat(
        invocation.person.id,
        invocation.person.name,
        former.options if former else invocation.given(game.seat_options),
    )


def _hosts_notice(open_table: OpenTable[Any]) -> Screen:
    buttons = [
        open_table.button("Go", "go", "primary"),
        *screens.bot_button(open_table),
        *screens.options_button(open_table),
    ]
    return notice("Your lobby is open. Press Go when everyone is in.", buttons=buttons)
