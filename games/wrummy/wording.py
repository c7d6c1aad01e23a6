"""Moves and cards in words. The bot never says an offensive word, even one that the player has played."""

from collections.abc import Sequence

from games.words.lexicon import Lexicon
from games.wrummy.actions import Draw, Move, Stack
from games.wrummy.board import Board
from games.wrummy.deck import WILD
from games.wrummy.piles import WASTE, Pile


def describe(move: Move, board: Board, lexicon: Lexicon) -> str:
    """Such as "CAT on F2 from 3, waste". The board is the one before the move."""
    if isinstance(move, Draw):
        return "Draw" if move.times == 1 else f"Draw {move.times} times"
    origin = f"the stack on {move.source!s}" if isinstance(move, Stack) else _listed(move.sources)
    card = board.after(move).face(move.target).upper().replace(WILD, "A wild")
    what = quote(move.word, lexicon, "A word") if move.word else card
    return f"{what} on {str(move.target).upper()} from {origin}"


def quote(cards: str, lexicon: Lexicon, otherwise: str) -> str:
    return otherwise if lexicon.is_offensive(cards) or lexicon.hides_slur(cards) else cards.upper()


def _listed(sources: Sequence[Pile]) -> str:
    return ", ".join("waste" if source is WASTE else str(source) for source in sources)
