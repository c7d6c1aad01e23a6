"""The daily game's calendar and standings."""

from datetime import datetime, time, timedelta, tzinfo

from bot.commands import NeedsServer
from bot.events import action
from bot.phrases import counted, place
from bot.screen import Button, Item, Line, Screen, Time, bold, note
from bot.settings import timezone
from bot.storage.wrummy import Day, Try
from bot.turn import Turn
from bot.when import zone_of
from bot.work import Work
from bot.wrummy.screens import title
from bot.wrummy.solo import Solo, day_of, own_sitting, recall_server

PLAY = Button("Play today's deal", action("wrummy daily"), "primary")
SHOWN = 10
RANKING = "Wins rank by the fewest helps (hints, undos and peeks), then the fewest words."


async def today(turn: Turn) -> Day:
    await recall_server(turn)
    if not (server := turn.request.server):
        raise NeedsServer("daily deal")
    return await _today(turn.work, server)


async def show(turn: Turn) -> Screen:
    """Today's standings, or those of the game whose button was pressed."""
    day = day_of(await own_sitting(turn)) if turn.request.table else None
    return await standings(turn.work, day or await today(turn), turn.person.id)


async def standings(work: Work, day: Day, person: str) -> Screen:
    ranked = await day.ranked(work.connection)
    body: list[Item] = [
        _line(rank, tried)
        for row, (rank, tried) in enumerate(ranked)
        if row < SHOWN or tried.person == person
    ]
    body = body or [("Nobody has finished it yet.",)]
    current = await _today(work, day.server)
    own = await current.try_of(work.connection, person)
    buttons = []
    if own and own.won is not None:
        midnight = datetime.combine(current.day + timedelta(days=1), time(), await _zone(work, day.server))
        body.append(("You have had today's try. The next deal is ", Time(midnight.timestamp()), "."))
    elif day == current:
        before = await current.before.try_of(work.connection, person)
        if before and before.streak:
            body.append((f"Win today to keep your {before.streak}-day streak.",))
        buttons.append(PLAY)
    return Screen(title(Solo(day=day.day)), [*body, note(RANKING)], [buttons] if buttons else ())


async def streak(work: Work, server: str, person: str) -> int:
    """Days won in a row. Today's deal may still be to come."""
    day = await _today(work, server)
    tried = await day.try_of(work.connection, person)
    if tried is None or tried.won is None:
        tried = await day.before.try_of(work.connection, person)
    return tried.streak if tried else 0


async def _today(work: Work, server: str) -> Day:
    return Day(server, datetime.fromtimestamp(work.now, await _zone(work, server)).date())


async def _zone(work: Work, server: str) -> tzinfo:
    return zone_of(await timezone(work, server))


def _line(rank: int, tried: Try) -> Line:
    figures = [counted(tried.helps, "help"), counted(tried.words, "word")]
    if not tried.won:
        return bold(tried.name), f" · resigned · {' · '.join(figures)}"
    if tried.streak > 1:
        figures.append(f"{tried.streak}-day streak")
    return f"{place(rank)} ", bold(tried.name), f" · {' · '.join(figures)}"
