"""Words coming in, by DM or by form, and Done."""

from collections.abc import Callable
from typing import Any, TypeVar

from msgspec.structs import replace

from bot.commands import Answer
from bot.events import Message
from bot.phrases import listed
from bot.screen import Form, Screen, notice
from bot.table import flow
from bot.table.model import Seat
from bot.table.screens import done_button
from bot.table.sitting import Sitting
from bot.turn import Turn
from games.common import Kind, Refusal
from games.words.typed import entries
from games.words.wordlist import Part, WordList

S = TypeVar("S")

FORM = "form"  # The id under which the form's words are kept, beside those of each DM.
_LATE = "Time was up before that came, so it changed nothing."


async def hear(sitting: Sitting[Any], seat: Seat, message: Message, text: str) -> Screen | None:
    table = sitting.table
    if table.in_lobby:
        raise Refusal("The game has not begun yet. The cards will come here when it does.")
    await flow.stir(sitting, seat)
    if table.timed:
        check_in_time(sitting, message.sent_at, message.at)
    part = Part(message.id, message.sent_at, message.at, entries(text))
    answer = await sitting.game.hear(sitting, seat, part, text)
    if table.timed and part.entries and message.id not in (FORM, *seat.messages):
        seat.messages.append(message.id)
    return answer


async def by_form(
    turn: Turn, sitting: Sitting[S], seat: Seat, form: Callable[[Sitting[S], Seat], tuple[str, WordList]]
) -> Answer | None:
    """Opens the form, or takes what was typed in it. `form` gives its title, and the words so far."""
    check_writing(turn, sitting, seat)
    if "text" in turn.options:
        text, at = turn.text("text"), max(turn.request.at, sitting.table.began_at)
        return await hear(sitting, seat, Message(turn.person, FORM, at, text), text)
    title, words = form(sitting, seat)
    part = words.part(FORM)
    typed = " ".join(part.entries) if part else ""
    return Form(
        title, "Your words (any sent by DM count too)", sitting.action("words", this_step=True), typed
    )


def check_writing(turn: Turn, sitting: Sitting[Any], seat: Seat) -> None:
    phase, at = sitting.phase, turn.request.at
    if turn.is_stale(sitting) or phase.kind is not Kind.WRITING:
        raise Refusal(f"That {sitting.game.unit} is not taking words. Use the newest cards.")
    if seat.id not in phase.players:
        raise Refusal(f"You are in from the next {sitting.game.unit}.")
    check_in_time(sitting, max(at, sitting.table.began_at), at)


async def done(sitting: Sitting[Any], seat: Seat) -> Screen:
    again, seat.done = seat.done, True
    await flow.stir(sitting, seat)
    waiting = [other.name for other in flow.awaited(sitting)]
    await flow.close_if_all_done(sitting)
    if not waiting:
        return notice("Done. That is everyone.")
    answer = notice(f"{'You are done already' if again else 'Done'}. Waiting for {listed(waiting)}.")
    posts = sitting.work.posts
    if posts and posts[-1].to == seat.id:  # The receipt for a list that ended in !done: one DM does for both.
        receipt = posts.pop().screen
        rows = ([button for button in row if button != done_button(sitting)] for row in receipt.buttons)
        return replace(receipt, body=[*receipt.body, *answer.body], buttons=[row for row in rows if row])
    return answer


def check_in_time(sitting: Sitting[Any], sent_at: float, changed_at: float) -> None:
    """The platform's stamps decide, not the moment of arrival.

    During an outage the deadline is about to be put back, so whatever was sent meanwhile is in time.
    """
    table = sitting.table
    interrupted = sitting.work.house.away_since is not None
    if sitting.phase.kind is Kind.BREAK:
        wait = "The game is paused." if table.paused_at is not None else "Wait for the next cards."
        raise Refusal(f"{_LATE} {wait}")
    if sent_at < table.began_at or (
        table.deadline is not None and changed_at >= table.deadline and not interrupted
    ):
        raise Refusal(_LATE)
