"""A contest's buttons.

A press in a DM comes with no server. So each button carries its server where a table's button carries the
table, and its edition where a table's button carries the step.
"""

from typing import Any

from bot.chat.events import action
from bot.chat.screen import Button, Tone
from bot.commands.declaration import NeedsServer
from bot.contests import attempts
from bot.contests.contest import Contest
from bot.contests.editions import Edition
from bot.core.invocation import Invocation
from bot.storage import erasure


def button(
    game: str, label: str, verb: str, server: str, edition: int | None = None, tone: Tone = "plain"
) -> Button:
    """With no `edition`, it is for whichever is under way when it is pressed."""
    return Button(label, action(f"{game} {verb}", server, edition), tone)


def current_button(game: str, label: str, verb: str, edition: Edition, tone: Tone = "plain") -> Button:
    """For whichever edition is under way in this one's language when it is pressed."""
    return button(game, label, f"{verb} language:{edition.language}", edition.server, tone=tone)


def edition_on_button(invocation: Invocation) -> int | None:
    return invocation.request.step if invocation.request.table else None


async def server_of(invocation: Invocation, contest: Contest[Any]) -> str:
    """The request's server. In a DM: its button's, their table's, or the only one where they have played."""
    job, request, person = invocation.job, invocation.request, invocation.person.id
    if request.server:
        return request.server
    table = await job.tables.of_person(person)
    seated = [table.server] if table and table.server and table.timed else []
    known = (not request.table and seated) or await attempts.servers_of(job.connection, contest.name, person)
    if not known or (request.table and request.table not in known):  # They may only have practised.
        tables = await erasure.tables_of(job.connection, job.tables, person)
        known = seated + [table.server for table in tables if table.server and table.game == contest.game]
    servers = set(known) & {request.table} if request.table else set(known)
    if len(servers) != 1:
        raise NeedsServer(contest.title)
    await invocation.admit(server := servers.pop())
    return server
