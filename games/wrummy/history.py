"""The moves that a game remembers, which are few enough to replay for each undo."""

from collections.abc import Iterable
from itertools import accumulate

from msgspec.structs import replace

from games.wrummy.board import Board
from games.wrummy.notation import read_move
from games.wrummy.state import State

UNDO_DEPTH = 200  # At least this many moves can be undone.
_SLACK = 50


def boards(opening: Board, lines: Iterable[str]) -> list[Board]:
    """The opening, and the board after each move."""
    return list(accumulate(map(read_move, lines), Board.after, initial=opening))


def shortened(state: State) -> State:
    """The game without its oldest moves, if it has many. Its proof lasts if it passes the new opening."""
    if len(state.history) < UNDO_DEPTH + _SLACK:
        return state
    opening = boards(state.opening, state.history[:_SLACK])[-1]
    proven = boards(state.opening, state.proof)
    proof = state.proof[proven.index(opening) :] if opening in proven else ()
    return replace(state, opening=opening, history=state.history[_SLACK:], proof=proof)
