"""The Play in browser button. It is the same for everyone, and `bot.pages.linking` answers it in private."""

from msgspec.structs import replace

from bot.chat.events import action
from bot.chat.screen import Button, Screen
from bot.core.job import Job

LABEL = "Play in browser"
_AT = "parlor web-at "


def page_button(job: Job, table_id: str) -> list[Button]:
    """Empty where no page is served."""
    return [Button(LABEL, action("parlor web", table_id))] if job.services.links else []


def with_page_button(job: Job, screen: Screen, opens: str) -> Screen:
    """For a game with no table yet. The page opens on the answer to `opens`, which must start no clock."""
    if not job.services.links:
        return screen
    binding, _, line = opens.rpartition("|")
    return replace(screen, buttons=[*screen.buttons, [Button(LABEL, f"{binding}|{_AT}{line}")]])


def opens_of(screen: Screen) -> str | None:
    """The action that `with_page_button` was given for this screen, if it was."""
    for row in screen.buttons:
        for button in row:
            binding, _, line = button.action.rpartition("|")
            if line.startswith(_AT):
                return f"{binding}|{line.removeprefix(_AT)}"
    return None
