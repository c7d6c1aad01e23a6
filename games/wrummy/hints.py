"""Hints. Each follows one known win for as long as the player does, so they cannot go round in circles."""

from collections.abc import Sequence

from games.words.lexicon import Lexicon
from games.words.load import load_lexicon
from games.wrummy.actions import Draw, Hint, Move
from games.wrummy.board import Board
from games.wrummy.history import boards
from games.wrummy.notation import notate, read_move
from games.wrummy.solver import Solver
from games.wrummy.state import State, Status
from games.wrummy.vocabulary import familiar
from games.wrummy.wording import describe

_WIDTHS = (1, 2, 4, 8, 16, 32)
_WORK = 70_000


def hint(state: State, lexicon: Lexicon | None = None) -> Hint:
    """A move that keeps a win in reach, or word that none was found. Its word may use a hidden card.

    Slow: run it in a process pool, then `apply` the result. The lexicon is as for `deal`.
    """
    lexicon = lexicon or load_lexicon()
    if ready := ready_hint(state, lexicon):
        return ready
    solver = Solver(familiar(lexicon), state.deck.openers, state.expert, _WORK)
    if win := solver.solve(state.board, _WIDTHS):
        return _first_of(win, state, lexicon)
    doubt = "" if state.status is Status.STUCK else ", though there may be one"
    undos = _way_back(state, lexicon)
    advice = f" There is one if you undo {'1 move' if undos == 1 else f'{undos} moves'}." if undos else ""
    return Hint(state.step, f"I found no win from here{doubt}.{advice}", way_back=undos)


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


def _way_back(state: State, lexicon: Lexicon) -> int:
    known = _known_wins(state, lexicon)
    earlier = enumerate(reversed(boards(state.opening, state.history)))
    return next((undos for undos, board in earlier if board in known), 0)
