"""The daily game's calendar and standings."""

from datetime import datetime, time, timedelta, tzinfo

from bot.chat.events import action
from bot.chat.phrases import counted, place
from bot.chat.screen import Button, Item, Line, Screen, Time, bold, note
from bot.commands.declaration import NeedsServer
from bot.core.invocation import Invocation
from bot.core.job import Job
from bot.core.open_table import OpenTable
from bot.core.settings import timezone
from bot.hosts.wrummy.screens import title
from bot.hosts.wrummy.solo import Solo, day_of, own_sitting, recall_server
from bot.storage.wrummy import Day, Try
from bot.support.when import zone_of
from games.wrummy import State

PLAY = Button("Play today's deal", action("wrummy daily"), "primary")
SHOWN = 10
RANKING = "Wins rank by the fewest helps (hints, undos and peeks), then the fewest words."


async def today(invocation: Invocation) -> Day:
    await recall_server(invocation)
    if not (server := invocation.request.server):
        raise NeedsServer("daily deal")
    return await _today(invocation.job, server)


async def show(invocation: Invocation) -> Screen:
    """Today's standings, or those of the game whose button was pressed."""
    day = day_of(await own_sitting(invocation)) if invocation.request.table else None
    return await standings(invocation.job, day or await today(invocation), invocation.person.id)


async def standings(job: Job, day: Day, person: str) -> Screen:
    ranked = await day.ranked(job.connection)
    body: list[Item] = [
        _line(rank, tried)
        for row, (rank, tried) in enumerate(ranked)
        if row < SHOWN or tried.person == person
    ]
    body = body or [("Nobody has finished it yet.",)]
    current = await _today(job, day.server)
    own = await current.try_of(job.connection, person)
    buttons = []
    if own and own.won is not None:
        midnight = datetime.combine(current.day + timedelta(days=1), time(), await _zone(job, day.server))
        body.append(("You have had today's try. The next deal is ", Time(midnight.timestamp()), "."))
    elif day == current:
        before = await current.before.try_of(job.connection, person)
        if before and before.streak:
            body.append((f"Win today to keep your {before.streak}-day streak.",))
        buttons.append(PLAY)
    return Screen(title(Solo(day=day.day)), [*body, note(RANKING)], [buttons] if buttons else ())


async def streak(job: Job, server: str, person: str) -> int:
    """Days won in a row. Today's deal may still be to come."""
    day = await _today(job, server)
    tried = await day.try_of(job.connection, person)
    if tried is None or tried.won is None:
        tried = await day.before.try_of(job.connection, person)
    return tried.streak if tried else 0


async def _today(job: Job, server: str) -> Day:
    return Day(server, datetime.fromtimestamp(job.now, await _zone(job, server)).date())


async def _zone(job: Job, server: str) -> tzinfo:
    return zone_of(await timezone(job, server))


def _line(rank: int, tried: Try) -> Line:
    figures = [counted(tried.helps, "help"), counted(tried.words, "word")]
    if not tried.won:
        return bold(tried.name), f" · resigned · {' · '.join(figures)}"
    if tried.streak > 1:
        figures.append(f"{tried.streak}-day streak")
    return f"{place(rank)} ", bold(tried.name), f" · {' · '.join(figures)}"


async def begin_try(open_table: OpenTable[Solo], deal: State) -> State:
    """Uses up the player's one try. Gives the day's deal, which is `deal` unless another came first."""
    job, person, day = open_table.job, open_table.table.host, day_of(open_table)
    assert day
    await day.begin(job.connection, person, open_table.name(person), job.now)
    await job.schedule("wrummy forget", str(day.day), job.now + timedelta(days=60).total_seconds())
    return await day.agree_on(job.connection, deal)
