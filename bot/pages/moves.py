"""The jobs behind a page's moves. Typed text is heard as a DM is, and a press runs its button's command."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any

from bot.chat.events import Message, Person, Reply, Role, pressed
from bot.chat.phrases import tidy
from bot.chat.screen import Form, Screen, notice
from bot.chat.tidying import tidy_message, tidy_request
from bot.core.invocation import invoke
from bot.core.job import Job
from bot.core.links import Ticket
from bot.core.open_table import OpenTable
from bot.pages.frames import Move
from bot.storage import seen, servers
from bot.storage.table_model import Table
from bot.table import seating, writing
from games.common import Refusal

MOVED_ON = Reply(notice("Play had moved on before that came, so it changed nothing."), refused=True)
REFUSED_BEFORE = Reply(
    notice("That changed nothing, and the connection dropped before I could say why."), refused=True
)


async def noting_refusal(step: Callable[[Job], Awaitable[Reply | Form]], key: str, job: Job) -> Reply | Form:
    """A refused move uses up its key too. So its refusal is noted, in case the page never gets the answer."""
    result = await step(job)
    if isinstance(result, Reply) and result.refused:
        await seen.mark(job.connection, [_refusal_key(key)], job.now)
    return result


async def was_refused(key: str, job: Job) -> bool:
    return bool(await seen.marked(job.connection, [_refusal_key(key)]))


async def hear(ticket: Ticket, move: Move, at: float, job: Job) -> Reply:
    """The text counts only at the table and step for which it was typed."""
    job.on_page = person = ticket.person
    table = await job.tables.of_person(person)
    if table is None or table.id != move.table or (table.timed and table.step != move.step):
        return MOVED_ON
    message = Message(Person(person, ticket.name), move.key, max(at, table.began_at), move.text)
    message = tidy_message(message, job.services.lexicon)
    try:
        async with job.atomic():
            open_table = job.track(OpenTable[Any](job, table))
            seat = open_table.seat(person)
            open_table.follow(seat, "page")
            return Reply(await writing.hear(open_table, seat, message, message.text or "") or Screen())
    except Refusal as refusal:
        return Reply(notice(tidy(str(refusal), job.services.lexicon)), refused=True)


async def resume_and_hear(ticket: Ticket, move: Move, at: float, job: Job) -> Reply:
    """For a game with no clock, whose player has since played another."""
    try:
        if (table := await job.tables.get(move.table)) and _waits_for(table, ticket.person):
            await seating.take_dms(OpenTable[Any](job, table), ticket.person)
    except Refusal as refusal:
        return Reply(notice(str(refusal)), refused=True)
    return await hear(ticket, move, at, job)


async def press(ticket: Ticket, role: Role, move: Move, at: float, job: Job) -> Reply | Form:
    assert move.action is not None
    job.on_page, name = ticket.person, ticket.name
    if ticket.server:  # A request renames its maker, and the ticket's name may be out of date.
        *_, kept = await servers.read(job.connection, ticket.server, ticket.person)
        name = kept or name
    request = pressed(
        move.action,
        move.text,
        key=move.key,
        at=at,
        person=Person(ticket.person, name),
        server=ticket.server,
        channel=ticket.channel,
        parent_channel=ticket.parent_channel,
        role=role,
    )
    return await invoke(job, tidy_request(request, job.services.lexicon))


async def arrive(person: str, table_id: str, job: Job) -> None:
    """Has the person's seat play on the page. Opening a game that has no clock resumes it."""
    table = await job.tables.get(table_id)
    if table and not table.over and (seat := table.seat(person)):
        open_table = OpenTable[Any](job, table)
        if seat.surface != "page":
            job.track(open_table).follow(seat, "page")
        if _waits_for(table, person):
            with suppress(Refusal):  # They are in a timed game.
                await seating.take_dms(open_table, person)


async def depart(person: str, table_id: str, job: Job) -> None:
    """Their last page has closed, so the game comes to their DMs again."""
    table = await job.tables.get(table_id)
    if table and not table.over and (seat := table.seat(person)) and seat.surface == "page":
        job.track(OpenTable[Any](job, table)).follow(seat, "dm")


def _refusal_key(key: str) -> str:
    return f"refused {key}"


def _waits_for(table: Table, person: str) -> bool:
    return table.solo and table.host == person and not (table.timed or table.over)
