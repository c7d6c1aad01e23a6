"""One command, button or form, as the command's handler sees it."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil
from typing import Any

from msgspec.structs import replace

from bot.chat import paging
from bot.chat.events import Person, Reply, Request, Role, Value, action
from bot.chat.phrases import tidy, tidy_person
from bot.chat.screen import Button, Form, Screen, notice, starting_at
from bot.commands.declaration import Answer, Command, Detour, NeedsServer, Option
from bot.commands.parsing import find_command, read_options
from bot.core import access, stranded
from bot.core.game import Game
from bot.core.job import Job
from bot.core.open_table import OpenTable
from bot.storage import names, servers
from bot.storage.people import moderator_log
from bot.storage.table_model import Seat, Surface, Table
from games.common import Refusal


@dataclass
class Invocation:
    """A request with its options read, and the job in which it runs."""

    job: Job
    request: Request
    options: dict[str, Value]
    line: str = ""  # The group and the command, without options.
    needs: Role = Role.GUEST  # The least role that may use the command.
    named_moderator: bool = False  # A moderator by the bot's settings, and not by their platform role.
    # What `invoke` puts in the moderators' log. A handler sets these only where it knows better.
    as_moderator: bool = False  # Whether it is to be logged.
    about: Person | None = None  # Whom it is done to. By default, the person in its options.
    logged_options: str | None = None  # By default, the options as given.

    @property
    def person(self) -> Person:
        return self.request.person

    @property
    def surface(self) -> Surface:
        if self.job.on_page:
            return "page"
        return "channel" if self.request.channel else "dm"

    def number(self, name: str) -> int | None:
        value = self.options.get(name)
        return value if isinstance(value, int) else None

    def text(self, name: str) -> str:
        return str(self.options.get(name, ""))

    def given(self, options: Sequence[Option]) -> dict[str, Value]:
        """The values that the command gave for any of these options."""
        return {option.name: self.options[option.name] for option in options if option.name in self.options}

    def server_for(self, what: str, *, in_channel: bool = False) -> str:
        """The server that the request comes from. Refuses a DM, saying that each server has its own `what`.

        With `in_channel`, it also refuses a request that comes from no channel, as on Slack's Home tab.
        """
        if not self.request.server or (in_channel and not self.request.channel):
            raise NeedsServer(what)
        return self.request.server

    async def admit(self, server: str, *, afresh: bool = False) -> None:
        """Refuses a person whose role in this server is too low for the command.

        The server that a request comes from is checked before the handler runs. A handler that finds a
        server in another way, such as from a button in a DM, calls this before it writes anything.
        With `afresh`, the platform is asked again even if it has answered lately.
        """
        await access.admit(self.job, self.request, server, self.needs, afresh=afresh)

    def moderates(self, server: str | None) -> bool:
        """A moderator has power only in a request that comes from their own server."""
        return self.request.role is Role.MODERATOR and self.request.server == server

    def uses_powers(self, server: str | None) -> bool:
        """As `moderates`, asked before doing what takes a moderator. If they are one, it will be logged."""
        self.as_moderator = self.moderates(server)
        return self.as_moderator

    def page_of(self, rows: int, on_a_page: int = paging.ROWS_A_PAGE) -> paging.Page:
        """The page that is asked for, of a list with so many rows. See `paged`."""
        return self._page(ceil(rows / on_a_page))

    def paged(self, screen: Screen) -> Screen:
        """The page of a long answer that is asked for. Nothing is stored: Back and More run the command
        again with the same options, so it must be one that changes nothing."""
        bodies = paging.split(screen, self.job.capabilities.max_length)
        page = self._page(len(bodies))
        return page.around(replace(screen, body=bodies[page.number - 1]))

    def _page(self, count: int) -> paging.Page:
        request, count = self.request, max(count, 1)
        line = " ".join([self.line, *(f"{name}:{value}" for name, value in self.options.items())])
        return paging.Page(
            min(request.page, count),
            count,
            lambda page: action(line, request.table or "", request.step, in_place=True, page=page),
        )

    def open(self, table: Table) -> OpenTable[Any]:
        """Opens a table, to be saved when the handler returns."""
        if stranded.is_stranded(table):
            raise stranded.refusal(table)
        return self.job.track(OpenTable(self.job, table))

    async def table(self) -> Table | None:
        """The table that the button was made for, or else the channel's, or in a DM the person's own."""
        request, tables = self.request, self.job.tables
        if request.table:
            return await tables.get(request.table)
        if not request.channel:
            return await tables.of_person(self.person.id)
        if (table := await tables.at_place(request.channel)) or not request.parent_channel:
            return table
        table = await tables.at_place(request.parent_channel)  # This may be the thread that holds its rounds.
        return table if table and table.threaded else None

    async def open_table[S](
        self, game: Game[S], *, even_if_over: bool = False, afresh: bool = False
    ) -> OpenTable[S]:
        """The table of this game that the request is about. For `afresh`, see `admit`."""
        table = await self.table()
        if table is None or (table.over and not even_if_over):
            if self.request.table:
                problem = "That game is over."
            else:
                problem = "No game is running here." if self.request.channel else "You are not in a game."
            if not self.request.channel:
                raise Refusal(f"{problem} Type /{game.name} start in a channel to open one.")
            raise Detour(problem, Button(f"Start {game.title}", action(f"{game.name} start"), "primary"))
        if table.game != game.name:
            here = self.job.services.games[table.game]
            if here.offered:
                raise Refusal(f"The game here is {here.title}, so use /{here.name}.")
            raise Refusal(f"That is not a command of {here.title}, which you are playing. Type !help.")
        if table.server and not table.solo:
            await self.admit(table.server, afresh=afresh)
        return self.open(table)

    async def playing[S](self, game: Game[S]) -> tuple[OpenTable[S], Seat]:
        """The game under way, and this person's seat at it."""
        open_table = await self.open_table(game)
        seat = open_table.table.seat(self.person.id)
        if seat is None or seat.away:
            raise Detour("You are not in this game.", open_table.button("Join", "join", "primary"))
        if open_table.table.in_lobby:
            raise Refusal("The game has not begun yet.")
        return open_table, seat

    async def hosting[S](self, game: Game[S], *, even_if_empty: bool = False) -> OpenTable[S]:
        """The table, for its host or a moderator of its server."""
        open_table = await self.open_table(game, afresh=True)
        table, request = open_table.table, self.request
        moderator = request.person.id != table.host and self.uses_powers(table.server)
        if not (table.host or (moderator and even_if_empty)):
            raise Detour(
                "Join first: the first to join is the host.", open_table.button("Join", "join", "primary")
            )
        if request.person.id != table.host and not moderator:
            raise Refusal(f"Only the host, {open_table.name(table.host)}, or a moderator can do that.")
        return open_table

    def is_stale(self, open_table: OpenTable[Any]) -> bool:
        """Whether the button was made for an earlier step."""
        return self.request.step not in (None, open_table.table.step)


async def invoke(job: Job, request: Request) -> Reply | Form:
    """Runs the command that a request names, if the person's role allows it. A Refusal becomes the answer."""
    services, refused = job.services, False
    request, named = await _as_its_server_sees_it(job, request)
    try:
        group, command, rest = find_command(services.groups, request.line)
        if request.server:
            await access.admit(job, request, request.server, command.needs)
        options = read_options(
            command, rest, request.given, services.platform.person_named, services.platform.role_named
        )
        people = {
            name: tidy_person(v, services.lexicon) for name, v in options.items() if isinstance(v, Person)
        }
        line = f"{group.name} {command.name}"
        invocation = Invocation(job, request, options | people, line, command.needs, named)
        invocation.as_moderator = command.needs is Role.MODERATOR and bool(
            options or not command.opens_screen
        )
        async with job.atomic():
            answer: Answer = await command.run(invocation)
        if invocation.as_moderator and request.page == 1 and not isinstance(answer, Form):
            await _log(invocation, command)
    except Refusal as refusal:
        if isinstance(refusal, access.ShutOut):
            await access.expel(job, refusal.server, request.person.id)
        answer = notice(
            tidy(str(refusal), services.lexicon),
            buttons=refusal.buttons if isinstance(refusal, Detour) else (),
        )
        request, refused = replace(request, in_place=False), True
    if isinstance(answer, Form):
        return starting_at(answer, job.now)
    return Reply(
        job.fitted(starting_at(answer, job.now), _pages_prefix(request)), request.in_place, refused=refused
    )


async def _log(invocation: Invocation, command: Command) -> None:
    """Adds what a moderator has just done to their server's log.

    Free text is kept only from the moderators' own commands. In any other it could be a secret or a name.
    """
    job, request, about, typed = invocation.job, invocation.request, invocation.about, []
    for option in command.options:
        match value := invocation.options.get(option.name):
            case Person() if option.kind == "person":
                about = about or (value if value.id else None)
            case Person():
                typed.append(f"{option.name}:@{value.name}")
            case bool():
                typed.append(option.name if value else f"{option.name}:off")
            case str() | int() if option.name != "offered":
                hidden = option.kind == "text" and command.needs is not Role.MODERATOR
                text = "…" if hidden else " ".join(str(value).split())
                typed.append(text if option.kind in ("choice", "text") else f"{option.name}:{text}")
    options = " ".join(typed) if invocation.logged_options is None else invocation.logged_options
    if request.server:
        options = tidy(options, job.services.lexicon)
        entry = moderator_log.Entry(job.now, invocation.line, options, request.person, about)
        await moderator_log.add(job.connection, request.server, entry)


def _pages_prefix(request: Request) -> str:
    """A long answer is stored for the channel in which it was asked for, or else for its reader."""
    at_table = request.role < Role.GUEST
    return paging.key_prefix(request.channel or request.person.id, at_table=at_table)


async def _as_its_server_sees_it(job: Job, request: Request) -> tuple[Request, bool]:
    """Applies the server's named moderators and its rule on channels, and notes a change of name.

    Also tells whether the person is a moderator only through being named.
    """
    if request.server is None:
        return request, False
    job.services.members.note(request.server, request.person.id, request.role)
    settings, named, kept_name = await servers.read(job.connection, request.server, request.person.id)
    job.settings[request.server] = settings
    if kept_name not in (None, request.person.name):
        await names.rename(job.connection, request.server, request.person)
    if request.channel and not settings.permit(request.channel, request.parent_channel):
        request = replace(request, obstacle=servers.OTHER_CHANNELS)
    if named and request.role in (Role.GUEST, Role.MEMBER):
        return replace(request, role=Role.MODERATOR), True
    return request, False
