"""Personal links to the page.

A link ends in `#` and a token, which is a sealed `Ticket`. A browser sends no server what follows the `#`, so
opening a link changes nothing and no log holds it. The page trades the token for a session: the same ticket
with a longer life. Nothing is stored.
"""

from hmac import compare_digest
from math import inf

from msgspec import Struct, msgpack
from msgspec.structs import replace

from bot.chat.events import Role
from bot.support.signer import Signer

LINK_SECONDS = 15 * 60
SESSION_SECONDS = 24 * 3600


class Ticket(Struct, frozen=True, array_like=True):
    """Whom a page plays as, and at what: one `table`, or the one contest that `opens` leads to."""

    person: str
    name: str
    role: Role  # In `server`, when the link was made.
    server: str | None
    channel: str | None  # None if it is only for games that are played alone.
    game: str | None  # That of its table or contest. With None, the page may go on to any other.
    issued: float
    expires: float = inf
    is_session: bool = False
    parent_channel: str | None = None  # If `channel` is a thread, the channel that holds it.
    table: str | None = None
    opens: str | None = None  # The action of a button that shows where they are in it, and starts no clock.

    @property
    def session_ends(self) -> float:
        return max(self.expires, self.issued + SESSION_SECONDS)


class Links:
    def __init__(self, address: str, platform: str, secret: str) -> None:
        self.address = address
        self._platform = platform
        self._signer = Signer(secret, f"{platform} pages")

    def url(self, ticket: Ticket) -> str:
        return f"{self.address}/#{self._token(ticket)}"

    def session(self, ticket: Ticket) -> str:
        """The token that a page keeps. Trading it again does not prolong it."""
        return self._token(replace(ticket, expires=ticket.session_ends, is_session=True))

    def read(self, token: str, now: float) -> Ticket | None:
        """None if the token is altered or has expired."""
        platform, _, sealed = token.partition(".")
        data = self._signer.open(sealed) if platform == self._platform else None
        ticket = msgpack.decode(data, type=Ticket) if data else None
        return ticket if ticket and now < ticket.expires else None

    def stamp(self, person: str, action: str) -> str:
        """Shows that the bot offered this person a button with this action."""
        return self._signer.tag(f"{person}\n{action}")

    def is_stamp(self, stamp: str, person: str, action: str) -> bool:
        return stamp.isascii() and compare_digest(stamp, self.stamp(person, action))

    def _token(self, ticket: Ticket) -> str:
        return f"{self._platform}.{self._signer.seal(msgpack.encode(ticket))}"


def platform_of(token: str) -> str:
    """The platform whose bot can read the token."""
    return token.partition(".")[0]
