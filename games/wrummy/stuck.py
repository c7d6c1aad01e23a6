"""Whether a board is a dead end."""

from games.wrummy.board import Board
from games.wrummy.finder import moves, plays_waste
from games.wrummy.piles import FOUNDATIONS
from games.wrummy.vocabulary import Vocabulary

_MOST_POSITIONS = 5000


def is_stuck(board: Board, words: Vocabulary, openers: str, most: int = _MOST_POSITIONS) -> bool | None:
    """Whether no draws and column moves lead to a waste card played, a card turned up or a foundation word.

    None if that is still unknown after trying `most` positions.
    """
    layouts, seen, tried = [board], {board.shape()}, 0
    for layout in layouts:
        for turn in layout.turns():
            tried += 1
            if tried > most:
                return None
            for move in moves(turn, words, openers):
                if move.target in FOUNDATIONS or plays_waste(move):
                    return False
                if turn is not layout:
                    continue  # It has no waste card, so it was also found before the draw.
                after = layout.after(move)
                if after.down != layout.down:
                    return False
                if after.shape() not in seen:
                    seen.add(after.shape())
                    layouts.append(after)
    return True
