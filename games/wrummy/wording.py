"""Moves and cards in words. The bot never says an offensive word, even one that the player has played."""

from collections.abc import Sequence

from games.words.lexicon import Lexicon
from games.wrummy.actions import Draw, Move, Stack
from games.wrummy.piles import WASTE, Pile


def describe(move: Move, lexicon: Lexicon) -> str:
    """Such as "CAT on F2 from 3, waste"."""
    if isinstance(move, Draw):
        return "Draw" if move.times == 1 else f"Draw {move.times} times"
    origin = f"the stack on {move.source!s}" if isinstance(move, Stack) else _listed(move.sources)
    what = quote(move.word, lexicon, "A word") if move.word else "One card"
    return f"{what} on {str(move.target).upper()} from {origin}"


def quote(cards: str, lexicon: Lexicon, otherwise: str) -> str:
    return otherwise if lexicon.is_offensive(cards) or lexicon.hides_slur(cards) else cards.upper()


def _listed(sources: Sequence[Pile]) -> str:
    return ", ".join("waste" if source is WASTE else str(source) for source in sources)
