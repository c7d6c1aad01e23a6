"""Starting a game, and coming back to one."""

from msgspec.structs import replace

from bot.commands import Detour
from bot.courier import Post
from bot.events import action
from bot.screen import Button, Screen, note, notice
from bot.seeds import secret
from bot.table.ending import finish
from bot.table.opening import open_solo
from bot.table.seating import take_dms
from bot.table.sitting import Sitting
from bot.turn import Turn
from bot.work import Work
from bot.wrummy import daily, results, searches, spares
from bot.wrummy.screens import BoardScreens
from bot.wrummy.solo import (
    START,
    Solo,
    day_of,
    dealer,
    open_tables,
    own_sitting,
    own_table,
    place,
    recall_server,
)
from games.wrummy import Resign, apply

_ERASED = "You have had today's try, and it was erased with your data. A new deal comes at midnight."
_OPEN_YOUR_DMS = "To play there, allow direct messages from this server."


async def start(turn: Turn) -> Screen:
    await recall_server(turn)
    return await _open(turn, Solo(expert=turn.text("level") == "expert"))


async def start_daily(turn: Turn) -> Screen:
    day = await daily.today(turn)
    tried = await day.try_of(turn.work.connection, turn.person.id)
    if tried and tried.won is not None:
        return await daily.standings(turn.work, day, turn.person.id)
    if tried is None and await day.was_begun_by(turn.work.connection, turn.person.id):
        raise Detour(_ERASED, START)
    return await _open(turn, Solo(day=day.day))


async def start_as_asked(turn: Turn) -> Screen:
    return await (anew(turn) if turn.options.get("anew") else start(turn))


async def anew(turn: Turn) -> Screen:
    """Resigns the game that stands in the way of another, if any does."""
    await recall_server(turn)
    today = await daily.today(turn) if turn.text("level") == "daily" else None
    table = await turn.work.tables.at_place(place(turn.person.id, daily=today is not None))
    if table and turn.request.table in (None, table.id):
        old: Sitting[Solo] = turn.open(table)
        if today is None or today != day_of(old):
            await _resign(old)
    return await (start_daily(turn) if today else start(turn))


async def resume(turn: Turn) -> Screen:
    sitting = await own_sitting(turn)
    if sitting.table.over:
        return await results.screen(sitting)
    screen = await _resume(turn, sitting)
    if others := [
        table for table in await open_tables(turn.work, turn.person.id) if table.id != sitting.table.id
    ]:
        other: Sitting[Solo] = Sitting(turn.work, others[0])
        switch = other.button(f"Switch to your {other.state.level} game", "resume")
        return replace(screen, buttons=[*screen.buttons[:4], [switch]])
    return screen


async def reminder(work: Work, person: str) -> Screen | None:
    """For a DM that no table owns, from someone whose board is waiting."""
    if not await open_tables(work, person):
        return None
    button = Button("Resume", action("wrummy resume"), "primary")
    return notice("Your game of Wrummy is waiting. Resume it to play on.", buttons=[button])


def say_dms_are_closed(sitting: Sitting[Solo]) -> None:
    person = sitting.table.host
    if channel := sitting.state.channel:
        line = f"{sitting.name(person)}, I cannot DM you, but you can play Wrummy privately here."
        screen = Screen(
            body=[(line,), note(_OPEN_YOUR_DMS)], buttons=[[sitting.button("Play here", "board", "primary")]]
        )
        sitting.work.post(Post(channel, screen, only=person))


async def _open(turn: Turn, solo: Solo) -> Screen:
    work, request = turn.work, turn.request
    where = place(turn.person.id, daily=bool(solo.day))
    if table := await work.tables.at_place(where):
        old: Sitting[Solo] = turn.open(table)
        if solo.day and (old.state.day, table.server) == (solo.day, request.server):
            return await _resume(turn, old)
        raise Detour(
            f"You have not finished your last {old.state.level} game.",
            old.button("Resume it", "resume", "primary"),
            old.button("Resign it and deal", f"anew {solo.level}", "danger"),
        )
    channel = None if request.obstacle else request.channel
    last = await own_table(turn) if request.table else None
    if last and last.server == request.server:
        channel = channel or Sitting[Solo](work, last).state.channel
    sitting = await open_solo(turn, dealer(work), where, replace(solo, channel=channel), timed=False)
    sitting.seat(turn.person.id).told_dm_closed = bool(last and last.seats[0].dm_closed)
    await _deal(sitting)
    return _hand_over(turn, sitting)


async def _deal(sitting: Sitting[Solo]) -> None:
    """Lays out a deal that is ready, or else starts the search for one."""
    work, day, ready = sitting.work, day_of(sitting), None
    if day:
        ready = await day.deal(work.connection)
    elif sitting.state.expert:
        ready = await spares.take(sitting)
    if ready:
        await searches.lay_out(sitting, ready)
    else:
        seed = secret(work.house.new_seed, f"wrummy {day}") if day else work.house.new_seed()
        await searches.advance(sitting, replace(sitting.state, seed=seed))


async def _resign(sitting: Sitting[Solo]) -> None:
    """Saves it at once, so that its place is free for the next game."""
    await take_dms(sitting, sitting.table.host)
    if game := sitting.state.game:
        await searches.advance(sitting, sitting.state.moved(apply(game, Resign(), sitting.lexicon)))
    else:
        await finish(sitting, "Resigned.")
    await sitting.save()


async def _resume(turn: Turn, sitting: Sitting[Solo]) -> Screen:
    await take_dms(sitting, turn.person.id)
    sitting.table.touched = turn.work.now
    sitting.seat(turn.person.id).dm_closed = False  # They may have opened them since.
    return _hand_over(turn, sitting)


def _hand_over(turn: Turn, sitting: Sitting[Solo]) -> Screen:
    """The board goes to their DMs, from wherever they asked for it."""
    if not turn.request.channel:
        return BoardScreens(sitting).board()
    if sitting.state.game:
        searches.send_board(sitting)
    where = "Your board is in your DMs." if sitting.state.game else "Shuffling… Your board will come by DM."
    here = sitting.button("Play here", "board", in_place=True)
    return notice(f"{where} Press Play here if your DMs are closed.", buttons=[here])
