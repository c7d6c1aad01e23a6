"""One game, as it is saved. Only `view` may be shown to the player."""

from enum import StrEnum

from msgspec import Struct
from msgspec.structs import replace

from games.common import Refusal
from games.wrummy.board import Board
from games.wrummy.deck import Deck
from games.wrummy.piles import Pile

MID_WORD = "Finish the word that you are building first, or take it back."


class Status(StrEnum):
    PLAYING = "playing"
    DOUBTFUL = "doubtful"  # Playing, unless the slow `settle` finds otherwise.
    STUCK = "stuck"  # Not the end: the player may undo or resign.
    WON = "won"
    RESIGNED = "resigned"


class Build(Struct, frozen=True):
    """A word being built card by card. Its cards leave the saved board only when it is finished."""

    target: Pile
    sources: tuple[Pile, ...]
    next: tuple[Pile, ...]  # The piles whose end card keeps a word possible.
    complete: bool


class State(Struct, frozen=True, omit_defaults=True):
    deck: Deck
    expert: bool
    opening: Board  # The deal, or in a very long game the earliest board that undo can reach.
    board: Board
    history: tuple[str, ...] = ()  # The moves from `opening` to `board`, in notation. Undo replays them.
    proof: tuple[str, ...] = ()  # Moves from `opening` to a win: the deal's, or the latest hint's.
    build: Build | None = None
    status: Status = Status.PLAYING
    note: str = ""  # What the last action did.
    step: int = 0  # Rises with every action, so that a stale button can be recognised.
    words: int = 0  # Those that stand: undoing a word takes it off the count.
    hints: int = 0
    undos: int = 0
    peeks: int = 0
    ways: tuple[str, ...] = ()  # Just after a typed word, its ways to be played. It took the first.
    cheer: str = ""  # Praise for the last action, if it earned any.
    hint_missed_at: int | None = None  # The step that the last hint to find no win led to.

    @property
    def board_with_build(self) -> Board:
        """The board as the player sees it, with the cards of an unfinished word laid."""
        return self.board.lay(self.build.target, self.build.sources) if self.build else self.board

    @property
    def without_empty_build(self) -> State:
        """Choosing a pile binds the player to nothing until a card is laid on it."""
        return replace(self, build=None) if self.build and not self.build.sources else self

    @property
    def over(self) -> bool:
        return self.status in (Status.WON, Status.RESIGNED)

    def require_open(self) -> None:
        if self.over:
            raise Refusal("This game is over.")

    def require_no_build(self) -> None:
        if self.without_empty_build.build:
            raise Refusal(MID_WORD)
