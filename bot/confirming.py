"""Asking before something is erased. The answer is a button that soon goes stale."""

from bot.commands import Option
from bot.events import action
from bot.screen import Button
from bot.turn import Turn
from games.common import Refusal

CONFIRM_MINUTES = 5
OFFERED = Option("offered", "The minute in which the question was asked.", "number", most=10**9 - 1)


def confirm_button(turn: Turn, label: str, line: str) -> Button:
    """`line` is a command that takes OFFERED."""
    return Button(label, action(f"{line} offered:{int(turn.work.now // 60)}", in_place=True), "danger")


def confirmed(turn: Turn) -> bool:
    offered = turn.number("offered")
    if offered is not None and not 0 <= turn.work.now // 60 - offered <= CONFIRM_MINUTES:
        raise Refusal("That question is too old to answer now, so nothing is erased.")
    return offered is not None
