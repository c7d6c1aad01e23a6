"""Shows moderators their server's log. `bot.core.invocation.invoke` writes it."""

from bot.chat.events import Role
from bot.chat.screen import Item, Line, Screen, bold, code, note
from bot.commands.declaration import Command
from bot.core.invocation import Invocation
from bot.core.personal_data import timed
from bot.storage import names
from bot.storage.people import moderator_log
from bot.storage.people.moderator_log import KEPT_DAYS, MOST_ENTRIES, Entry

_ON_A_PAGE = 8


async def _log(invocation: Invocation) -> Screen:
    connection, server = invocation.job.connection, invocation.server_for("log")
    page = invocation.page_of(await moderator_log.count(connection, server), _ON_A_PAGE)
    entries = await moderator_log.entries(connection, server, (page.number - 1) * _ON_A_PAGE, _ON_A_PAGE)
    people = {person.id: person.name for entry in entries for person in (entry.by, entry.about) if person}
    labels = await names.labelled(connection, server, people)
    body: list[Item] = [_line(entry, labels) for entry in entries] or [("Nothing yet.",)]
    kept = note(f"Newest first. I keep the latest {MOST_ENTRIES:,} entries, for {KEPT_DAYS} days.")
    return page.around(Screen("What moderators have done", [*body, kept]))


def _line(entry: Entry, labels: dict[str, str]) -> Line:
    return (
        f"{timed(entry.at)} · ",
        bold(labels[entry.by.id]) if entry.by else "someone since erased",
        " · ",
        code(f"/{entry.command} {entry.options}".strip()),
        *((" · ", bold(labels[entry.about.id])) if entry.about else ()),
    )


COMMAND = Command(
    "log", "Moderators: see what moderators have done here.", _log, needs=Role.MODERATOR, opens_screen=True
)
