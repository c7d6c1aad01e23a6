"""Leaves out of a private screen the table's buttons that its reader could not use.

A channel's message is the same for everyone, so there a press by the wrong person is refused instead.
"""

from msgspec.structs import replace

from bot.chat.screen import Button, Screen
from bot.storage.table_model import Table


def usable_by(table: Table, person: str, screen: Screen) -> Screen:
    """For someone who is no moderator, or who is reading a DM, where a moderator has no powers."""
    barred = {f"{table.game} {verb}" for verb in _barred(table, person)}

    def is_usable(button: Button) -> bool:
        return button.action.rpartition("|")[2] not in barred

    rows = (list(filter(is_usable, row)) for row in screen.buttons)
    return replace(screen, buttons=[row for row in rows if row])


def _barred(table: Table, person: str) -> list[str]:
    seat = table.seat(person)
    seated = seat in table.people
    verbs = [] if seated else ["leave", "go", "skip", "words", "done"]
    if person != table.host:
        verbs += ["bot", "options", "short", "resume"]
        if len(table.attentive) < 3:  # The others can skip a break only if there are two or more of them.
            verbs.append("skip")
    if seat in table.attentive or person in table.barred:
        verbs.append("join")
    if table.stop and person not in table.stop.asked:
        verbs += ["yes", "no"]
    return verbs
