"""Hints. Each follows one known win for as long as the player does, so they cannot go round in circles."""

from collections.abc import Iterable, Sequence
from itertools import accumulate

from games.words.lexicon import Lexicon
from games.words.load import load_lexicon
from games.wrummy.actions import Draw, Hint, Move
from games.wrummy.board import Board
from games.wrummy.notation import notate, read_move
from games.wrummy.solver import Solver
from games.wrummy.state import State
from games.wrummy.vocabulary import familiar
from games.wrummy.wording import describe

_WIDTHS = (1, 2, 4, 8, 16, 32)
_WORK = 70_000


def hint(state: State, lexicon: Lexicon | None = None) -> Hint:
    """A move that keeps a win in reach, or word that none was found. Its word may use a hidden card.

    Slow: run it in a process pool, then `apply` the result. The lexicon is as for `deal`.
    """
    state.require_open()
    state.require_no_build()
    lexicon = lexicon or load_lexicon()
    known = _known_wins(state, lexicon)
    solver = Solver(familiar(lexicon), state.deck.openers, state.expert, _WORK)
    if win := known.get(state.board) or solver.solve(state.board, _WIDTHS):
        proof = (*state.history, *map(notate, win))
        return Hint(state.step, f"Hint: {describe(win[0], lexicon)}.", win[0], proof)
    return Hint(state.step, "I found no win from here, though there may be one." + _way_back(state, known))


def _known_wins(state: State, lexicon: Lexicon) -> dict[Board, Sequence[Move]]:
    """Each board that the saved proof passes through, with the moves that win from its last visit."""
    moves = [read_move(line) for line in state.proof]
    boards = _boards(state.opening, moves)
    wins: dict[Board, Sequence[Move]] = {}
    for index, move in reversed(list(enumerate(moves))):
        board, rest = boards[index], moves[index + 1 :]
        if isinstance(move, Draw):
            for done in reversed(range(move.times)):
                wins.setdefault(board.after(Draw(done)), [Draw(move.times - done), *rest])
        elif not move.word or familiar(lexicon)[move.word].word:
            wins.setdefault(board, [move, *rest])
        else:
            break  # The player's own obscure word, or one that the dictionary has since lost.
    return wins


def _way_back(state: State, known: dict[Board, Sequence[Move]]) -> str:
    earlier = _boards(state.opening, map(read_move, state.history))
    for undos, board in enumerate(reversed(earlier)):
        if board in known:
            return f" There is one if you undo {'1 move' if undos == 1 else f'{undos} moves'}."
    return ""


def _boards(opening: Board, moves: Iterable[Move]) -> list[Board]:
    return list(accumulate(moves, Board.after, initial=opening))
