"""What every game tells the table that hosts it."""

from enum import StrEnum

from msgspec import Struct

BREAK_SECONDS = 12


class Refusal(Exception):
    """Something that cannot be done. The message says why, to the person who tried."""


class Level(StrEnum):
    """How well a computer player plays."""

    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"


class Kind(StrEnum):
    """What a game is waiting for."""

    WRITING = "writing"  # Words, until the time is up or everyone has pressed Done.
    TURN = "turn"  # A move, which takes the game on by itself.
    BREAK = "break"  # Nothing: a rest after a round, which can be skipped or paused.
    OVER = "over"


class Phase(Struct, frozen=True):
    """One wait. The table runs its clock, and tells the game when the time is up."""

    step: int  # Differs for each wait of a game, so that a late move can be recognised.
    kind: Kind
    seconds: int | None = None  # None: no clock.
    players: tuple[str, ...] = ()  # The people who may act.
    overtime: int = 0  # How much longer a break waits, for as long as the game asks it to.


class Score(Struct, frozen=True):
    player: str
    points: int
    best: int  # The best single round or hand.


class Outcome(Struct, frozen=True):
    """How a game ended, whether it was played out or stopped."""

    scores: tuple[Score, ...]  # Best first.
    winners: tuple[str, ...]
    rounds: int  # How many were scored.
    ranked: bool  # False when the game's own options keep wins off the leaderboard.
