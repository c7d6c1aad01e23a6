"""What a page's ticket allows it to see and to press, and when that ends."""

import re

from msgspec.structs import replace

from bot.chat.events import Role
from bot.chat.members import FRESH_SECONDS, RoleUnknown
from bot.core import access
from bot.core.links import Links, Ticket
from bot.pages import scope
from bot.parlor import Parlor
from bot.storage.table_model import Table
from bot.storage.table_reads import TableReader

EXPIRED = "This link has expired, or is not whole."
GONE = "The game that this link was for is gone."
_ERASED = "This link stopped working when your data, or your server's, was erased."
_REMOVED = "You were removed from this game."
_SHUT_OUT = "This game belongs to a server that you have left, or are timed out in."
_TABLE_ACTION = re.compile(r"(\w+)\|[0-9]{0,9}\|=?\|([\w-]+) .*", re.DOTALL)


class Ended(Exception):
    """The session is over, for the reason given."""


class Session:
    def __init__(self, parlor: Parlor, links: Links, token: str) -> None:
        if (ticket := links.read(token, parlor.clock.now())) is None:
            raise Ended(EXPIRED)
        self.ticket: Ticket = ticket
        self._parlor = parlor
        self._links = links

    @property
    def token(self) -> str:
        """With it, a reload comes back to what is on show."""
        return self._links.session(self.ticket)

    def turn_to(self, table: Table) -> None:
        """The ticket is now for this table, and no longer for the one before."""
        self.ticket = replace(self.ticket, game=self.ticket.game and table.game, table=table.id, opens=None)

    def open_on(self, opens: str) -> None:
        """The ticket is now for the contest that this action leads to."""
        game, _ = scope.contest_of(opens)
        self.ticket = replace(self.ticket, game=self.ticket.game and game, table=None, opens=opens)

    def event_key(self, move_key: str) -> str:
        """No page can use up another person's keys, and a key that is kept names nobody."""
        return f"page {self._links.stamp(self.ticket.person, f'key {move_key}')}"

    def stamped(self, action: str) -> str:
        return f"{self._links.stamp(self.ticket.person, action)}~{action}"

    def allowed(self, sent: str, on_show: Table | None) -> str | None:
        """The action, if the page may press it.

        Chat's buttons cannot be forged, and a page's can. So a page may press only a button that the bot has
        stamped for its person, or a command of the game on show, which anyone could type in chat.
        """
        stamp, _, action = sent.partition("~")
        if self._links.is_stamp(stamp, self.ticket.person, action):
            return action
        found = _TABLE_ACTION.fullmatch(sent)
        return sent if found and on_show and found.groups() == (on_show.id, on_show.game) else None

    async def role(self) -> Role:
        """As for a command by DM, the platform is asked once its last word on the person is minutes old."""
        ticket, members = self.ticket, self._parlor.services.members
        if ticket.server and self._parlor.clock.now() >= ticket.issued + FRESH_SECONDS:
            try:
                members.role(ticket.server, ticket.person)
            except RoleUnknown as question:
                await members.learn(question)
        return self.check()

    def check(self, table: Table | None = None) -> Role:
        """Ends a session that is too old, or whose person is known to be shut out. Gives their role."""
        ticket, parlor = self.ticket, self._parlor
        if parlor.clock.now() >= ticket.session_ends:
            raise Ended(EXPIRED)
        seat = table.seat(ticket.person) if table else None
        if ticket.game and table and (ticket.person in table.barred or (seat and seat.kicked)):
            raise Ended(_REMOVED)
        if ticket.server is None:
            return ticket.role
        known = parlor.services.members.last_known(ticket.server, ticket.person)
        if known <= Role.TIMED_OUT:
            parlor.tasks.spawn(self._expel(ticket.server))
            raise Ended(_SHUT_OUT)
        return ticket.role if known is Role.UNKNOWN else min(known, ticket.role)

    async def check_not_erased(self, reader: TableReader) -> None:
        if await reader.erased_since(self.ticket.issued, self.ticket.person, self.ticket.server):
            raise Ended(_ERASED)

    async def _expel(self, server: str) -> None:
        person = self.ticket.person
        await self._parlor.retries.submit(lambda job: access.expel(job, server, person), about=server)
