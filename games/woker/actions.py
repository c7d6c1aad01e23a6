"""What changes a game: a player's move, their coming and going, and the passing of time."""

from msgspec import Struct

from games.woker.betting import Move
from games.words.wordlist import Part


class Exchange(Struct, frozen=True):
    """Swaps these cards, as `parse_cards` reads them. With none, keeps the hand."""

    player: str
    cards: str = ""


class Bet(Struct, frozen=True):
    player: str
    move: Move
    to: int = 0  # For a raise, the seat's whole bet in this round.


class Write(Struct, frozen=True):
    player: str
    part: Part


class Leave(Struct, frozen=True):
    player: str


class Return(Struct, frozen=True):
    player: str


class NewWeek(Struct, frozen=True):
    """The words that score double from the next deal on."""

    words: tuple[str, ...]


class TimeUp(Struct, frozen=True):
    """Ends the present wait: its time is up, everyone is Done, or the break is skipped."""


Action = Exchange | Bet | Write | Leave | Return | NewWeek | TimeUp
