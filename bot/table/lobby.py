"""The commands that decide who plays: start, join, rematch, leave, bot, kick and go."""

from math import ceil
from typing import Any

from msgspec.structs import replace

from bot.chat.events import Person
from bot.chat.labels import bare
from bot.chat.phrases import counted
from bot.chat.screen import Item, Screen, bold, note, notice, rows_of
from bot.commands.declaration import Detour
from bot.core.game import GroupGame
from bot.core.invocation import Invocation
from bot.core.open_table import OpenTable
from bot.storage.table_model import Seat
from bot.table import flow, opening, screens, seating
from bot.table.naming import seat_named, tag
from games.common import Level, Refusal

_Game = GroupGame[Any]

SILENT_HOST_SECONDS = 120  # After this, anyone seated may press Go.


async def hosting(game: _Game, invocation: Invocation) -> OpenTable[Any]:
    """The table, for its host or a moderator. It notes that the host is still there."""
    open_table = await invocation.hosting(game)
    if invocation.person.id == open_table.table.host:
        open_table.table.host_seen = invocation.job.now
    return open_table


async def is_ordinary_player(invocation: Invocation) -> bool:
    """Whether the person is seated at the table, and is neither its host nor a moderator."""
    table, person = await invocation.table(), invocation.person.id
    if table is None or person == table.host or invocation.moderates(table.server):
        return False
    return table.seat(person) in table.people


async def start(game: _Game, invocation: Invocation) -> Screen:
    request = invocation.request
    if request.channel is None:
        raise Refusal(f"A table needs a channel. Type /{game.name} start in one.")
    chosen = invocation.given(game.start_options)
    open_table = await opening.open_lobby(
        invocation,
        game,
        request.server,
        request.channel,
        chosen,
        _own_seat(game, invocation),
        parent_channel=request.parent_channel,
    )
    return _hosts_notice(open_table)


async def join(game: _Game, invocation: Invocation) -> Screen:
    open_table = await invocation.open_table(game, afresh=True)
    return await _join(game, invocation, open_table)


async def no_dms(game: _Game, invocation: Invocation) -> Screen:
    open_table = await invocation.open_table(game)
    seat = open_table.table.seat(invocation.person.id)
    if seat is None or seat.away:
        raise Refusal("You are not in this game.")
    open_table.follow(seat, "channel")
    return notice("You are playing in the channel, so I will send you no DMs. To get them, write to me.")


async def rematch(game: _Game, invocation: Invocation) -> Screen:
    """The same options and computer players. The first to press is the host, and the others join."""
    old = (await invocation.open_table(game, even_if_over=True, afresh=True)).table
    current = await invocation.job.tables.at_place(old.channel)
    if current and current.id == old.id:
        return await join(game, invocation)
    if current and current.game == game.name:
        return await _join(game, invocation, invocation.open(current), old.seat(invocation.person.id))
    host = _own_seat(game, invocation, old.seat(invocation.person.id))
    computers = [Seat(seat.id, seat.name, seat.options, seat.level) for seat in old.present if seat.level]
    open_table = await opening.open_lobby(
        invocation,
        game,
        old.server,
        old.channel,
        old.options,
        host,
        as_before=True,
        parent_channel=old.parent_channel,
        computers=computers[: game.most_seats(old.options) - 1],
    )
    open_table.table.series = old.series or old.id
    return _hosts_notice(open_table)


async def leave(game: _Game, invocation: Invocation) -> Screen:
    # Their own table, wherever it is: they may no longer be able to reach its channel.
    table = await invocation.job.tables.of_person(invocation.person.id)
    if table is None or not table.timed or invocation.request.table not in (None, table.id):
        raise Refusal("You are not in this game." if invocation.request.table else "You are not in a game.")
    open_table = invocation.open(table)
    await seating.unseat(open_table, open_table.seat(invocation.person.id))
    if table.over or table.in_lobby or flow.is_decided(open_table):
        return notice("You have left.")
    return notice(
        "You have left. Your score waits for you. If you stay away, you are placed below those who stayed.",
        buttons=[open_table.button("Come back", "join")],
    )


async def bot(game: _Game, invocation: Invocation) -> Screen:
    open_table = await hosting(game, invocation)
    if invocation.request.table and "level" not in invocation.options:
        levels = [open_table.button(level.title(), f"bot {level}") for level in Level]
        return notice("How good should the computer player be?", buttons=levels)
    level = Level(invocation.text("level") or Level.MEDIUM)
    seat = await seating.seat_computer(open_table, level, invocation.given(game.seat_options))
    go = [open_table.button("Go", "go", "primary")] if open_table.table.in_lobby else []
    return notice(bold(open_table.marked_name(seat.id)), f" ({level}) has a seat.", buttons=go)


async def go(game: _Game, invocation: Invocation) -> Screen:
    return await begin(invocation, await _ready_lobby(game, invocation))


async def begin(invocation: Invocation, open_table: OpenTable[Any]) -> Screen:
    """Someone alone is offered computer players: first if they pressed a button, or else as it begins."""
    game = open_table.group_game
    alone = game.has_computers and len(open_table.table.present) == 1
    if alone and invocation.request.table:
        buttons = [*screens.level_buttons(open_table, "versus"), open_table.button("Play alone", "versus")]
        return notice(
            "Nobody else has a seat yet. Would you like to play a computer player?", buttons=buttons
        )
    try:
        screen = await _deal(open_table)
    except Refusal as refusal:
        raise Detour(str(refusal), *screens.level_buttons(open_table, "versus") * alone) from None
    if alone and game.takes_latecomers:
        offer = "Here we go! You are playing alone, but a computer player can join you."
        return notice(offer, buttons=screens.level_buttons(open_table, "bot"))
    return screen


async def versus(game: _Game, invocation: Invocation) -> Screen:
    """Begins with a computer player of the level given, or with no level as the table is."""
    open_table = await hosting(game, invocation)
    if not open_table.table.in_lobby:
        raise Refusal("The game has begun already.")
    if level := invocation.text("level"):
        await seating.seat_computer(open_table, Level(level), {})
    return await _deal(open_table)


async def _deal(open_table: OpenTable[Any]) -> Screen:
    await flow.play(
        open_table, await open_table.group_game.begin(open_table, open_table.job.services.new_seed())
    )
    return notice("Here we go!")


async def _ready_lobby(game: _Game, invocation: Invocation) -> OpenTable[Any]:
    """The lobby, for someone who may begin its game."""
    if await is_ordinary_player(invocation):
        open_table = await invocation.open_table(game, afresh=True)
        table = open_table.table
        wait = (table.host_seen or table.touched) + SILENT_HOST_SECONDS - invocation.job.now
        if table.in_lobby and wait > 0:
            raise Refusal(
                f"Only the host, {open_table.name(table.host)}, or a moderator can do that for now. "
                f"If the host stays silent, you can press Go in {counted(ceil(wait), 'second')}."
            )
    else:
        open_table = await invocation.hosting(game)
    if not open_table.table.in_lobby:
        raise Refusal("The game has begun already.")
    return open_table


async def kick(game: _Game, invocation: Invocation) -> Screen:
    open_table = await hosting(game, invocation)
    if flow.is_decided(open_table):
        raise Refusal("The game is about to end and its result stands, so nobody can be removed now.")
    others = [seat for seat in open_table.table.present if seat.id != invocation.person.id]
    if "player" not in invocation.options:
        if not others:
            raise Refusal("There is nobody else at the table.")
        buttons = [
            open_table.button(open_table.name(seat.id), f"kick player:#{tag(seat)}", "danger")
            for seat in others
        ]
        invocation.as_moderator = False  # So far it has only asked.
        return Screen(body=[("Whom shall I remove?",)], buttons=rows_of(buttons))
    seat = seat_named(open_table, invocation.options["player"])
    if seat.id == invocation.person.id:
        raise Detour("That is you.", open_table.button("Leave", "leave"))
    if not open_table.table.in_lobby:
        game.check_kick(open_table.state, invocation.person.id, seat.id)
    name, invocation.about = open_table.name(seat.id), Person(seat.id, seat.name)
    if not seat.level:
        open_table.table.barred.append(seat.id)
    await seating.unseat(open_table, seat, kicked=True)
    body: list[Item] = [(bold(name), " is out of this game.")]
    if seat.behind:
        body.append(note("They keep their points, and nobody who is behind them now can win this game."))
    return Screen(body=body)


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
        await flow.mark_active(open_table, seat)
        return notice("Welcome back.")
    await seating.seat_person(open_table, _own_seat(game, invocation, former))
    screen = _seated_notice(open_table, invocation.person.id, came_back=seat is not None)
    screen = screens.with_windows(open_table, open_table.seat(invocation.person.id), screen)
    if bare(label := open_table.name(invocation.person.id)) == invocation.person.name:
        return screen
    return replace(screen, body=[*screen.body, note("At this table you are ", bold(label), ".")])


def _seated_notice(open_table: OpenTable[Any], player: str, *, came_back: bool) -> Screen:
    if open_table.table.in_lobby:
        return notice("You are in.")
    if player in open_table.phase.players:
        return notice(
            "You are back in." if came_back else "You are in.",
            buttons=[open_table.button("Status", "status")],
        )
    return notice(f"You are in from the next {open_table.game.unit}.")


def _own_seat(game: _Game, invocation: Invocation, former: Seat | None = None) -> Seat:
    return Seat(
        invocation.person.id,
        invocation.person.name,
        former.options if former else invocation.given(game.seat_options),
    )


def _hosts_notice(open_table: OpenTable[Any]) -> Screen:
    buttons = [
        open_table.button("Go", "go", "primary"),
        *screens.short_button(open_table),
        *screens.bot_button(open_table),
        *screens.options_button(open_table),
    ]
    screen = notice("Your lobby is open. Press Go when everyone is in.", buttons=buttons)
    return screens.with_windows(open_table, open_table.seat(open_table.table.host), screen)
