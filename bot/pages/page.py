"""One open page.

A page does one thing at a time: it opens, makes a move, or catches up with its table. Each ends in one frame.
So a move's answer comes with the view that shows its effect, and no view overtakes an earlier one.
Nothing is awaited between the last `_read` and that frame, so the frame holds any news that came meanwhile.
"""

import asyncio
import re
from collections.abc import Awaitable, Callable
from functools import partial
from typing import TYPE_CHECKING, Protocol

from msgspec import DecodeError, json
from msgspec.structs import replace

from bot.chat.events import Reply, Role, action
from bot.chat.platform import Post
from bot.chat.screen import Form, Screen, notice, starting_at
from bot.core.job import Job
from bot.core.links import Ticket
from bot.core.page_button import opens_of
from bot.pages import drawing, moves, scope
from bot.pages.frames import Answer, Frame, Move, View
from bot.pages.session import EXPIRED, GONE, Ended, Session
from bot.runtime.inbound.dms import LONGEST_MESSAGE
from bot.runtime.inbound.inbox import ALREADY_HANDLED
from bot.storage.table_model import Seat, Table
from bot.table import ending, screens

if TYPE_CHECKING:
    from bot.pages.hub import Pages

MOST_PAGES = 10  # Open at once, for one person.
_TOO_MANY = f"You have more than {MOST_PAGES} pages open, so I have closed this one."
_TOO_LONG = Reply(notice(f"I take up to {LONGEST_MESSAGE:,} characters at a time."), refused=True)

_decode, _encode = json.Decoder(Move).decode, json.Encoder().encode
_KEY = re.compile(r"[\w-]{1,32}", re.ASCII)


class Socket(Protocol):
    def send(self, frame: bytes) -> None: ...

    def close(self) -> None:
        """`Page.closed` follows. Unless its session has ended, the page then connects again."""


class Page:
    _session: Session  # From its first frame on.

    def __init__(self, hub: Pages, socket: Socket) -> None:
        self.socket = socket
        self.table: Table | None = None
        self.must_look = True  # The table to show may be another one.
        self._hub = hub
        self._is_open, self._has_session = True, False
        # The id of the table that owned the person's DMs at the last look.
        self._seated_at: str | None = None
        self._in_use = asyncio.Lock()
        self._told: Screen | None = None
        # With no game in play: how the table's game ended, or where the person is in the ticket's contest.
        self._at_rest: Screen | None = None
        self._is_outdated = False  # That screen has to be fetched again.
        self._drawn: object = None  # What the last view was made from.
        self._sent_ticket: Ticket | None = None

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
        """Whether the page may have to turn to this table in its channel, as it does for a rematch."""
        if (shown := self.table) is None:
            return not self._session.ticket.opens
        return shown.over and not shown.solo and table.in_lobby

    def shows_edition(self, server: str, game: str, edition: int) -> bool:
        return self._is_open and scope.is_for_edition(self._session.ticket, self.table, server, game, edition)

    def outdate(self) -> None:
        """One of the person's contests has moved on."""
        self._is_outdated = self.table is None or self.table.solo

    def tell(self, post: Post) -> None:
        """Keeps the DMs that say more than the view does: a podium, a line of news, or one about no table."""
        table, screen = self.table, post.screen
        if post.table is None:
            self._told = screen
        elif table is None or post.table != table.id:
            return
        elif table.over and screen.title and not table.solo:
            self._at_rest = screen
        elif not screen.title and len(screen.body) == 1:
            self._told = replace(screen, buttons=())

    def refresh(self) -> bool:
        """Sends whatever has changed, and says whether there was work to do.

        The usual case, a move at its table, takes no task and no query.
        """
        if not self._is_open or self._in_use.locked():  # The work under way ends by catching up.
            return False
        if self._must_read():
            self._hub.parlor.tasks.spawn(self._in_turn(self._catch_up))
            return True
        try:
            return self._send()
        except Exception as error:
            self._failed(error)
            return True

    # Its work.

    async def _in_turn(self, work: Callable[[], Awaitable[None]]) -> None:
        async with self._in_use:
            try:
                await work()
            except Exception as error:
                self._failed(error)

    def _failed(self, error: Exception) -> None:
        if isinstance(error, Ended):
            self.socket.send(_encode(Frame(self._now(), ended=str(error))))
        else:
            self._hub.parlor.engine.log_fault(error)
        self._hang_up()

    def _hang_up(self) -> None:
        self._is_open = False
        self.socket.close()

    async def _take(self, frame: str) -> None:
        if self._is_open:
            await (self._move(frame) if self._has_session else self._open(frame))

    async def _open(self, token: str) -> None:
        hub = self._hub
        self._session, self._has_session = Session(hub.parlor, hub.links, token), True
        ticket = self._session.ticket
        for oldest in hub.by_person[ticket.person][: 1 - MOST_PAGES]:
            oldest._failed(Ended(_TOO_MANY))
        hub.by_person.move(self, None, ticket.person)
        hub.by_channel.move(self, None, ticket.channel)
        await self._session.role()
        await self._read()
        if (table := self.table) and _seat(table, ticket):
            arrive = partial(moves.arrive, ticket.person, table.id)
            await hub.parlor.engine.run(arrive, about=table.id)
            await self._read()
        games = () if ticket.game else drawing.offered(hub.parlor.services, self._session.stamped)
        self._send(Frame(self._now(), name=ticket.name, games=games))

    async def _move(self, frame: str) -> None:
        try:
            move = _decode(frame)
        except DecodeError:
            move = Move("")
        if not _KEY.fullmatch(move.key):
            self._hang_up()
            return
        before, seated_at = self.table, self._seated_at
        result = await self._run(move)
        if self._hub.parlor.outages.cannot_save:  # The page keeps the move, and sends it again.
            self._hang_up()
            return
        if move.action and isinstance(result, Reply) and not result.refused:
            await self._go_where_pressed(result, None if result is ALREADY_HANDLED else seated_at)
        await self._read()
        self._send(Frame(self._now(), answer=self._answer(move, result, before)))

    async def _go_where_pressed(self, reply: Reply, seated_at: str | None) -> None:
        """Turns to the table at which a press has seated the person, or to the contest that it opened."""
        if self.must_look or reply is ALREADY_HANDLED:
            await self._look(new_seat_since=seated_at or "")
        if (self.table is None or self.table.over) and (opens := opens_of(reply.screen)):
            self._session.open_on(opens)
            self._show(None)
            self._at_rest, self._is_outdated = reply.screen, False

    async def _catch_up(self) -> None:
        if self._is_open:
            await self._read()
            self._send()

    async def _leave(self) -> None:
        self._is_open = False
        if not self._has_session:
            return
        hub, ticket, table = self._hub, self._session.ticket, self.table
        self._show(None)
        hub.by_person.move(self, ticket.person, None)
        hub.by_channel.move(self, ticket.channel, None)
        on_other_pages = {page.table.id for page in hub.by_person[ticket.person] if page.table}
        if table and _seat(table, ticket) and table.id not in on_other_pages and not hub.is_closed:
            await hub.parlor.retries.submit(partial(moves.depart, ticket.person, table.id), about=table.id)

    async def _run(self, move: Move) -> Reply | Form:
        session, ticket, at = self._session, self._session.ticket, self._now()
        session.check()
        move = replace(move, key=session.event_key(move.key))
        is_seated = self.table is not None and self.table.id == self._seated_at
        step: Callable[[Job], Awaitable[Reply | Form]]
        if len(move.text or "") + len(move.action or "") > LONGEST_MESSAGE:
            step = partial(_refuse, _TOO_LONG)
        elif move.action is None and self.table and self.table.id == move.table:
            step = partial(moves.hear if is_seated else moves.resume_and_hear, ticket, move, at)
        elif move.action and (allowed := session.allowed(move.action, self.table)):
            await session.check_not_erased(self._hub.reader)
            step = partial(moves.press, ticket, await session.role(), replace(move, action=allowed), at)
        else:
            step = partial(_refuse, moves.MOVED_ON)
        is_plain = move.action is None and is_seated
        about = None if is_plain else ticket.server
        parlor, step = self._hub.parlor, partial(moves.noting_refusal, step, move.key)
        result = await parlor.submit(
            step, move.key, ticket.person, ticket.channel, about=about, shared_lock=is_plain
        )
        if result is ALREADY_HANDLED and await parlor.engine.run(
            partial(moves.was_refused, move.key), shared_lock=True
        ):
            return moves.REFUSED_BEFORE
        return result

    def _answer(self, move: Move, result: Reply | Form, before: Table | None) -> Answer:
        if isinstance(result, Form):
            stamped = self._session.stamped(result.action)
            return Answer(move.key, form=replace(starting_at(result, self._now()), action=stamped))
        screen, table = result.screen, self.table
        if result is ALREADY_HANDLED or screen is self._at_rest or not (screen.title or screen.body):
            return Answer(move.key)
        went_on = table and not (before and _position(before) == _position(table))
        if went_on and not result.refused:  # The view says it all.
            return Answer(move.key)
        return Answer(move.key, self._fit(screen), refused=result.refused or move.action is None)

    # Which table it shows.

    def _must_read(self) -> bool:
        is_at_rest = self.table.over if self.table else bool(self._session.ticket.opens)
        return self.must_look or (is_at_rest and (self._at_rest is None or self._is_outdated))

    async def _read(self) -> None:
        """Fetches whatever the next view needs from the database."""
        while self._must_read():
            if self.must_look:
                await self._look()
            else:
                self._is_outdated = False
                self._at_rest = await self._screen_at_rest()

    async def _look(self, new_seat_since: str | None = None) -> None:
        """After a press, `new_seat_since` is the id of the table at which the person sat before, or empty."""
        self.must_look, ticket, reader = False, self._session.ticket, self._hub.reader
        await self._session.check_not_erased(reader)
        near = await reader.near(ticket.person, ticket.table, ticket.channel)
        seat = near.seated.seat(ticket.person) if near.seated else None
        self._seated_at = _id(near.seated)
        just_seated = (
            seat is not None and seat.surface == "page" and new_seat_since not in (None, self._seated_at)
        )
        chosen = scope.choose(ticket, near, self._hub.parlor.services.games, just_seated=just_seated)
        if chosen is None and ticket.game and not ticket.opens:
            raise Ended(GONE)
        self._show(chosen)

    def _show(self, table: Table | None) -> None:
        old, new = _id(self.table), _id(table)
        if old == new:
            if table:
                self.table_saved(table)
            return
        self._hub.by_table.move(self, old, new)
        self.table, self._at_rest = table, None
        if table:
            self._session.turn_to(table)
            self.must_look = True  # The hub did not tell of a move made during the read.

    async def _screen_at_rest(self) -> Screen:
        if (table := self.table) is None:
            return await self._ask(self._session.ticket.opens or "", await self._session.role())
        open_table = self._hub.open_to_draw(table)
        if table.in_lobby:
            return screens.closed_lobby(open_table, "")
        if not table.solo:
            return ending.podium_again(open_table)
        verb = "resume" if self._hub.parlor.services.groups[table.game].has("resume") else "status"
        return await self._ask(action(f"{table.game} {verb}", table.id), self._session.check())

    async def _ask(self, pressed: str, role: Role) -> Screen:
        """The answer to a command that only shows something."""
        ticket = self._session.ticket
        step = partial(moves.press, ticket, role, Move("", action=pressed), self._now())
        answer = await self._hub.parlor.engine.run(step, about=ticket.server)
        return answer.screen if isinstance(answer, Reply) else Screen()

    # What it is sent.

    def _send(self, frame: Frame | None = None) -> bool:
        source = self.table and (self.table.id, self.table.version), self._at_rest
        if source != self._drawn:
            frame = frame or Frame(self._now())
            frame.view, self._drawn = self._view(), source
        if frame and self._session.ticket is not self._sent_ticket:
            frame.session, self._sent_ticket = self._session.token, self._session.ticket
        if self._told:
            frame = frame or Frame(self._now())
            frame.told, self._told = self._fit(self._told), None
        if frame:
            self.socket.send(_encode(frame))
        return frame is not None

    def _view(self) -> View:
        if (table := self.table) is None:
            if (screen := self._at_rest) is None:
                return View("games")
            return View("ready", title=screen.title or "", alone=True, screen=self._fit(screen))
        self._session.check(table)
        view = drawing.view(self._hub.open_to_draw(table), self._session.ticket.person)
        screen = self._at_rest if table.over else view.screen
        return replace(view, screen=self._fit(screen)) if screen else view

    def _fit(self, screen: Screen) -> Screen:
        return drawing.fit_for_page(screen, self._now(), self._session.stamped)

    def _now(self) -> float:
        return self._hub.parlor.clock.now()


def refuse_link(socket: Socket) -> None:
    """For a token that names no platform."""
    socket.send(_encode(Frame(0, ended=EXPIRED)))


def _seat(table: Table, ticket: Ticket) -> Seat | None:
    """The person's seat, if they are playing at the table."""
    seat = table.seat(ticket.person)
    return seat if seat and not (seat.away or table.over) else None


def _id(table: Table | None) -> str | None:
    return table.id if table else None


def _position(table: Table) -> tuple[object, ...]:
    return table.id, table.step, table.over


async def _refuse(reply: Reply, _job: Job) -> Reply:
    """A refusal takes its turn like any move, since the move may be a repeat of one that was made."""
    return reply
