"""What every game tells the table at which it is played."""

from enum import StrEnum

from msgspec import Struct

BREAK_SECONDS = 12
_SMALL_TABLE = 4


def break_seconds(players: int) -> int:
    """Long enough to read a reveal, which has a line for each player."""
    return BREAK_SECONDS + max(0, players - _SMALL_TABLE)


class Refusal(Exception):
    """Something that cannot be done. The message says why, to the person who tried."""


class Level(StrEnum):
    """How well a computer player plays."""

    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"


class PhaseKind(StrEnum):
    """What a game is waiting for."""

    WRITING = "writing"  # Words, until the time is up or everyone has pressed Done.
    TURN = "turn"  # A move, which takes the game on by itself.
    BREAK = "break"  # Nothing: a rest after a round, which can be skipped or paused.
    OVER = "over"


class Phase(Struct, frozen=True):
    """One wait. The table runs its clock, and tells the game when the time is up."""

    step: int  # Differs for each wait of a game, so that a late move can be recognised.
    kind: PhaseKind
    seconds: int | None = None  # None: no clock.
    players: tuple[str, ...] = ()  # The people who may act.
    overtime: int = 0  # How much longer a break waits, for as long as the game asks it to.


class Score(Struct, frozen=True):
    player: str
    points: int  # For the leaderboard.
    best: int  # The best single round or hand.
    merit: tuple[float, ...]  # What the game is won by, such as points or chips. Higher is better.
    side: str  # The same for partners.
    bust: bool = False  # Put out of the game by its own rules.


class Outcome(Struct, frozen=True):
    """The scores as of the last reveal. The table turns them into places, a win and ratings."""

    scores: tuple[Score, ...]
    rounds: int  # How many have been scored.
    length: int  # How many the game was set to last.
    past_halfway: bool  # Whether the leader would win if the game stopped now.
    final: bool  # Whether the last round has been revealed.
    ranked: bool = True  # False when the game's options keep it off the leaderboard's wins and the ratings.
