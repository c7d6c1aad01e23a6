"""What a player can do. A `Move` changes the board and can be undone."""

from msgspec import Struct

from games.wrummy.piles import Pile


class Play(Struct, frozen=True, tag=True):
    """Lay the end card of each source in turn on the target: a word, or one card on an empty column."""

    target: Pile
    sources: tuple[Pile, ...]
    word: str = ""  # Left out, it is whatever the cards spell.


class Stack(Struct, frozen=True, tag=True):
    """Move all the face-up cards of one column onto another."""

    target: Pile
    source: Pile
    word: str = ""


class Draw(Struct, frozen=True, tag=True):
    """Turn three cards onto the waste, after turning the waste over if the stock is empty."""

    times: int = 1


class DrawUntilPlay(Struct, frozen=True, tag=True):
    """Draw until the waste's card plays in a familiar word, or for one whole pass if none does."""


class Begin(Struct, frozen=True, tag=True):
    """Start to build a word card by card."""

    target: Pile


class Lay(Struct, frozen=True, tag=True):
    """Add one card to the word being built."""

    source: Pile


class Finish(Struct, frozen=True, tag=True):
    """Play the word that has been built."""


class TakeBack(Struct, frozen=True, tag=True):
    """Give up the word being built."""


class Undo(Struct, frozen=True, tag=True):
    """Reverse the last moves, or take back the word being built."""

    times: int = 1


class OtherWay(Struct, frozen=True, tag=True):
    """Play the word that has just been typed in another of its ways. It does not count as an undo."""

    number: int  # In `State.ways`, from 1.


class Resign(Struct, frozen=True, tag=True):
    """Give up the game."""


class Typed(Struct, frozen=True):
    """Play a word that was typed whole in its best way, perhaps on a pile that was named with it."""

    word: str
    target: Pile | None = None


class Hint(Struct, frozen=True, tag=True):
    """The solver's answer. Apply it, so that it is counted and the next hint follows the same line."""

    step: int  # The state that it was found for.
    text: str  # To show to the player.
    move: Play | Stack | Draw | None = None  # None: no win was found, and the hint is free.
    proof: tuple[str, ...] = ()  # A whole winning game. It gives hidden cards away, so never show it.
    way_back: int = 0  # Without a move: how many undos lead to a known win, if any do.


Move = Play | Stack | Draw
Command = Move | DrawUntilPlay | Begin | Lay | Finish | TakeBack | Undo | OtherWay | Resign
Action = Command | Typed | Hint
