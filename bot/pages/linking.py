"""`/parlor web`, and the Play in browser buttons: each answers in private with a personal link."""

from collections.abc import Mapping
from dataclasses import replace

from bot.chat.events import Role, action
from bot.chat.screen import Button, Screen, link, note, notice
from bot.commands.declaration import Command, Group, Option
from bot.core.invocation import Invocation
from bot.core.job import Services
from bot.core.links import LINK_SECONDS, Ticket
from bot.core.page_button import LABEL
from bot.features.help_screens import first_command
from bot.storage.table_model import Table
from games.common import Refusal

_LONGEST_NAME = 72  # In bytes. With it, a link fits the 512 characters that Discord allows.


def with_link_commands(services: Services) -> Mapping[str, Group]:
    """The bot's commands, and those that exist only where the page is served."""
    shown = Option("text", "The command whose screen the page opens on.", "text", required=True)
    own = [
        Command("web", "Get your link to play in a browser.", _to_table, needs=Role.OUTSIDER),
        Command("web-at", "Get a link to a contest.", _to_screen, [shown], listed=False),
    ]
    shared = services.groups["parlor"]
    return {**services.groups, "parlor": replace(shared, commands=[*shared.commands, *own])}


async def _to_table(invocation: Invocation) -> Screen:
    """For the button's table, or else the person's own or the channel's."""
    job, request = invocation.job, invocation.request
    found = [await invocation.table()]
    if not request.table:
        found.insert(0, await job.tables.of_person(invocation.person.id))
    for table in filter(None, found):
        if _is_in_reach(invocation, table):
            return await _offer(invocation, table.game, request.server or table.server, table=table)
    starts = [
        Button(f"Start {game.title}", action(f"{game.name} {first_command(job.services, game).name}"))
        for game in job.services.offered
    ]
    return notice(f"A link is for one game. Start one, and then press {LABEL}.", buttons=starts)


async def _to_screen(invocation: Invocation) -> Screen:
    """The button is bound as its contest's others are: to a server and an edition."""
    request, line = invocation.request, invocation.text("text")
    if (game := invocation.job.services.games.get(line.partition(" ")[0])) is None:
        raise Refusal("Type /parlor web for a link.")
    opens = action(line, request.table or "", request.step)
    return await _offer(invocation, game.name, request.server or request.table, opens=opens)


def _is_in_reach(invocation: Invocation, table: Table) -> bool:
    if table.solo:
        return table.host == invocation.person.id
    return invocation.request.server in (None, table.server)


async def _offer(
    invocation: Invocation,
    game: str,
    server: str | None,
    table: Table | None = None,
    opens: str | None = None,
) -> Screen:
    job, request, person = invocation.job, invocation.request, invocation.person
    assert job.services.links
    role = request.role
    if server and server != request.server:
        await invocation.admit(server)
        role = job.services.members.role(server, person.id)
    channel, parent = (None, None) if request.obstacle else (request.channel, request.parent_channel)
    if table and not table.solo:
        if person.id in table.barred:
            raise Refusal("You were removed from this game, and can join the next one.")
        channel, parent = table.channel, table.parent_channel
    ticket = Ticket(
        person.id,
        person.name.encode()[:_LONGEST_NAME].decode(errors="ignore"),
        min(role, Role.MEMBER),
        server,
        channel,
        game,
        issued=job.now,
        expires=job.now + LINK_SECONDS,
        parent_channel=parent,
        table=table.id if table else None,
        opens=opens,
    )
    title = job.services.games[game].title
    warning = note(f"It opens for {LINK_SECONDS // 60} minutes, and whoever has it plays as you.")
    return Screen(
        body=[(f"Here is your own link to {title}.",), warning],
        buttons=[[link(f"Open {title}", job.services.links.url(ticket))]],
    )
