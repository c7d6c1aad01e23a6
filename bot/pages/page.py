"""One open page.

A page does one thing at a time: it opens, makes a move, or catches up with its table. Each ends in one frame.
So a move's answer comes with the view that shows its effect, and no view overtakes an earlier one.
"""

import asyncio
import re
from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING, Protocol

from msgspec import DecodeError, json
from msgspec.structs import replace

from bot.chat.events import Reply, Role, action
from bot.chat.members import FRESH_SECONDS, RoleUnknown
from bot.chat.platform import Post
from bot.chat.screen import Button, Form, Screen, notice, starting_at
from bot.core import access
from bot.core.job import Job
from bot.core.links import Ticket
from bot.pages import drawing, moves
from bot.pages.frames import Answer, Frame, Move, View
from bot.runtime.inbound.dms import LONGEST_MESSAGE
from bot.runtime.inbound.inbox import ALREADY_HANDLED
from bot.storage.table_model import Seat, Table
from bot.storage.table_reads import Near
from bot.table import ending, screens

if TYPE_CHECKING:
    from bot.pages.hub import Pages

MOST_PAGES = 10  # Open at once, for one person.
EXPIRED = "This link has expired, or is not whole."
_ERASED = "This link stopped working when your data, or your server's, was erased."
_REMOVED = "You were removed from this game."
_SHUT_OUT = "This game belongs to a server that you have left, or are timed out in."
_TOO_MANY = f"You have more than {MOST_PAGES} pages open, so I have closed this one."
_TOO_LONG = Reply(notice(f"I take up to {LONGEST_MESSAGE:,} characters at a time."), refused=True)

_decode, _encode = json.Decoder(Move).decode, json.Encoder().encode
_KEY = re.compile(r"[\w-]{1,32}", re.ASCII)
_TABLE_ACTION = re.compile(r"(\w+)\|[0-9]{0,9}\|=?\|([\w-]+) .*", re.DOTALL)


class Socket(Protocol):
    def send(self, frame: bytes) -> None: ...

    def close(self) -> None:
        """`Page.closed` follows. Unless its session has ended, the page then connects again."""


class _Ended(Exception):
    """The session is over, for the reason given."""


class Page:
    def __init__(self, hub: Pages, socket: Socket) -> None:
        self.socket = socket
        self.ticket: Ticket | None = None  # None before the first frame.
        self.table: Table | None = None
        self.must_look = True  # The table to show may be another one.
        self._hub = hub
        self._is_open = True
        self._is_seated = False  # Whether the table on show owns the person's DMs.
        self._in_use = asyncio.Lock()
        self._drawn: Table | None = None  # The copy of the table that the page has been sent.
        self._told: Screen | None = None
        self._last_screen: tuple[str, Screen] | None = None  # A table's id, and how its game ended.

    async def take(self, frame: str) -> None:
        """Takes a frame from the browser."""
        await self._in_turn(partial(self._take, frame))

    def closed(self) -> None:
        self._hub.parlor.tasks.spawn(self._in_turn(self._leave))

    # What the hub tells it.

    def table_saved(self, table: Table) -> None:
        if self.table and table.version > self.table.version:
            self.table = table

    def is_free_for(self, table: Table) -> bool:
        """Whether the page is to turn to this table in its channel: a rematch, or any game if it is idle."""
        shown = self.table
        return shown is None or (shown.over and not shown.solo and table.in_lobby and not table.over)

    def tell(self, post: Post) -> None:
        """Keeps the DMs that say more than the view does: a podium, a line of news, or one about no table."""
        table, screen = self.table, post.screen
        if post.table is None:
            self._told = screen
        elif table is None or post.table != table.id:
            return
        elif table.over and screen.title and not table.solo:
            self._last_screen = table.id, screen
        elif not screen.title and len(screen.body) == 1:
            self._told = replace(screen, buttons=())

    def refresh(self) -> None:
        """Sends whatever has changed. The usual case, a move at its table, takes no task and no query."""
        if not self._is_open:
            return
        if self._in_use.locked() or self._must_read():
            self._hub.parlor.tasks.spawn(self._in_turn(self._catch_up))
            return
        try:
            self._send()
        except Exception as error:
            self._failed(error)

    # Its work.

    async def _in_turn(self, work: Callable[[], Awaitable[None]]) -> None:
        async with self._in_use:
            try:
                await work()
            except Exception as error:
                self._failed(error)

    def _failed(self, error: Exception) -> None:
        if isinstance(error, _Ended):
            self.socket.send(_encode(Frame(self._now(), ended=str(error))))
        else:
            self._hub.parlor.engine.log_fault(error)
        self._hang_up()

    def _hang_up(self) -> None:
        self._is_open = False
        self.socket.close()

    async def _take(self, frame: str) -> None:
        if self._is_open:
            await (self._move(frame) if self.ticket else self._open(frame))

    async def _open(self, token: str) -> None:
        hub = self._hub
        if (ticket := hub.links.read(token, self._now())) is None:
            raise _Ended(EXPIRED)
        self.ticket = ticket
        for oldest in hub.by_person[ticket.person][: 1 - MOST_PAGES]:
            oldest._failed(_Ended(_TOO_MANY))
        hub.by_person.move(self, None, ticket.person)
        hub.by_channel.move(self, None, ticket.channel)
        role = await self._role()
        await self._read()
        if (table := self.table) and _seat(table, ticket):
            arrive = partial(moves.arrive, ticket.person, table.id)
            await hub.parlor.engine.run(arrive, about=table.id)
            await self._read()
        games = [
            replace(game, buttons=self._stamped(game.buttons))
            for game in drawing.offered(hub.parlor.services, ticket.game)
        ]
        frame = Frame(self._now(), name=ticket.name, games=games, view=self._view())
        if ticket.opens and self.table is None:
            frame.answer = Answer("", self._fit(await self._ask(ticket.opens, role)))
        frame.session = self._session()
        self._send(frame)

    async def _move(self, frame: str) -> None:
        assert self.ticket
        try:
            move = _decode(frame)
        except DecodeError:
            move = Move("")
        if not _KEY.fullmatch(move.key):
            self._hang_up()
            return
        before = self.table
        result = await self._run(self.ticket, move)
        if self._hub.parlor.outages.cannot_save:  # The page keeps the move, and sends it again.
            self._hang_up()
            return
        await self._read()
        self._send(Frame(self._now(), answer=self._answer(move, result, before)))

    async def _catch_up(self) -> None:
        if self._is_open:
            await self._read()
            self._send()

    async def _leave(self) -> None:
        hub, ticket, table = self._hub, self.ticket, self.table
        self._is_open = False
        if ticket is None:
            return
        self._show(None)
        hub.by_person.move(self, ticket.person, None)
        hub.by_channel.move(self, ticket.channel, None)
        others = (page.table for page in hub.by_person[ticket.person])
        if (
            table
            and _seat(table, ticket)
            and not (hub.is_closed or any(t and t.id == table.id for t in others))
        ):
            await hub.parlor.retries.submit(partial(moves.depart, ticket.person, table.id), about=table.id)

    async def _run(self, ticket: Ticket, move: Move) -> Reply | Form:
        at = self._now()
        self._check_session()
        step: Callable[[Job], Awaitable[Reply | Form]]
        if len(move.text or "") + len(move.action or "") > LONGEST_MESSAGE:
            step = partial(_refuse, _TOO_LONG)
        elif move.action is None:
            step = partial(moves.hear if self._is_seated else moves.resume_and_hear, ticket, move, at)
        elif allowed := self._allowed(move.action):
            if await self._hub.reader.erased_since(ticket.issued, ticket.person, ticket.server):
                raise _Ended(_ERASED)
            step = partial(moves.press, ticket, await self._role(), replace(move, action=allowed), at)
        else:
            step = partial(_refuse, moves.MOVED_ON)
        is_plain, key = move.action is None and self._is_seated, moves.key_of(ticket, move)
        about = None if is_plain else ticket.server
        return await self._hub.parlor.submit(
            step, key, ticket.person, ticket.channel, about=about, shared_lock=is_plain
        )

    def _answer(self, move: Move, result: Reply | Form, before: Table | None) -> Answer:
        if isinstance(result, Form):
            stamped = self._stamped([Button("", result.action)])[0].action
            return Answer(move.key, form=replace(starting_at(result, self._now()), action=stamped))
        screen, table = result.screen, self.table
        if result is ALREADY_HANDLED or not (screen.title or screen.body):
            return Answer(move.key)
        went_on = table and not (before and _position(before) == _position(table))
        if went_on and not result.refused:  # The view says it all.
            return Answer(move.key)
        return Answer(move.key, self._fit(screen), refused=result.refused or move.action is None)

    # Who may do what.

    def _stamped(self, buttons: Sequence[Button]) -> list[Button]:
        assert self.ticket
        stamp, person = self._hub.links.stamp, self.ticket.person
        return [b if b.url else replace(b, action=f"{stamp(person, b.action)}~{b.action}") for b in buttons]

    def _allowed(self, sent: str) -> str | None:
        """The action, if this page may press it.

        Chat's buttons cannot be forged, and a page's can. So a page may press only a button that the bot has
        stamped for its person, or a command of the game on show, which anyone could type in chat.
        """
        assert self.ticket
        stamp, _, pressed = sent.partition("~")
        if self._hub.links.is_stamp(stamp, self.ticket.person, pressed):
            return pressed
        found, table = _TABLE_ACTION.fullmatch(sent), self.table
        return sent if found and table and found.groups() == (table.id, table.game) else None

    async def _role(self) -> Role:
        """As for a command by DM, the platform is asked once its last word on the person is minutes old."""
        assert self.ticket
        ticket, members = self.ticket, self._hub.parlor.services.members
        if ticket.server and self._now() >= ticket.issued + FRESH_SECONDS:
            try:
                members.role(ticket.server, ticket.person)
            except RoleUnknown as question:
                await members.learn(question)
        return self._check_session()

    def _check_session(self) -> Role:
        """Ends a session that is too old, or whose person is known to be shut out. Gives their role."""
        assert self.ticket
        if self._now() >= self.ticket.session_ends:
            raise _Ended(EXPIRED)
        parlor, server, person = self._hub.parlor, self.ticket.server, self.ticket.person
        known = parlor.services.members.last_known(server, person) if server else Role.UNKNOWN
        if server and known <= Role.TIMED_OUT:
            parlor.tasks.spawn(self._expel(server, person))
            raise _Ended(_SHUT_OUT)
        return self.ticket.role if known is Role.UNKNOWN else min(known, self.ticket.role)

    async def _expel(self, server: str, person: str) -> None:
        await self._hub.parlor.engine.run_or_log(lambda job: access.expel(job, server, person), about=server)

    def _may_show(self, table: Table) -> bool:
        assert self.ticket
        game = self._hub.parlor.services.games.get(table.game)
        in_reach = table.channel == (self.ticket.person if table.solo else self.ticket.channel)
        return in_reach and game is not None and self.ticket.game in (None, drawing.family(game))

    # Which table it shows.

    def _must_read(self) -> bool:
        table = self.table
        unexplained = table and table.over and not (self._last_screen and self._last_screen[0] == table.id)
        return self.must_look or bool(unexplained)

    async def _read(self) -> None:
        """Fetches whatever the next view needs from the database."""
        assert self.ticket
        ticket, reader = self.ticket, self._hub.reader
        while self._must_read():
            if not self.must_look and (table := self.table):
                self._last_screen = table.id, await self._ending(table)
                continue
            self.must_look, shown = False, self.table.id if self.table else None
            if await reader.erased_since(ticket.issued, ticket.person, ticket.server):
                raise _Ended(_ERASED)
            near = await reader.near(ticket.person, shown or ticket.table, ticket.channel)
            self._show(chosen := self._choose(near))
            self._is_seated = chosen is not None and chosen is near.seated
            if self.table and self.table.id != shown:  # The hub did not tell of a move made during the read.
                self.must_look = True

    def _choose(self, near: Near) -> Table | None:
        """Their seat comes first, but not before a game that has no clock and was asked for by its link."""
        assert self.ticket
        seated, named, in_channel = (table if table and self._may_show(table) else None for table in near)
        still_open = named if named and not named.over else None
        if self.table is None and still_open and not (self.ticket.is_session or (seated and seated.timed)):
            return seated if seated and seated.id == still_open.id else still_open
        if self.table is None and self.ticket.opens:
            return seated if seated and seated.timed else None
        if seated or still_open:
            return seated or still_open
        return in_channel if in_channel and not (named and named.solo) else named

    def _show(self, table: Table | None) -> None:
        if table and self.table and table.id == self.table.id:
            self.table_saved(table)
            return
        self._hub.by_table.move(self, self.table.id if self.table else None, table.id if table else None)
        self.table = table

    async def _ending(self, table: Table) -> Screen:
        """How a game ended, for a page that was not told at the time."""
        open_table = self._hub.open_to_draw(table)
        if table.in_lobby:
            return screens.closed_lobby(open_table, "")
        if not table.solo:
            return ending.podium_again(open_table)
        verb = "resume" if self._hub.parlor.services.groups[table.game].has("resume") else "status"
        return await self._ask(action(f"{table.game} {verb}", table.id), self._check_session())

    async def _ask(self, pressed: str, role: Role) -> Screen:
        """The answer to a command that only shows something."""
        assert self.ticket
        step = partial(moves.press, self.ticket, role, Move("", action=pressed), self._now())
        answer = await self._hub.parlor.engine.run(step, about=self.ticket.server)
        return answer.screen if isinstance(answer, Reply) else Screen()

    # What it is sent.

    def _send(self, frame: Frame | None = None) -> None:
        if self.table is not self._drawn:
            frame = frame or Frame(self._now())
            frame.view = frame.view or self._view()
            if self.table and not (self._drawn and self._drawn.id == self.table.id):
                frame.session = self._session()
            self._drawn = self.table
        if self._told:
            frame = frame or Frame(self._now())
            frame.told, self._told = self._fit(self._told), None
        if frame:
            self.socket.send(_encode(frame))

    def _view(self) -> View:
        assert self.ticket
        table, person = self.table, self.ticket.person
        if table is None:
            return View("games")
        self._check_session()
        seat = table.seat(person)
        if self.ticket.game and (person in table.barred or (seat and seat.kicked)):
            raise _Ended(_REMOVED)
        view = drawing.view(self._hub.open_to_draw(table), person)
        screen = self._last_screen[1] if table.over and self._last_screen else view.screen
        return replace(view, screen=self._fit(screen)) if screen else view

    def _fit(self, screen: Screen) -> Screen:
        return drawing.fit_for_page(screen, self._now(), self._stamped)

    def _session(self) -> str:
        """A reload comes back to the table on show."""
        assert self.ticket
        ticket = replace(self.ticket, table=self.table.id, opens=None) if self.table else self.ticket
        return self._hub.links.session(ticket)

    def _now(self) -> float:
        return self._hub.parlor.clock.now()


def refuse_link(socket: Socket) -> None:
    """For a token that names no platform."""
    socket.send(_encode(Frame(0, ended=EXPIRED)))


def _seat(table: Table, ticket: Ticket) -> Seat | None:
    """The person's seat, if they are playing at the table."""
    seat = table.seat(ticket.person)
    return seat if seat and not (seat.away or table.over) else None


def _position(table: Table) -> tuple[object, ...]:
    return table.id, table.step, table.over


async def _refuse(reply: Reply, _job: Job) -> Reply:
    """A refusal takes its turn like any move, since the move may be a repeat of one that was made."""
    return reply
