"""What a game waits for: its deal, a hint, or word of whether it is stuck."""

from collections.abc import Callable
from datetime import timedelta
from functools import partial
from typing import Any

from msgspec.structs import replace

from bot.chat.screen import notice
from bot.core.job import Job
from bot.core.open_table import OpenTable
from bot.hosts.wrummy import worker
from bot.hosts.wrummy.screens import BoardScreens
from bot.hosts.wrummy.solo import START, Solo, day_of, dealer, place
from bot.storage import wrummy
from bot.support.searches import Search
from bot.table import flow
from bot.table.ending import finish
from games.wrummy import Hint, State, Status, apply, notate

REPEAT = "wrummy search"
FORGET = "wrummy forget"
KEPT_DAYS = timedelta(days=60)
_WAITS = (15, 30, 60, 120)  # Seconds that each start of a search is given, before it is taken as lost.

_Found = State | str | Hint | Status


async def advance(open_table: OpenTable[Solo], solo: Solo) -> None:
    """Takes the next state, and starts any search that it waits for."""
    await flow.play(open_table, solo)
    if function := _wanted(open_table):
        table, job = open_table.table, open_table.job
        search = Search(function, place(table.host, daily=bool(solo.day)), table.host)
        job.background_search(search, partial(_found, table.id, table.step))
        await job.schedule(REPEAT, table.id, job.now + _WAITS[solo.searches])
        open_table.state = replace(solo, searches=solo.searches + 1)


async def repeat(job: Job, table_id: str) -> None:
    """The chore that starts a search again, since a kill loses those under way."""
    if table := await job.tables.get(table_id):
        async with OpenTable[Any](job, table) as open_table:
            if not _wanted(open_table):
                return
            if open_table.state.searches < len(_WAITS):
                await advance(open_table, open_table.state)
            else:
                await _give_up(open_table, "Something went wrong on my side. Please try again.")


async def lay_out(open_table: OpenTable[Solo], deal: State) -> None:
    """Gives a table its cards. A daily try counts from here."""
    job, person = open_table.job, open_table.table.host
    if day := day_of(open_table):
        deal = await day.agree_on(job.connection, deal)
        await day.begin(job.connection, person, open_table.name(person), job.now)
        await job.schedule(FORGET, str(day.day), job.now + KEPT_DAYS.total_seconds())
    first = await wrummy.is_newcomer(job.connection, person, open_table.table.server)
    await flow.play(open_table, replace(open_table.state.moved(deal), first=first))


async def take_hint(open_table: OpenTable[Solo], hint: Hint) -> None:
    solo = open_table.state.moved(apply(open_table.state.dealt, hint, open_table.lexicon))
    hinted = notate(hint.move) if hint.move else ""
    await advance(open_table, replace(solo, hinted=hinted, way_back=hint.way_back))


def send_board(open_table: OpenTable[Solo], problem: str = "") -> None:
    open_table.tell(open_table.table.host, BoardScreens(open_table).board(problem), slot="board", fresh=True)


def _wanted(open_table: OpenTable[Solo]) -> Callable[[], _Found] | None:
    solo, table, host = open_table.state, open_table.table, dealer(open_table.job)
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


async def _found(table_id: str, step: int | None, job: Job, found: _Found) -> None:
    table = await job.tables.get(table_id)
    if table is None or table.over or table.step != step:
        return
    async with OpenTable[Any](job, table) as open_table:
        solo = open_table.state
        if isinstance(found, Status):
            if solo.dealt.status is Status.DOUBTFUL:
                open_table.state = replace(solo, game=replace(solo.dealt, status=found))
                if found is Status.STUCK and not solo.wants_hint:
                    send_board(open_table)
        elif isinstance(found, str):
            await _give_up(open_table, found)
        elif isinstance(found, Hint):
            await take_hint(open_table, found)
            send_board(open_table)
        else:
            await lay_out(open_table, found)
            send_board(open_table)
        if not _wanted(open_table):
            await job.cancel(REPEAT, table_id)


async def _give_up(open_table: OpenTable[Solo], reason: str) -> None:
    solo = open_table.state
    if solo.game is None:
        await finish(open_table, reason)
        open_table.tell(open_table.table.host, notice(f"I could not deal. {reason}", buttons=[START]))
    elif solo.wants_hint:
        open_table.state = solo.moved(solo.game)
        send_board(open_table, reason)
