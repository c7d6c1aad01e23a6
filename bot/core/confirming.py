"""Asking before something is erased. The answer is a button that soon goes stale."""

from bot.chat.events import action
from bot.chat.screen import Button
from bot.commands.declaration import Option
from bot.core.invocation import Invocation
from games.common import Refusal

CONFIRM_MINUTES = 5
OFFERED = Option("offered", "The minute in which the question was asked.", "number", most=10**9 - 1)


def confirm_button(invocation: Invocation, label: str, line: str) -> Button:
    """`line` is a command that takes OFFERED."""
    return Button(label, action(f"{line} offered:{int(invocation.job.now // 60)}", in_place=True), "danger")


def confirmed(invocation: Invocation) -> bool:
    offered = invocation.number("offered")
    if offered is not None and not 0 <= invocation.job.now // 60 - offered <= CONFIRM_MINUTES:
        raise Refusal("That question is too old to answer now, so nothing is erased.")
    return offered is not None
