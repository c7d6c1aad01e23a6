"""Deals that are proven winnable."""

from random import Random

from games.common import Refusal
from games.words.lexicon import Lexicon
from games.words.load import load_lexicon
from games.wrummy.board import Board, lay_out
from games.wrummy.deck import STANDARD_DECK, Deck
from games.wrummy.expert import ExpertSolver
from games.wrummy.notation import notate
from games.wrummy.piles import COLUMNS, FOUNDATIONS
from games.wrummy.solver import Solver
from games.wrummy.state import State

_WIDTHS = {False: (1, 3), True: (1,)}  # By `expert`. Another shuffle costs less than a wider search.
_WORK = 3_000_000
_SHUFFLES = 200


def deal(
    seed: int, expert: bool = False, deck: Deck = STANDARD_DECK, lexicon: Lexicon | None = None
) -> State:
    """A new game, whose `proof` holds the lines that win it. The same arguments give the same game.

    Slow: run it in a process pool. Without a lexicon it uses the shipped one, loaded once in each process.
    """
    lexicon = lexicon or load_lexicon()
    solver = (ExpertSolver if expert else Solver)(lexicon, deck.openers, _WORK)
    random, cards = Random(seed), list(deck.cards)
    for _ in range(_SHUFFLES):
        random.shuffle(cards)
        board = lay_out("".join(cards))
        if not _shows_slur(board, lexicon) and (win := solver.solve(board, _WIDTHS[expert])):
            return State(deck, expert, opening=board, board=board, proof=tuple(map(notate, win)))
    raise Refusal("No deal that can be won was found. The Wrummy deck may need more vowels or wilds.")


def _shows_slur(board: Board, lexicon: Lexicon) -> bool:
    return any(lexicon.hides_slur("".join(map(board.face, row))) for row in (FOUNDATIONS, COLUMNS))
