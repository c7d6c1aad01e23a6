"""DMs: words for the table that owns them, `!` commands, or a pointer to how to play."""

import re
from typing import Any

from bot.courier import Post
from bot.events import Message, Reply, Request, action
from bot.screen import Button, Screen, code, joined, notice
from bot.storage import seen
from bot.table import writing
from bot.table.model import Table
from bot.table.sitting import Sitting, sitting_at
from bot.turn import take_turn
from bot.work import Work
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


async def receive(work: Work, message: Message) -> None:
    text = (message.text or "")[:LONGEST_MESSAGE]
    line = ""
    if found := _COMMAND.search(text):
        slashed = found[2]
        if not slashed or slashed.split()[0].lower() in work.house.groups:
            line, text = found[1] or found[3] or f"/{slashed}", text[: found.start()]
    edited = message.changed_at is not None
    table = await work.tables.of_person(message.person.id)
    if line and table and _is_move(work, table, line):
        text, line = line, ""
    elif (vote := _VOTE.fullmatch(text)) and table and not edited and _is_voting(work, table, message):
        text, line = "", "yes" if vote[1] else "no"
    if not line or edited or text.strip():
        await _hear(work, table, message, text)
    if line and not edited:
        await _obey(work, table, message, line)


def _is_move(work: Work, table: Table, line: str) -> bool:
    """On a turn, `!all in` means what `all in` does."""
    name = line.split()[0].lower()
    groups = work.house.groups
    if name.lstrip("/") in groups or groups[table.game].has(name) or groups["parlor"].has(name):
        return False
    return table.timed and not table.in_lobby and Sitting(work, table).phase.kind is Kind.TURN


def _is_voting(work: Work, table: Table, message: Message) -> bool:
    """Only a vote gives a break overtime. What was sent before the break was meant as a word."""
    if not table.timed or table.in_lobby or table.over or message.at < table.began_at:
        return False
    return bool(Sitting(work, table).phase.overtime)


async def _hear(work: Work, table: Table | None, message: Message, text: str) -> None:
    if table is None or table.over:
        await _point(work, message, "idle", await _how_to_play(work, message.person.id))
        return
    sitting: Sitting[Any]
    async with sitting_at(work, table) as sitting:
        seat = sitting.seat(message.person.id)
        seat.dm_closed = False
        try:
            receipt = await writing.hear(sitting, seat, message, text)
        except Refusal as refusal:
            await _point(work, message, f"{table.id} {table.step}", notice(str(refusal)))
            return
        if receipt:
            sitting.tell(seat.id, receipt, slot="receipt", fresh=True, patient=True)


async def _obey(work: Work, table: Table | None, message: Message, line: str) -> None:
    if line.split()[0].lower().lstrip("/") not in work.house.groups:
        name = line.split()[0].lower()
        groups = _groups_for(work, table, name)
        if len(groups) > 1:
            meant = joined(((code(f"/{group} {name}"),) for group in groups), " or ")
            _answer(work, message, notice("You are not in a game. Did you mean ", *meant, "?"))
            return
        line = f"{groups[0]} {line}"
    late = table is not None and message.at < table.began_at
    request = Request(
        key=message.key, at=message.at, person=message.person, line=line, step=-1 if late else None
    )
    answer = await take_turn(work, request)
    _answer(work, message, answer.screen if isinstance(answer, Reply) else notice("Just type it here."))


def _answer(work: Work, message: Message, screen: Screen) -> None:
    work.post(Post(message.person.id, screen, slot="answer", fresh=True, patient=True))


def _groups_for(work: Work, table: Table | None, name: str) -> list[str]:
    """Their game's, or else the one that has such a command. With no game, there may be several."""
    own = table.game if table else "parlor"
    having = [group.name for group in work.house.slash_commands if group.has(name)]
    if work.house.groups[own].has(name) or not having or (table and len(having) > 1):
        return [own]
    return having


async def _point(work: Work, message: Message, about: str, screen: Screen) -> None:
    """Says why a DM did nothing, at most once a minute."""
    key = f"{message.person.id} pointer {about} {message.at // POINTER_SECONDS}"
    if message.text is not None and await seen.mark(work.connection, [key], work.now):
        work.post(Post(message.person.id, screen, patient=True))


async def _how_to_play(work: Work, person: str) -> Screen:
    for game in sorted(work.house.games.values(), key=lambda game: not game.offered):
        if reminder := await game.reminder(work, person):
            return reminder
    starts = joined(((code(f"/{game.name} start"),) for game in work.house.offered), " or ")
    return notice(
        "You have no round open. To play, type ", *starts, " in a channel.",
        buttons=[Button("Help", action("parlor help"))],
    )  # fmt: skip
