"""What a game waits for: its deal, a hint, or word of whether it is stuck."""

from collections.abc import Callable
from datetime import timedelta
from functools import partial

from msgspec.structs import replace

from bot.screen import notice
from bot.storage import wrummy
from bot.table import flow
from bot.table.ending import finish
from bot.table.sitting import Sitting, sitting_at
from bot.work import Work
from bot.wrummy import worker
from bot.wrummy.screens import BoardScreens
from bot.wrummy.solo import START, Solo, day_of, dealer
from games.wrummy import Hint, State, Status, apply, notate

REPEAT = "wrummy search"
FORGET = "wrummy forget"
KEPT_DAYS = timedelta(days=60)
_WAITS = (15, 30, 60, 120)  # Seconds that each start of a search is given, before it is taken as lost.

_Found = State | str | Hint | Status


async def advance(sitting: Sitting[Solo], solo: Solo) -> None:
    """Takes the next state, and starts any search that it waits for."""
    await flow.play(sitting, solo)
    if search := _wanted(sitting):
        table, work = sitting.table, sitting.work
        work.errand(search, partial(_found, table.id, table.step))
        await work.schedule(REPEAT, table.id, work.now + _WAITS[solo.searches])
        sitting.state = replace(solo, searches=solo.searches + 1)


async def repeat(work: Work, table_id: str) -> None:
    """The chore that starts a search again, since a kill loses those under way."""
    if table := await work.tables.get(table_id):
        async with sitting_at(work, table) as sitting:
            if not _wanted(sitting):
                return
            if sitting.state.searches < len(_WAITS):
                await advance(sitting, sitting.state)
            else:
                await _give_up(sitting, "Something went wrong on my side. Please try again.")


async def lay_out(sitting: Sitting[Solo], deal: State) -> None:
    """Gives a table its cards. A daily try counts from here."""
    work, person = sitting.work, sitting.table.host
    if day := day_of(sitting):
        deal = await day.agree_on(work.connection, deal)
        await day.begin(work.connection, person, sitting.name(person), work.now)
        await work.schedule(FORGET, str(day.day), work.now + KEPT_DAYS.total_seconds())
    first = await wrummy.is_newcomer(work.connection, person, sitting.table.server)
    await flow.play(sitting, replace(sitting.state.moved(deal), first=first))


async def take_hint(sitting: Sitting[Solo], hint: Hint) -> None:
    solo = sitting.state.moved(apply(sitting.state.dealt, hint, sitting.lexicon))
    hinted = notate(hint.move) if hint.move else ""
    await advance(sitting, replace(solo, hinted=hinted, way_back=hint.way_back))


def send_board(sitting: Sitting[Solo], problem: str = "") -> None:
    sitting.tell(sitting.table.host, BoardScreens(sitting).board(problem), slot="board", fresh=True)


def _wanted(sitting: Sitting[Solo]) -> Callable[[], _Found] | None:
    solo, table, host = sitting.state, sitting.table, dealer(sitting.work)
    words = host.words, (table.allow, table.block)
    if table.over:
        return None
    if solo.game is None:
        return partial(worker.deal, solo.seed, solo.expert, host.deck, words)
    if solo.wants_hint:
        return partial(worker.hint, solo.game, words)
    if solo.game.status is Status.DOUBTFUL and not solo.game.build:
        return partial(worker.settle, solo.game, words)
    return None


async def _found(table_id: str, step: int | None, work: Work, found: _Found) -> None:
    table = await work.tables.get(table_id)
    if table is None or table.over or table.step != step:
        return
    async with sitting_at(work, table) as sitting:
        solo = sitting.state
        if isinstance(found, Status):
            if solo.dealt.status is Status.DOUBTFUL:
                sitting.state = replace(solo, game=replace(solo.dealt, status=found))
                if found is Status.STUCK and not solo.wants_hint:
                    send_board(sitting)
        elif isinstance(found, str):
            await _give_up(sitting, found)
        elif isinstance(found, Hint):
            await take_hint(sitting, found)
            send_board(sitting)
        else:
            await lay_out(sitting, found)
            send_board(sitting)
        if not _wanted(sitting):
            await work.cancel(REPEAT, table_id)


async def _give_up(sitting: Sitting[Solo], reason: str) -> None:
    solo = sitting.state
    if solo.game is None:
        await finish(sitting, reason)
        sitting.tell(sitting.table.host, notice(f"I could not deal. {reason}", buttons=[START]))
    elif solo.wants_hint:
        sitting.state = solo.moved(solo.game)
        send_board(sitting, reason)
