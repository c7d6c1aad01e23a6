"""Asking before something is erased. The answer is a button that soon goes stale."""

from bot.chat.events import action
from bot.chat.screen import Button
from bot.commands.declaration import Option
from bot.core.invocation import Invocation
from games.common import Refusal

CONFIRM_MINUTES = 5
OFFERED = Option("offered", "The minute in which the question was asked.", "number", most=10**9 - 1)
BACK_TO_SETTINGS = Button("Cancel", action("parlor settings", in_place=True))


def confirm_button(invocation: Invocation, label: str, line: str) -> Button:
    """The button that says yes. It runs `line`, a command that must have the option OFFERED."""
    invocation.as_moderator = False  # So far it has only asked.
    return Button(label, action(f"{line} offered:{int(invocation.job.now // 60)}", in_place=True), "danger")


def confirmed(invocation: Invocation) -> bool:
    """Whether the request comes from a `confirm_button`. One that is too old is refused."""
    offered = invocation.number("offered")
    if offered is not None and not 0 <= invocation.job.now // 60 - offered <= CONFIRM_MINUTES:
        raise Refusal("That question is too old to answer now, so nothing is erased.")
    return offered is not None
