"""Words coming in, by DM or by form, and Done."""

from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from bot.chat.events import Message
from bot.chat.phrases import listed
from bot.chat.platform import DmVerdict
from bot.chat.screen import Form, Item, Screen, Time, notice
from bot.commands.declaration import NO_ANSWER, Answer
from bot.commands.word_choice import language_code
from bot.core.invocation import Invocation
from bot.core.job import Job
from bot.core.open_table import OpenTable
from bot.storage.table_model import Seat
from bot.table import flow, surfaces
from bot.table.screens import done_button
from games.common import PhaseKind, Refusal
from games.words.language import is_installed
from games.words.wordlist import Part, WordList

FORM = "form"  # The id under which the form's words are kept, beside those of each DM.
MISTAKE = "❌ "  # The first span of each line of a receipt that refuses something.
_JUST_ENDED_SECONDS = 60
_LATE = "Time was up before that came, so it changed nothing."


class TooLate(Refusal):
    """Words came after their window had closed."""


async def hear(open_table: OpenTable[Any], seat: Seat, message: Message, text: str) -> Screen | None:
    table = open_table.table
    if table.in_lobby:
        raise Refusal("The game has not begun yet. The cards will come here when it does.")
    await flow.mark_active(open_table, seat)
    at = message.at
    if table.timed:
        check_in_time(open_table, message.sent_at, at)
    elif open_table.phase.seconds is not None and message.sent_at < table.began_at:  # Its clock is stopped.
        raise TooLate(_LATE)
    part = Part(message.id, message.sent_at, at, open_table.lexicon.entries(text))
    heard = await open_table.game.hear(open_table, seat, part, text)
    await flow.play(open_table, heard.state)
    answer = await heard.answer()
    is_new_dm = not (open_table.job.on_page or message.id == FORM or message.id in seat.messages)
    if is_new_dm and table.timed and part.entries:
        seat.messages = [*seat.messages, message.id]
    return answer


async def by_form[S](
    invocation: Invocation,
    open_table: OpenTable[S],
    seat: Seat,
    form: Callable[[OpenTable[S], Seat], tuple[str, WordList]],
) -> Answer | None:
    """Opens the form, or takes what was typed in it. `form` gives its title, and the words so far."""
    try:
        check_writing(invocation, open_table, seat)
    except TooLate:
        if late := late_form(invocation, open_table):
            return late
        raise
    if "text" in invocation.options:
        if not open_table.table.solo:
            open_table.follow(seat, invocation.surface)
        text, at = invocation.text("text"), max(invocation.request.at, open_table.table.began_at)
        return await hear(open_table, seat, Message(invocation.person, FORM, at, text), text)
    title, words = form(open_table, seat)
    part = words.part(FORM)
    typed = " ".join(part.entries) if part else ""
    deadline = open_table.table.deadline
    clock = [("Time is up ", Time(deadline), ".")] if deadline else []
    label = "Your words (any sent by DM count too)"
    return Form(title, label, open_table.action("words", this_step=True), typed, clock)


def late_form(invocation: Invocation, open_table: OpenTable[Any]) -> Screen | None:
    """What the words in a form that came too late would have scored."""
    seat, step = open_table.seat(invocation.person.id), invocation.request.step
    return (
        open_table.game.late(open_table, seat, step, open_table.lexicon.entries(invocation.text("text")))
        if step
        else None
    )


def send_late(open_table: OpenTable[Any], seat: Seat, message: Message, text: str) -> bool:
    """Answers a DM that came too late with what it would have scored, if the game has anything to show."""
    table = open_table.table
    if table.step is None or message.changed_at:
        return False
    step = table.step - (message.sent_at < table.began_at)
    if late := open_table.game.late(open_table, seat, step, open_table.lexicon.entries(text)):
        open_table.tell(seat.id, late, slot=f"late {step}", low_priority=True)
    return late is not None


async def late_for_private_round(job: Job, message: Message, text: str) -> Screen | None:
    """What a DM would have scored in a private round that has just ended, and so no longer owns DMs."""
    table = await surfaces.latest_table(job.connection, message.person.id, solo=True)
    if not (table and table.over and table.timed and table.game in job.services.games):
        return None
    if table.step is None or message.changed_at or message.at > table.touched + _JUST_ENDED_SECONDS:
        return None
    if not is_installed(language_code(table.options)):
        return None
    open_table = OpenTable[Any](job, table)
    return open_table.game.late(open_table, table.seats[0], table.step, open_table.lexicon.entries(text))


def send_receipt(open_table: OpenTable[Any], message: Message, receipt: Screen) -> None:
    """Answers a DM of words. Where the game has one DM for the step, the receipt updates that."""
    slot = None if open_table.table.over else open_table.game.dm_slot(open_table.state)
    if slot is None:
        open_table.tell(message.person.id, receipt, slot="receipt", fresh=True, low_priority=True)
        return
    open_table.tell(
        message.person.id,
        receipt,
        slot=slot,
        verdict=DmVerdict(message.id, _mistakes(receipt)),
        low_priority=True,
    )


def check_writing(invocation: Invocation, open_table: OpenTable[Any], seat: Seat) -> None:
    phase, at = open_table.phase, invocation.request.at
    if invocation.is_stale(open_table) or phase.kind is not PhaseKind.WRITING:
        raise TooLate(f"That {open_table.game.unit} is not taking words. Use the newest cards.")
    if seat.id not in phase.players:
        raise Refusal(f"You are in from the next {open_table.game.unit}.")
    check_in_time(open_table, max(at, open_table.table.began_at), at)


async def done(open_table: OpenTable[Any], seat: Seat) -> Screen:
    again, seat.done = seat.done, True
    await flow.mark_active(open_table, seat)
    waiting = [open_table.name(other.id) for other in flow.awaited(open_table)]
    await flow.close_if_all_done(open_table)
    if not waiting:
        return notice("Done. That is everyone.")
    names = listed(waiting)
    return notice(f"You are done already. Waiting for {names}." if again else f"Done. Waiting for {names}.")


async def press_done(invocation: Invocation, open_table: OpenTable[Any], seat: Seat) -> Screen:
    """Done. Where the player is reading the one DM of the step, the answer goes in that.

    A DM that says "done" gets a verdict, and so a reaction if that answer has scrolled out of view.
    """
    game, step = open_table.game, open_table.table.step
    slot = game.dm_slot(open_table.state) if invocation.surface == "dm" and seat.gets_dms else None
    receipt = game.receipt_so_far(open_table, seat) if slot else None
    answer = await done(open_table, seat)
    if receipt is None:
        return answer
    if open_table.table.step == step:  # Or else the game has just sent what comes next.
        verdict = _verdict_on(invocation)
        unsaid = [line for line in verdict.mistakes if line not in receipt.body] if verdict else []
        screen = with_answer(open_table, replace(receipt, body=[*receipt.body, *unsaid]), answer)
        open_table.tell(seat.id, screen, slot=slot, verdict=verdict, low_priority=True)
    return NO_ANSWER


def _verdict_on(invocation: Invocation) -> DmVerdict | None:
    """For a Done that was typed. If its DM had words too, it is the verdict that they have just had."""
    if not (typed := invocation.request.message):
        return None
    verdicts = (post.verdict for post in invocation.job.posts if post.verdict)
    return next((verdict for verdict in verdicts if verdict.message == typed), DmVerdict(typed))


def with_answer(open_table: OpenTable[Any], receipt: Screen, answer: Screen) -> Screen:
    """A receipt without its Done button, and with the answer to Done.

    In a private round whose answer is its result, only the receipt's mistakes are left to say.
    """
    if open_table.table.solo and open_table.game.dm_slot(open_table.state) is None:
        return replace(answer, body=[*_mistakes(receipt), *answer.body], pictured=0)
    rows = ([button for button in row if button != done_button(open_table)] for row in receipt.buttons)
    return replace(receipt, body=[*receipt.body, *answer.body], buttons=[row for row in rows if row])


def _mistakes(receipt: Screen) -> tuple[Item, ...]:
    return (*[item for item in receipt.body if isinstance(item, tuple) and item and item[0] == MISTAKE],)


def check_in_time(open_table: OpenTable[Any], sent_at: float, changed_at: float) -> None:
    """The platform's stamps decide, not the moment of arrival.

    During an outage the deadline is about to be put back, so whatever was sent meanwhile is in time.
    """
    table = open_table.table
    if table.stop:
        raise Refusal("The game is stopping, so that changed nothing.")
    if open_table.phase.kind is PhaseKind.BREAK:
        wait = "The game is paused." if table.paused_at is not None else "Wait for the next cards."
        raise TooLate(f"{_LATE} {wait}")
    past_deadline = table.deadline is not None and changed_at >= table.deadline
    if sent_at < table.began_at or (past_deadline and not open_table.job.interrupted(table.id)):
        raise TooLate(_LATE)
