"""Hints. Each follows one known win for as long as the player does, so they cannot go round in circles."""

from collections.abc import Sequence

from games.words.lexicon import Lexicon
from games.words.load import load_lexicon
from games.wrummy.actions import Draw, Hint, Move
from games.wrummy.board import Board
from games.wrummy.expert import ExpertSolver
from games.wrummy.history import boards
from games.wrummy.notation import notate, read_move
from games.wrummy.solver import Solver
from games.wrummy.state import State, Status
from games.wrummy.vocabulary import familiar
from games.wrummy.wording import describe

_WIDTHS = (1, 2, 4, 8, 16, 32)
_WIDTHS_BACK = (1, 2)
_WORK = 50_000  # With the start of a process, this takes under a second.
_WORK_AGAIN = 400_000  # For a player who asks again, and so will wait a few seconds.
_WORK_KEPT_BACK = 20_000  # To find a way back, if there is no win from here.


def hint(state: State, lexicon: Lexicon | None = None) -> Hint:
    """A move that keeps a win in reach, or word that none was found. Its word may use a hidden card.

    Slow: run it in a process pool, then `apply` the result. The lexicon is as for `deal`.
    """
    lexicon = lexicon or load_lexicon()
    if ready := ready_hint(state, lexicon):
        return ready
    again = state.hint_missed_at == state.step
    work = _WORK_AGAIN if again else _WORK
    solver = (ExpertSolver if state.expert else Solver)(lexicon, state.deck.openers, work - _WORK_KEPT_BACK)
    if win := solver.solve(state.board, _WIDTHS):
        return _first_of(win, state, lexicon)
    doubt = "" if state.status is Status.STUCK else ", though there may be one"
    offer = " For a longer search from here, type !hint." if doubt and solver.work <= 0 and not again else ""
    solver.work += _WORK_KEPT_BACK
    undos, proof = _way_back(state, solver, lexicon)
    advice = f" There is one if you undo {'1 move' if undos == 1 else f'{undos} moves'}." if undos else ""
    return Hint(state.step, f"I found no win from here{doubt}.{advice}{offer}", proof=proof, way_back=undos)


def ready_hint(state: State, lexicon: Lexicon) -> Hint | None:
    """The hint, if it takes no search because the game is on the line of its proof."""
    state.require_open()
    state.require_no_build()
    win = _known_wins(state, lexicon).get(state.board)
    return _first_of(win, state, lexicon) if win else None


def _first_of(win: Sequence[Move], state: State, lexicon: Lexicon) -> Hint:
    proof = (*state.history, *map(notate, win))
    then = ", and I will show you what to play" if isinstance(win[0], Draw) else ""
    return Hint(state.step, f"Hint: {describe(win[0], state.board, lexicon)}{then}.", win[0], proof)


def _known_wins(state: State, lexicon: Lexicon) -> dict[Board, Sequence[Move]]:
    """Each board that the saved proof passes through, with the moves that win from its last visit."""
    moves = [read_move(line) for line in state.proof]
    passed = boards(state.opening, state.proof)
    wins: dict[Board, Sequence[Move]] = {}
    for index, move in reversed(list(enumerate(moves))):
        board, rest = passed[index], moves[index + 1 :]
        if isinstance(move, Draw):
            for done in reversed(range(move.times)):
                wins.setdefault(board.after(Draw(done)), [Draw(move.times - done), *rest])
        elif not move.word or familiar(lexicon)[move.word].word:
            wins.setdefault(board, [move, *rest])
        else:
            break  # The player's own obscure word, or one that the dictionary has since lost.
    return wins


def _way_back(state: State, solver: Solver, lexicon: Lexicon) -> tuple[int, tuple[str, ...]]:
    """The undos that lead to a win, or 0, and a proof that passes there.

    With the work that the solver has left, it bisects the plays since the saved proof for a later win.
    """
    known, earlier = _known_wins(state, lexicon), boards(state.opening, state.history)[::-1]
    to_known = next((undos for undos, board in enumerate(earlier) if board in known), 0)
    moves = enumerate(map(read_move, reversed(state.history)), start=1)
    plays = [n for n, move in moves if not isinstance(move, Draw) and not 0 < to_known <= n]
    best = to_known, state.proof
    while plays and solver.work > 0:
        undos = plays[half := len(plays) // 2]
        if win := solver.solve(earlier[undos], _WIDTHS_BACK):
            best, plays = (undos, (*state.history[:-undos], *map(notate, win))), plays[:half]
        else:
            plays = plays[half + 1 :]
    return best
