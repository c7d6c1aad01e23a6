"""DMs: words for the table that owns them, `!` commands, or a pointer to how to play."""

from typing import Any

from bot.chat.events import Message, Reply, Request, Unreadable, action
from bot.chat.platform import Post
from bot.chat.screen import Button, Screen, code, joined, notice
from bot.commands import messages
from bot.core import stranded
from bot.core.invocation import invoke
from bot.core.job import Job
from bot.core.open_table import OpenTable
from bot.storage import seen
from bot.storage.table_model import Seat, Table
from bot.table import flow, writing
from games.common import PhaseKind, Refusal

EXPLAIN_SECONDS = 60
LONGEST_MESSAGE = 40_000
_UNREADABLE: dict[Unreadable, str] = {
    "voice": "I cannot listen to voice notes. Please type it instead.",
    "file": "I can read only text, so that attachment counts for nothing. Please type it instead.",
    "too large": "That file is too large for me to read. Please type or paste your words instead.",
    "unavailable": "I could not download that attachment. Please type or paste your words instead.",
}


def is_plain(message: Message) -> bool:
    """Whether the DM surely runs no command, and so can touch no table but its sender's."""
    return messages.is_only_words((message.text or "")[:LONGEST_MESSAGE])


async def receive(job: Job, message: Message) -> None:
    text, line = messages.split_command((message.text or "")[:LONGEST_MESSAGE], job.services.groups)
    if message.unreadable:
        reason = notice(_UNREADABLE[message.unreadable])
        job.post(Post(message.person.id, reason, slot="unreadable", fresh=True, low_priority=True))
        if not (line or text.strip()):
            return
    table = await job.tables.of_person(message.person.id)
    live: OpenTable[Any] | None = OpenTable(job, table) if table and not table.over else None
    if message.changed_at is not None:  # An edit changes a list, and runs nothing.
        line = ""
    elif line:
        text, line = (line, "") if _is_move(job, table, line) else (text, line)
    elif (request := messages.request(text)) and not (
        _could_score(live, message, text) or _is_move(job, table, request)
    ):
        await _do_request(job, table, message, request)
        return
    elif live and _is_voting(live, message) and (agrees := messages.vote(text)) is not None:
        text, line = "", "yes" if agrees else "no"
    if line and not text:
        _answer(job, message, await _run_command(job, table, message, line))
    elif live:
        await _hear(live, message, text, and_done=bool(line))
    else:
        await _no_game(job, table, message, text, line)


async def _hear(open_table: OpenTable[Any], message: Message, text: str, *, and_done: bool) -> None:
    """Gives the text to the sender's game, and sends its receipt."""
    job, receipt = open_table.job, None
    if stranded.is_stranded(open_table.table):
        await _explain(job, message, open_table.table.id, stranded.explanation(open_table.table))
        return
    try:
        async with job.atomic():
            seat = await _seat_by_dm(job.track(open_table), message)
            receipt = await writing.hear(open_table, seat, message, text)
    except Refusal as refusal:
        await _refuse(job, open_table.table, message, text, refusal)
    if and_done:
        await _end_list(open_table, message, receipt)
    elif receipt:
        writing.send_receipt(open_table, message, receipt)


async def _end_list(open_table: OpenTable[Any], message: Message, receipt: Screen | None) -> None:
    """A list with !done. One DM answers both, unless the round ends here and its reveal comes between."""
    job, table = open_table.job, open_table.table
    if receipt:
        goes_on = any(seat.id != message.person.id for seat in flow.awaited(open_table))
        if (goes_on or open_table.table.solo) and open_table.game.dm_slot(open_table.state) is None:
            answer = await _run_command(job, table, message, "done")
            _answer(job, message, writing.with_answer(open_table, receipt, answer))
            return
        writing.send_receipt(open_table, message, receipt)
    _answer(job, message, await _run_command(job, table, message, "done"))


def _could_score(open_table: OpenTable[Any] | None, message: Message, text: str) -> bool:
    if open_table is None or open_table.table.in_lobby or stranded.is_stranded(open_table.table):
        return False
    seat = open_table.seat(message.person.id)
    return any(
        open_table.game.could_score(open_table, seat, word) for word in open_table.lexicon.entries(text)
    )


async def _do_request(job: Job, table: Table | None, message: Message, request: str) -> None:
    """Does what a bare "help", "done", "stop" or "quit" asks. A request to leave is asked about first."""
    if request == "help":
        _answer(job, message, await _run_command(job, table, message, request if table else "parlor help"))
    elif table is None or table.over:
        await _explain(job, message, request, await _how_to_play(job, message.person.id))
    elif request == "done":
        line = job.services.groups[table.game].meant_by(request) or request
        _answer(job, message, await _run_command(job, table, message, line))
    else:
        _answer(job, message, _ask_about_leaving(OpenTable(job, table), message.person.id))


def _ask_about_leaving(open_table: OpenTable[Any], person: str) -> Screen:
    group = open_table.job.services.groups[open_table.table.game]
    leave = group.meant_by("leave") or "leave"
    buttons = [open_table.button(f"Yes, {leave}", leave, "danger")]
    if group.has("stop") and person == open_table.table.host:
        buttons.append(open_table.button("Stop it for everyone", "stop", "danger"))
    return notice(
        f"Do you want to {leave}? Press the button or type ", code(f"!{leave}"), ". Otherwise, just play on.",
        buttons=buttons,
    )  # fmt: skip


def _is_move(job: Job, table: Table | None, line: str) -> bool:
    """Whether a line is for the game to hear as a move, as `!all in` and `!check` are on a betting turn."""
    if table is None:
        return False
    name = line.split()[0]
    groups = job.services.groups
    is_command = (
        name in messages.REQUESTS
        or name in groups
        or groups[table.game].has(name)
        or groups["parlor"].has(name)
    )
    if is_command and name not in job.services.games[table.game].moves:
        return False
    return table.timed and not table.in_lobby and OpenTable(job, table).phase.kind is PhaseKind.TURN


def _is_voting(open_table: OpenTable[Any], message: Message) -> bool:
    """A DM that was sent before the step began was meant as a word, even if a vote is open by now."""
    table = open_table.table
    return table.timed and not table.in_lobby and flow.is_voting(open_table) and message.at >= table.began_at


async def _no_game(job: Job, table: Table | None, message: Message, text: str, line: str) -> None:
    """Answers words that no game is waiting for, and any !done that came with them."""
    late = await writing.late_for_private_round(job, message, text)
    await _explain(job, message, "late" if late else "idle", await _how_to_play(job, message.person.id, late))
    if line:
        _answer(job, message, await _run_command(job, table, message, line))


async def _refuse(job: Job, table: Table, message: Message, text: str, refusal: Refusal) -> None:
    answered = False
    if unchanged := await job.tables.get(table.id):
        async with job.atomic():  # Even a DM that comes too late shows that its sender is there.
            open_table = job.track(OpenTable[Any](job, unchanged))
            seat = await _seat_by_dm(open_table, message)
            if not unchanged.in_lobby:
                await flow.mark_active(open_table, seat)
            if isinstance(refusal, writing.TooLate):
                answered = writing.send_late(open_table, seat, message, text)
    if not answered:
        await _explain(job, message, f"{table.id} {table.step}", notice(str(refusal)))


async def _seat_by_dm(open_table: OpenTable[Any], message: Message) -> Seat:
    seat = open_table.seat(message.person.id)
    if seat.surface == "channel" and not open_table.table.solo:
        await flow.have_roles_checked(open_table)
    seat.surface, seat.dm_closed = "dm", False
    return seat


async def _run_command(job: Job, table: Table | None, message: Message, line: str) -> Screen:
    """Runs a command, and gives its answer."""
    if (name := line.split()[0]) not in job.services.groups:
        groups = _groups_for(job, table, name)
        if len(groups) > 1:
            meant = joined(((code(f"/{group} {name}"),) for group in groups), " or ")
            return notice("You are not in a game. Did you mean ", *meant, "?")
        line = f"{groups[0]} {line}"
    late = table is not None and message.at < table.began_at
    request = Request(
        key=message.key,
        at=message.at,
        person=message.person,
        line=line,
        step=-1 if late else None,
        timezone=message.timezone,
        message=message.id,
    )
    answer = await invoke(job, request)
    return answer.screen if isinstance(answer, Reply) else notice("Just type it here.")


def _answer(job: Job, message: Message, screen: Screen) -> None:
    if not screen.is_empty:
        job.post(Post(message.person.id, screen, slot="answer", fresh=True, silent=True, low_priority=True))


def _groups_for(job: Job, table: Table | None, name: str) -> list[str]:
    """The groups that a `!` command may be meant for: the person's own game, or else any that have it."""
    own = table.game if table else "parlor"
    having = [group.name for group in job.services.slash_commands if group.has(name)]
    if job.services.groups[own].has(name) or not having or (table and len(having) > 1):
        return [own]
    return having


async def _explain(job: Job, message: Message, about: str, screen: Screen) -> None:
    """Tells the sender why their DM did nothing, at most once a minute."""
    key = f"{message.person.id} pointer {about} {message.at // EXPLAIN_SECONDS}"
    if message.text is not None and await seen.mark(job.connection, [key], job.now):
        job.post(Post(message.person.id, screen, silent=True, low_priority=True))


async def _how_to_play(job: Job, person: str, late: Screen | None = None) -> Screen:
    """`late` is what their words would have scored in a round that has just ended."""
    for game in sorted(job.services.games.values(), key=lambda game: not game.offered):
        if reminder := await game.reminder(job, person):
            return Screen(body=[*late.body, *reminder.body], buttons=reminder.buttons) if late else reminder
    if late:
        return late
    starts = joined(((code(f"/{game.name} start"),) for game in job.services.offered), " or ")
    return notice(
        "You have no round open. To play, type ", *starts, " in a channel. Help has games for one.",
        buttons=[Button("Help", action("parlor help"))],
    )  # fmt: skip
