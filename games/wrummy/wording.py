"""Moves and cards in words. The bot never says an offensive word, even one that the player has played."""

from collections.abc import Sequence

from games.words.lexicon import Lexicon
from games.wrummy.actions import Draw, Move, Stack
from games.wrummy.board import Board
from games.wrummy.deck import WILD
from games.wrummy.piles import COLUMNS, WASTE, Pile

_LONG_WORD = 5
_GREAT_WORD = 7


def describe(move: Move, board: Board, lexicon: Lexicon) -> str:
    """Such as "CAT on F2 from 3, waste". The board is the one before the move."""
    if isinstance(move, Draw):
        return "Draw" if move.times == 1 else f"Draw {move.times} times"
    origin = f"the stack on {move.source!s}" if isinstance(move, Stack) else _listed(move.sources)
    card = board.after(move).face(move.target).upper().replace(WILD, "A wild")
    what = quote(move.word, lexicon, "A word") if move.word else card
    return f"{what} on {str(move.target).upper()} from {origin}"


def cheer(move: Move, board: Board, lexicon: Lexicon) -> str:
    """Praise for a long word, and for each column that the move clears. The board is the one before it."""
    if isinstance(move, Draw):
        return ""
    after, praise = board.after(move), []
    if len(move.word) >= _LONG_WORD and not lexicon.is_offensive(move.word):
        praise.append(f"{'🌟' if len(move.word) >= _GREAT_WORD else '✨'} {len(move.word)} letters!")
    if board.piles[move.target]:  # Moving cards to an empty column only trades one gap for another.
        cleared = (column for column in COLUMNS if board.piles[column] and not after.piles[column])
        praise += [f"🧹 Column {column!s} is clear!" for column in cleared]
    return " ".join(praise)


def quote(cards: str, lexicon: Lexicon, otherwise: str) -> str:
    return (
        otherwise
        if lexicon.is_offensive(cards) or lexicon.hides_slur(cards)
        else lexicon.written(cards).upper()
    )


def _listed(sources: Sequence[Pile]) -> str:
    return ", ".join("waste" if source is WASTE else str(source) for source in sources)
