"""Erases all that is kept about a person, when they ask."""

from bot.chat.events import ANYONE, action
from bot.chat.screen import Button, Screen, notice
from bot.commands.declaration import Command, Detour
from bot.core.confirming import OFFERED, confirm_button, confirmed
from bot.core.invocation import Invocation
from bot.storage import erasure
from games.common import Refusal


async def _forget(invocation: Invocation) -> Screen:
    job, person = invocation.job, invocation.person.id
    for table in await erasure.tables_of(job.connection, job.tables, person):
        if not (table.over or table.solo):
            # Erasure would end it for the others, even if this person only sat in its lobby.
            reason = "A game that you took part in is still running. Ask me again when it is over."
            leave = Button("Leave that game", action(f"{table.game} leave", table.id))
            seated = table.seat(person) in table.present
            raise Detour(reason, leave) if seated else Refusal(reason)
    if not confirmed(invocation):
        return notice(
            "This erases your results, ratings, streaks and saved games in every server, for good.",
            buttons=[
                Button("See my data", action("parlor mydata")),
                confirm_button(invocation, "Erase it all", "parlor forget-now"),
            ],
        )
    await erasure.erase_person(job.connection, job.tables, person, job.now)
    return notice("Your data is erased. Messages that I have posted stay where they are.")


COMMANDS = [
    Command("forget", "Erase all that I keep about you.", _forget, needs=ANYONE),
    Command(
        "forget-now",
        "Answer the question whether to erase it.",
        _forget,
        [OFFERED],
        listed=False,
        needs=ANYONE,
    ),
]
