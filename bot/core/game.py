"""What a table needs from the game that is played at it. `S` is the game's immutable state."""

from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable, Collection, Iterable, Mapping, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING, Any

from msgspec import Struct

from bot.chat.events import Value
from bot.chat.screen import Button, Screen
from bot.commands.declaration import Answer, Command, Option
from bot.core.job import Job, ScheduledJob
from bot.core.personal_data import Wording
from bot.storage.table_model import Seat, Table
from games.common import Outcome, Phase, PhaseKind, Refusal
from games.words.wordlist import Part, WordList

if TYPE_CHECKING:
    from bot.core.invocation import Invocation
    from bot.core.open_table import OpenTable


class Heard[S](Struct, frozen=True):
    """What a game made of a typed message."""

    state: S
    answer: Callable[[], Awaitable[Screen | None]]  # Called once the table has taken `state`.

    @classmethod
    def unchanged(cls, state: S, screen: Screen | None) -> Heard[S]:
        """For a message that changes nothing, and whose answer is already known."""

        async def answer() -> Screen | None:
            return screen

        return cls(state, answer)


class Game[S](ABC):
    """A game, as a table sees it.

    A hook that decides something returns the next state, and the table takes it. A hook may raise Refusal,
    which is shown to the player. That undoes posts and changes to the table, but not rows written by SQL.
    """

    name: str  # Its slash command.
    title: str
    pitch: str  # One sentence, of 100 characters at most.
    state_type: type[S]
    offered = True  # False for one that only another game's commands start: it has no slash command.
    part_of = ""  # For one that is not offered, the name of the game whose commands start it.
    unit = "round"
    moves: Collection[str] = ()  # Commands that go to `hear` instead, when typed in a DM during a turn.
    ranking = "Ranked by wins, then points. A win needs 5 rounds and two sides with people on them."

    @abstractmethod
    def commands(self) -> Sequence[Command]:
        """A group game gives `table_commands(self)`, and any of its own."""

    def scheduled_jobs(self) -> Mapping[str, ScheduledJob]:
        """By name, what to do when each job that the game schedules falls due."""
        return {}

    def wordings(self) -> Mapping[str, Wording]:
        """How `/parlor mydata` words the rows of each SQL table that belongs to this game."""
        return {}

    @abstractmethod
    def phase(self, state: S) -> Phase:
        """What the game is waiting for."""

    @abstractmethod
    async def hear(self, open_table: OpenTable[S], seat: Seat, part: Part, text: str) -> Heard[S]:
        """Decides what a message does that a player typed in time for this step."""

    def view(self, open_table: OpenTable[S], viewer: str) -> Struct | None:
        """All that this person's page is sent of the game. With None, the page shows `opening`."""
        return None

    def could_score(self, open_table: OpenTable[S], seat: Seat, word: str) -> bool:
        """Whether `word` would be valid if this player sent it now. If so, it is not taken for a command."""
        return False

    def receipt_so_far(self, open_table: OpenTable[S], seat: Seat) -> Screen | None:
        """For a game with a `dm_slot`: what a player's DM says of their words so far."""
        return None

    def late(self, open_table: OpenTable[S], seat: Seat, step: int, entries: Sequence[str]) -> Screen | None:
        """What late words would have scored. `step` is that of their form, or of their sending."""
        return None

    def changed(self, open_table: OpenTable[S], before: S) -> None:
        """Called when the state changes within a step, so that the game can correct what it has shown."""

    async def time_up(self, open_table: OpenTable[S]) -> S:
        """The state once the time is up, or everyone is done."""
        return open_table.state

    def opening(self, open_table: OpenTable[S]) -> Screen | None:
        """What the channel is shown of a new step. Its clock starts when this arrives."""
        return None

    def opening_slot(self, state: S) -> str | None:
        """Names the channel message that shows this step. Steps with the same slot edit one message.

        A break has a slot of its own, so that the game can correct its reveal. None is always a new message.
        """
        phase = self.phase(state)
        return str(phase.step) if phase.kind is PhaseKind.BREAK else None

    def dm_slot(self, state: S) -> str | None:
        """Names the DM that shows this step, which each answer to a typed message then updates.

        With None, each answer is a new message.
        """
        return None

    def closing(self, open_table: OpenTable[S], before: S) -> Screen | None:
        """What the channel message that showed `before` becomes, once play has moved to another slot."""
        return None

    def opened(self, open_table: OpenTable[S]) -> None:
        """Called when a step's clock starts, so that the game can DM its players."""

    def interrupted(self, open_table: OpenTable[S]) -> bool:
        """An outage broke into this step. True if the game has dealt with that, so no time is given back."""
        return False

    def dms_closed(self, open_table: OpenTable[S], how_to_open: str) -> None:
        """A solo table's player has turned out to have closed DMs. Called once."""

    async def reminder(self, job: Job, person: str) -> Screen | None:
        """For a DM that no table owns: word of a game that this person has left waiting."""
        return None

    async def streak(self, job: Job, server: str, person: str) -> str | None:
        """For a person's stats: a run of days or weeks that they have kept up."""
        return None

    async def ended(self, open_table: OpenTable[S]) -> None:
        """The table is over, played out or not."""


class GroupGame[S](Game[S]):
    """A game that a group plays in a channel, from a lobby."""

    start_options: Sequence[Option] = ()
    seat_options: Sequence[Option] = ()  # Taken by `start`, `join` and `bot`, for that seat.
    alternatives: Sequence[Collection[str]] = ()  # Start options that are ways to say one thing.
    short_game: Mapping[str, Value] = {}  # The options that the lobby's Short game button plays with.
    takes_latecomers = True
    has_computers = True  # Whether it has computer players, whose seats have a `level`.
    unranked_variant = "this variant"  # The kind of game whose outcome is not ranked.

    def describe(self, table_options: Mapping[str, Value]) -> str:
        """The table's options in one line. Refuses options that do not go together."""
        return ""

    def layered(self, under: Mapping[str, Value], over: Mapping[str, Value]) -> dict[str, Value]:
        """The options `over`, and each option of `under` that does not conflict with them."""
        self.describe(over)
        kept = dict(over)
        replaced = {name for names in self.alternatives if any(n in over for n in names) for name in names}
        for name, value in under.items():
            if name not in kept and name not in replaced:
                with suppress(Refusal):
                    self.describe({**kept, name: value})
                    kept[name] = value
        return kept

    @abstractmethod
    def most_seats(self, table_options: Mapping[str, Value]) -> int: ...

    def describe_seat(self, table: Table, seat: Seat) -> str:
        """What follows a player's name in the lobby. Refuses seat options that do not suit the table."""
        return ""

    def check_seats(self, table: Table) -> None:
        """Refuses a lobby whose seats, as they now are, do not go together."""

    def lobby_buttons(self, open_table: OpenTable[S]) -> list[Button]:
        """The game's own buttons, shown after those that every lobby has."""
        return []

    @abstractmethod
    def rules(self) -> Screen: ...

    @abstractmethod
    async def begin(self, open_table: OpenTable[S], seed: int) -> S:
        """The first state, from the lobby's seats and options."""

    @abstractmethod
    async def time_up(self, open_table: OpenTable[S]) -> S:
        """The state, at a later step, once the time is up or everyone is done."""

    @abstractmethod
    def opening(self, open_table: OpenTable[S]) -> Screen | None:
        """What the channel is shown of a new step. Its clock starts when this arrives."""

    @abstractmethod
    async def reseat(self, open_table: OpenTable[S], seat: Seat) -> S:
        """The state once someone has joined, left, come back, been sat out or woken."""

    def missed_entries(self, state: S) -> Iterable[str]:
        """Once a round is revealed, the entries that the dictionary refused, for moderators to see."""
        return ()

    def scored_words(self, state: S) -> Iterable[tuple[str, str]]:
        """Once a round is revealed, a (player, word) pair for each word that scored in it."""
        return ()

    @abstractmethod
    def outcome(self, state: S) -> Outcome:
        """The scores so far. The game does not name a winner: `bot.table.result` does."""

    def contestants(self, state: S) -> Collection[str]:
        """Once a round is revealed, the players who sent a valid word or a bet in it."""
        return {player for player, _ in self.scored_words(state)}

    def cut_short(self, open_table: OpenTable[S]) -> S:
        """The game is being stopped: the state with the open round scored, if there is anything to score."""
        return open_table.state

    def check_kick(self, state: S, by: str, player: str) -> None:
        """Refuses a kick that would at once hand something to the person who kicks."""

    def card_has_scores(self, state: S) -> bool:
        """Where there are threads, whether the table's card shows the scores. That costs an edit a round."""
        return True

    @abstractmethod
    def status(self, open_table: OpenTable[S], viewer: str | None) -> Screen:
        """The game so far. With no viewer, for the whole channel and in a few lines."""

    @abstractmethod
    def form(self, open_table: OpenTable[S], seat: Seat) -> tuple[str, WordList]:
        """The title of the form for words, and the player's list. The title repeats the cards it hides."""

    def settled(self, open_table: OpenTable[S]) -> S:
        """The state with every open vote decided, as it is when a break ends or the game stops."""
        return open_table.state

    async def vote(self, invocation: Invocation, *, agrees: bool) -> Answer:
        """What `yes` and `no` do while the table is not voting on a stop."""
        raise Refusal("There is nothing to vote on.")

    async def done_with_turn(self, invocation: Invocation) -> Answer:
        """What Done does while the game waits for a move."""
        raise Refusal("It is time for a move. Done is for when you have written your words.")

    def podium_line(self, state: S, player: str) -> str | None:
        """What follows a name on the podium, if not simply their points."""
        return None


def group_games(games: Iterable[Game[Any]]) -> list[GroupGame[Any]]:
    return [game for game in games if game.offered and isinstance(game, GroupGame)]
