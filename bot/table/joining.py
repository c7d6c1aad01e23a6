"""The commands by which a person takes or leaves a seat: start, join, rematch and leave."""

from typing import Any

from bot.screen import Screen, notice
from bot.table import flow, opening, screens, seating
from bot.table.game import GroupGame
from bot.table.model import Seat, Table
from bot.table.sitting import Sitting
from bot.turn import Turn
from games.common import Refusal

_Game = GroupGame[Any]


async def start(game: _Game, turn: Turn) -> Screen:
    request = turn.request
    if request.channel is None:
        raise Refusal(f"A table needs a channel. Type /{game.name} start in one.")
    chosen = turn.given(game.start_options)
    sitting = await opening.open_lobby(
        turn, game, request.server, request.channel, chosen, _own_seat(game, turn)
    )
    return _hosts_notice(sitting)


async def join(game: _Game, turn: Turn) -> Screen:
    sitting = await turn.sitting(game)
    _check_in_server(turn, sitting.table)
    return await _join(game, turn, sitting)


async def rematch(game: _Game, turn: Turn) -> Screen:
    """The same options and computer players. The first to press is the host, and the others join."""
    old = (await turn.sitting(game, even_if_over=True)).table
    _check_in_server(turn, old)
    current = await turn.work.tables.at_place(old.channel)
    if current and current.game == game.name:
        turn.sittings.clear()
        return await _join(game, turn, turn.open(current), old.seat(turn.person.id))
    first_post = len(turn.work.posts)
    host = _own_seat(game, turn, old.seat(turn.person.id))
    sitting = await opening.open_lobby(turn, game, old.server, old.channel, old.options, host, as_before=True)
    for seat in old.present:
        if seat.level and len(sitting.table.present) < game.most_seats(old.options):
            await seating.seat_computer(sitting, seat.level, seat.options)
    # Each seat has redrawn the lobby, and only the last drawing need be sent.
    last_to_each = {post.to: post for post in turn.work.posts[first_post:]}
    turn.work.posts[first_post:] = last_to_each.values()
    return _hosts_notice(sitting)


async def leave(game: _Game, turn: Turn) -> Screen:
    # Their own table, wherever it is: they may no longer be able to reach its channel.
    table = await turn.work.tables.of_person(turn.person.id)
    if table is None or not table.timed or turn.request.table not in (None, table.id):
        raise Refusal("You are not in this game." if turn.request.table else "You are not in a game.")
    sitting = turn.open(table)
    await seating.unseat(sitting, sitting.seat(turn.person.id))
    if table.over or table.in_lobby:
        return notice("You have left.")
    return notice("You have left. Your score waits for you.", buttons=[sitting.button("Come back", "join")])


async def _join(game: _Game, turn: Turn, sitting: Sitting[Any], former: Seat | None = None) -> Screen:
    table = sitting.table
    seat = table.seat(turn.person.id)
    if seat and not seat.away:
        if table.in_lobby and (chosen := turn.given(game.seat_options)):
            seat.options = chosen
            seating.show_lobby(sitting)
            return notice(f"Your seat is changed: {game.describe_seat(table, seat)}.")
        if not seat.resting:
            raise Refusal("You are in this game already.")
        await flow.stir(sitting, seat)
        return notice("Welcome back.")
    await seating.seat_person(sitting, _own_seat(game, turn, former))
    if table.in_lobby:
        return notice("You are in. The cards will come to this channel and to your DMs.")
    if turn.person.id in sitting.phase.players:
        return notice(
            "You are back in." if seat else "You are in.", buttons=[sitting.button("Status", "status")]
        )
    return notice(f"You are in from the next {game.unit}.")


def _check_in_server(turn: Turn, table: Table) -> None:
    """A button in a DM outlasts its owner's leaving the server."""
    if table.server and not turn.request.server:
        turn.work.house.members.check(table.server, turn.person.id)


def _own_seat(game: _Game, turn: Turn, former: Seat | None = None) -> Seat:
    return Seat(turn.person.id, turn.person.name, former.options if former else turn.given(game.seat_options))


def _hosts_notice(sitting: Sitting[Any]) -> Screen:
    buttons = [
        sitting.button("Go", "go", "primary"),
        *screens.bot_button(sitting),
        *screens.options_button(sitting),
    ]
    return notice("Your lobby is open. Press Go when everyone is in.", buttons=buttons)
