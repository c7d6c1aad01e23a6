"""A table as it is saved."""

from msgspec import Raw, Struct

from bot.chat.events import Value
from games.common import Level

FORMAT = 1
SILENT_ROUNDS = 2


class Seat(Struct, omit_defaults=True):
    id: str
    name: str
    options: dict[str, Value] = {}
    level: Level | None = None  # Set for a computer player.
    newcomer: bool = False  # They have not finished a game of this kind on this server.
    away: bool = False
    played: int = 0  # Rounds in which they took part.
    longest_word: str = ""  # Of those that scored for them.
    silent: int = 0  # Rounds running in which they did not.
    active: bool = False  # In this round.
    overdue: bool = False  # In this round, a clock ran out while it waited for them.
    done: bool = False
    messages: list[str] = []  # Their DMs of this window, so that one deleted in an outage is missed.
    dm_closed: bool = False
    told_dm_closed: bool = False

    @property
    def resting(self) -> bool:
        """Sat out for silence, until they write again."""
        return self.silent >= SILENT_ROUNDS


class Table(Struct, omit_defaults=True, kw_only=True):
    format: int
    id: str
    game: str
    server: str | None
    channel: str  # For a solo table, its player.
    place: str | None  # What it occupies, as no other table may. None once it is over.
    timed: bool = True
    host: str  # Empty in a lobby that opened by itself, until someone joins.
    options: dict[str, Value]
    seats: list[Seat]
    allow: tuple[str, ...] = ()  # The server's own words, as they were when the table opened.
    block: tuple[str, ...] = ()
    barred: list[str] = []  # Those who were kicked.
    touched: float
    state: Raw = Raw(b"null")  # The game's own.

    # The wait that the game is in.
    step: int | None = None  # None in the lobby.
    began_at: float = 0
    deadline: float | None = None  # None until its cards have reached the channel.
    closes_at: float | None = None  # Set when everyone is done early.
    pausing: bool = False
    paused_at: float | None = None

    @property
    def over(self) -> bool:
        return self.place is None

    @property
    def in_lobby(self) -> bool:
        return self.step is None

    @property
    def solo(self) -> bool:
        return self.channel == self.host

    @property
    def present(self) -> list[Seat]:
        return [seat for seat in self.seats if not seat.away]

    @property
    def people(self) -> list[Seat]:
        return [seat for seat in self.present if not seat.level]

    def seat(self, player: str) -> Seat | None:
        for seat in self.seats:
            if seat.id == player:
                return seat
        return None
