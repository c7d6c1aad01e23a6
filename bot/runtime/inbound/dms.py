"""DMs: words for the table that owns them, `!` commands, or a pointer to how to play."""

import re
from typing import Any

from bot.chat.events import Message, Reply, Request, action
from bot.chat.platform import Post
from bot.chat.screen import Button, Screen, code, joined, notice
from bot.core.invocation import invoke
from bot.core.job import Job
from bot.core.open_table import OpenTable
from bot.storage import seen
from bot.storage.table_model import Table
from bot.table import writing
from games.common import Kind, Refusal

POINTER_SECONDS = 60
LONGEST_MESSAGE = 40_000
# A command, alone or (if it is !done) at the end of a list.
_COMMAND = re.compile(r"\A\s*(?:! ?(?=[a-z])(.*)|/((?:\w+) .*))|!(done)[\s.]*\Z", re.IGNORECASE | re.DOTALL)
_VOTE = re.compile(r"\s*(?:(y|yes|agree)|n|no|object)[\s.!]*", re.IGNORECASE)


def is_plain(message: Message) -> bool:
    """Whether it surely holds no command, and so can touch no table but its sender's."""
    text = message.text or ""
    return "!" not in text and not text.lstrip().startswith("/") and not _VOTE.fullmatch(text)


async def receive(job: Job, message: Message) -> None:
    text = (message.text or "")[:LONGEST_MESSAGE]
    line = ""
    if found := _COMMAND.search(text):
        slashed = found[2]
        if not slashed or slashed.split()[0].lower() in job.services.groups:
            line, text = found[1] or found[3] or f"/{slashed}", text[: found.start()]
    edited = message.changed_at is not None
    table = await job.tables.of_person(message.person.id)
    if line and table and _is_move(job, table, line):
        text, line = line, ""
    elif (vote := _VOTE.fullmatch(text)) and table and not edited and _is_voting(job, table, message):
        text, line = "", "yes" if vote[1] else "no"
    if not line or edited or text.strip():
        await _hear(job, table, message, text)
    if line and not edited:
        await _obey(job, table, message, line)


def _is_move(job: Job, table: Table, line: str) -> bool:
    """On a turn, `!all in` means what `all in` does."""
    name = line.split()[0].lower()
    groups = job.services.groups
    if name.lstrip("/") in groups or groups[table.game].has(name) or groups["parlor"].has(name):
        return False
    return table.timed and not table.in_lobby and OpenTable(job, table).phase.kind is Kind.TURN


def _is_voting(job: Job, table: Table, message: Message) -> bool:
    """Only a vote gives a break overtime. What was sent before the break was meant as a word."""
    if not table.timed or table.in_lobby or table.over or message.at < table.began_at:
        return False
    return bool(OpenTable(job, table).phase.overtime)


async def _hear(job: Job, table: Table | None, message: Message, text: str) -> None:
    if table is None or table.over:
        await _point(job, message, "idle", await _how_to_play(job, message.person.id))
        return
    open_table: OpenTable[Any]
    async with OpenTable[Any](job, table) as open_table:
        seat = open_table.seat(message.person.id)
        seat.dm_closed = False
        try:
            receipt = await writing.hear(open_table, seat, message, text)
        except Refusal as refusal:
            await _point(job, message, f"{table.id} {table.step}", notice(str(refusal)))
            return
        if receipt:
            open_table.tell(seat.id, receipt, slot="receipt", fresh=True, low_priority=True)


async def _obey(job: Job, table: Table | None, message: Message, line: str) -> None:
    if line.split()[0].lower().lstrip("/") not in job.services.groups:
        name = line.split()[0].lower()
        groups = _groups_for(job, table, name)
        if len(groups) > 1:
            meant = joined(((code(f"/{group} {name}"),) for group in groups), " or ")
            _answer(job, message, notice("You are not in a game. Did you mean ", *meant, "?"))
            return
        line = f"{groups[0]} {line}"
    late = table is not None and message.at < table.began_at
    request = Request(
        key=message.key, at=message.at, person=message.person, line=line, step=-1 if late else None
    )
    answer = await invoke(job, request)
    _answer(job, message, answer.screen if isinstance(answer, Reply) else notice("Just type it here."))


def _answer(job: Job, message: Message, screen: Screen) -> None:
    job.post(Post(message.person.id, screen, slot="answer", fresh=True, low_priority=True))


def _groups_for(job: Job, table: Table | None, name: str) -> list[str]:
    """Their game's, or else the one that has such a command. With no game, there may be several."""
    own = table.game if table else "parlor"
    having = [group.name for group in job.services.slash_commands if group.has(name)]
    if job.services.groups[own].has(name) or not having or (table and len(having) > 1):
        return [own]
    return having


async def _point(job: Job, message: Message, about: str, screen: Screen) -> None:
    """Says why a DM did nothing, at most once a minute."""
    key = f"{message.person.id} pointer {about} {message.at // POINTER_SECONDS}"
    if message.text is not None and await seen.mark(job.connection, [key], job.now):
        job.post(Post(message.person.id, screen, low_priority=True))


async def _how_to_play(job: Job, person: str) -> Screen:
    for game in sorted(job.services.games.values(), key=lambda game: not game.offered):
        if reminder := await game.reminder(job, person):
            return reminder
    starts = joined(((code(f"/{game.name} start"),) for game in job.services.offered), " or ")
    return notice(
        "You have no round open. To play, type ", *starts, " in a channel.",
        buttons=[Button("Help", action("parlor help"))],
    )  # fmt: skip
