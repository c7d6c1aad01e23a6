"""What a game waits for: its deal, a hint, or word of whether it is stuck."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from bot.for_games import (
    Job,
    OpenTable,
    Search,
    finish,
    flow,
    is_everyday,
    notice,
    own_or_standard,
    preferences,
)
from bot.hosts.wrummy import daily, queries, worker
from bot.hosts.wrummy.screens import BoardScreens
from bot.hosts.wrummy.solo import START, Solo, dealer, place
from games.wrummy import Hint, State, Status, deck_of

REPEAT = "wrummy search"
_WAITS = (15, 30, 60, 120)  # Seconds that each start of a search is given, before it is taken as lost.

_Found = State | str | Hint | Status


async def advance(open_table: OpenTable[Solo], solo: Solo) -> None:
    await flow.play(open_table, solo)
    await follow(open_table)


async def follow(open_table: OpenTable[Solo]) -> None:
    """Starts the search that the game's new state waits for, if any, in place of the one under way."""
    table, job, solo = open_table.table, open_table.job, open_table.state
    if function := _wanted(open_table):
        search = Search(function, _subject(open_table), table.host)
        job.background_search(search, partial(_found, table.id, table.step))
        await job.schedule(REPEAT, table.id, job.now + _WAITS[solo.searches])
        await flow.play(open_table, replace(solo, searches=solo.searches + 1))
    else:
        cancel(open_table)


def cancel(open_table: OpenTable[Solo]) -> None:
    open_table.job.cancel_search(_subject(open_table))


def _subject(open_table: OpenTable[Solo]) -> str:
    """The same for a game and for the one that is dealt in its place."""
    return place(open_table.table.host, daily=bool(open_table.state.day))


async def repeat(job: Job, table_id: str) -> None:
    """The scheduled job that starts a search again, since a kill loses those under way."""
    if table := await job.tables.get(table_id):
        open_table = job.track(OpenTable[Solo](job, table))
        if not _wanted(open_table):
            return
        if open_table.state.searches < len(_WAITS):
            await follow(open_table)
        else:
            await _give_up(open_table, "Something went wrong on my side. Please try again.")


async def lay_out(open_table: OpenTable[Solo], deal: State) -> None:
    """Gives a table its cards. A daily try counts from here."""
    job, person = open_table.job, open_table.table.host
    if open_table.state.day:
        deal = await daily.begin_try(open_table, deal)
    first = await queries.is_newcomer(job.connection, person, open_table.table.server)
    text_only = await preferences.wants_text_only(job.connection, person)
    await flow.play(open_table, replace(open_table.state.moved(deal), first=first, text_only=text_only))


def send_board(open_table: OpenTable[Solo], problem: str = "") -> None:
    open_table.tell(open_table.table.host, BoardScreens(open_table).board(problem), slot="board", fresh=True)


def _wanted(open_table: OpenTable[Solo]) -> Callable[[], _Found] | None:
    solo, table, host = open_table.state, open_table.table, dealer(open_table.job)
    language = open_table.lexicon.language
    words = worker.Words(language.code, open_table.lexicon.house_words, is_everyday(table.options))
    if table.over:
        return None
    if solo.game is None:
        return partial(
            worker.deal, solo.seed, solo.expert, own_or_standard(host.deck, deck_of, language), words
        )
    if solo.wants_hint:
        return partial(worker.hint, solo.game, words)
    if solo.game.status is Status.DOUBTFUL and not solo.game.build:
        return partial(worker.settle, solo.game, words)
    return None


async def _found(table_id: str, step: int | None, job: Job, found: _Found) -> None:
    table = await job.tables.get(table_id)
    if table is None or table.over or table.step != step:
        return
    open_table = job.track(OpenTable[Solo](job, table))
    solo = open_table.state
    if isinstance(found, Status):
        if solo.dealt.status is Status.DOUBTFUL:
            await flow.play(open_table, replace(solo, game=replace(solo.dealt, status=found)))
            if found is Status.STUCK and not solo.wants_hint:
                send_board(open_table)
    elif isinstance(found, str):
        await _give_up(open_table, found)
    elif isinstance(found, Hint):
        await advance(open_table, solo.given(found, open_table.lexicon))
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
        await advance(open_table, solo.moved(solo.game))
        send_board(open_table, reason)
