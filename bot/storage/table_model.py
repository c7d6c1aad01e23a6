"""A table as it is saved."""

from collections.abc import Mapping, Sequence
from typing import Literal

from msgspec import Raw, Struct
from msgspec.structs import replace

from bot.chat.events import Value
from games.common import Level

FORMAT = 2
SILENT_ROUNDS = 2

Surface = Literal["dm", "channel", "page"]  # Where someone plays.


class Seat(Struct, omit_defaults=True):
    """No field's value is changed in place, since the copies of a seat share them."""

    id: str
    name: str  # Plain. Screens show `OpenTable.name`.
    options: Mapping[str, Value] = {}
    level: Level | None = None  # Set for a computer player.
    newcomer: bool = False  # They have not finished a game of this kind on this server.
    away: bool = False  # They have left or been kicked. The seat keeps their score.
    kicked: bool = False
    behind: Sequence[str] = []  # For a kicked player, those who were behind them.
    played: int = 0  # Rounds in which they did anything.
    idle: int = 0  # Of those, the rounds in which they sent no valid word or bet.
    longest_word: str = ""  # Of those that scored for them.
    silent: int = 0  # Rounds running in which they did nothing.

    # In this round.
    active: bool = False  # They have done something.
    overdue: bool = False  # A clock ran out while it waited for them.
    walked_out: bool = False  # They left, or were kicked, after its cards were dealt.
    new_dms: int = 0  # How many new messages WOKER has sent them.

    # In this step.
    done: bool = False  # They have finished writing, or in a break have asked to skip it.
    messages: Sequence[str] = []  # The ids of their DMs, so that one deleted during an outage is noticed.
    typed_before: int = 0  # How many DMs of words they sent in the step before.

    surface: Surface = "dm"  # Where they last sent words or made a move.
    text_only: bool = False  # They want no pictures in their DMs.
    dm_closed: bool = False
    told_dm_closed: bool = False

    @property
    def gets_dms(self) -> bool:
        return self.surface == "dm" and not self.dm_closed

    @property
    def resting(self) -> bool:
        """Sat out for silence, until they write again."""
        return self.silent >= SILENT_ROUNDS


class Stop(Struct, omit_defaults=True):
    """A game that is being stopped. It takes no more moves, and ends once the other players have answered."""

    reason: str
    by: str | None = None  # The player who stopped it, if it was a player.
    deserter: str | None = None  # The last person at the table, if it stops because they left.
    asked: list[str] = []  # Those who have yet to agree.
    until: float | None = None  # None until the question has reached the channel.


class Table(Struct, omit_defaults=True, kw_only=True):
    format: int
    id: str
    game: str
    server: str | None
    channel: str  # For a solo table, its player.
    parent_channel: str | None = None  # If `channel` is a thread, the channel that it is in.
    threaded: bool = False  # Its server has chosen a thread for each game.
    place: str | None  # What it occupies, as no other table may. None once it is over.
    series: str | None = None  # For a rematch, the id of the table that began its run of rematches.
    timed: bool = True
    host: str  # Empty in a lobby that opened by itself, until someone joins.
    options: dict[str, Value]
    seats: list[Seat]
    allow: tuple[str, ...] = ()  # The server's own words, as they were when the table opened.
    block: tuple[str, ...] = ()
    barred: list[str] = []  # Those who were kicked, and may not come back.
    touched: float
    open_until: float = 0  # A lobby that opened by itself stays open at least this long.
    host_seen: float | None = None  # When the host last did anything in the lobby.
    absent: Sequence[str] | None = None  # Who was away or sitting out at the latest reveal, or at the stop.
    stop: Stop | None = None
    version: int = 0  # How many times it has been saved, so that a page can tell the newer of two copies.
    state: Raw = Raw(b"null")  # The game's own. After a move it is not encoded until the table is.

    # The step: the wait that the game is in.
    step: int | None = None  # None in the lobby.
    began_at: float = 0
    deadline: float | None = None  # None until its cards have reached the channel.
    closes_at: float | None = None  # Set when everyone is done early.
    warned: bool = False  # The players have been told that a long window is about to close.
    pausing: bool = False  # A pause begins at the next break.
    paused_at: float | None = None
    paused_by: str | None = None
    resumed: bool = False  # This break has had its one pause.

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
        """Those present, without the computer players."""
        return [seat for seat in self.present if not seat.level]

    @property
    def attentive(self) -> list[Seat]:
        """The people who are present and not sitting out."""
        return [seat for seat in self.people if not seat.resting]

    def copy(self) -> Table:
        """Changes to it leave this one as it is."""
        return replace(
            self,
            options={**self.options},
            seats=[*map(replace, self.seats)],
            barred=[*self.barred],
            stop=self.stop and replace(self.stop, asked=[*self.stop.asked]),
        )

    def seat(self, player: str) -> Seat | None:
        for seat in self.seats:
            if seat.id == player:
                return seat
        return None
