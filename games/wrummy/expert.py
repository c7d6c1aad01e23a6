"""The solver for expert games, in which every card must reach a foundation.

Such a game is lost at its end, with consonants left and no vowels, or with a J or Q that no word can take.
So a board's burden is the weight of each card, plus a charge for a bad mix of letters. Both change by a
fixed amount as a card is laid, which lets a move be weighed without making its board. The figures were
tuned by solving shuffles.
"""

from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from heapq import nsmallest
from math import inf
from operator import itemgetter

from games.wrummy.actions import Draw, Play
from games.wrummy.board import Board
from games.wrummy.deck import WILD
from games.wrummy.finder import stacks
from games.wrummy.piles import COLUMNS, FOUNDATIONS, WASTE, Pile
from games.wrummy.solver import Line, Solver
from games.wrummy.vocabulary import Vocabulary

# How hard each card is to get rid of.
_WEIGHT = defaultdict(lambda: 100, {
    "a": 5, "b": 17, "c": 43, "d": 4, "e": 16, "f": 33, "g": 17, "h": 22, "i": 19,
    "j": 207, "k": 19, "l": 16, "m": 10, "n": 7, "o": 18, "p": 14, "q": 90, "r": 15,
    "s": 5, "t": 9, "u": 27, "v": 104, "w": 23, "x": 24, "y": 16, "z": 111, "?": 6,
})  # fmt: skip
# How badly each card starts the next word on a foundation.
_POOR_START = defaultdict(lambda: 5, {
    "a": -1, "b": -6, "c": -1, "d": 1, "e": -5, "f": 0, "g": 3, "h": -1, "i": 3,
    "j": 0, "k": 2, "l": -3, "m": -4, "n": 7, "o": 1, "p": -1, "q": 3, "r": -1,
    "s": -1, "t": 5, "u": -6, "v": 1, "w": 4, "x": 0, "y": 5, "z": 4, "?": 1,
})  # fmt: skip

_DRAWS_AHEAD = 4
_WORTH_A_PASS = "cfjkqvxz"  # These are looked for all through the stock.
_MOST_STEPS = 400  # Cards tried on one pile. Wilds in reach would make it tens of thousands.
_STEPS_A_MOVE = 3  # Trying this many cards takes as long as `Solver` takes to weigh a move.
_SPARE_LINES = 3  # Kept beyond the beam's width, since some will have been seen before.

# A mix is the counts of some kinds of card, as the bytes of one number, so that one subtraction lays a card.
_KINDS = ("".join(_WEIGHT), "aeiou" + WILD, WILD, "u", "q", "jq")
_MIX = defaultdict(
    lambda: 1 << 40, {card: int.from_bytes(bytes(card in kind for kind in _KINDS)) for card in _WEIGHT}
)

_Turns = list[tuple[int, str]]  # The waste that each number of draws leaves.
# A move: the burden after it, its draws, target, sources and word.
_Weighed = tuple[float, int, Pile, tuple[Pile, ...], str]


@lru_cache(maxsize=65_536)
def _mix_burden(mix: int) -> float:
    cards, vowels, wilds, us, qs, awkward = mix.to_bytes(len(_KINDS))
    if not cards:
        return -inf
    vowels_short = max(0, 0.44 * cards + 1.5 - vowels)
    lateness = max(0, 1 - cards / 60)  # Fewer cards make fewer of the words that take a J or a Q.
    no_u_for_q = qs > 0 and not us
    return 65 * vowels_short + 62 * no_u_for_q + 415 * awkward * lateness - 67 * min(awkward, wilds)


@lru_cache(maxsize=16_384)
def _column_burden(cards: str) -> float:
    """A card weighs less in a column than in the stock, unless it is buried deep."""
    return sum(_WEIGHT[card] * (0.55 + 0.24 * above) - 4 for above, card in enumerate(reversed(cards)))


def _mix(board: Board) -> int:
    return sum(map(_MIX.__getitem__, "".join(board.piles[: WASTE + 1]) + board.stock))


def _card_burden(board: Board) -> float:
    undrawn = sum(map(_WEIGHT.__getitem__, board.piles[WASTE] + board.stock))
    tops = sum(_POOR_START[cards[-1]] for cards in board.piles[WASTE + 1 :])
    return undrawn + tops + sum(map(_column_burden, board.piles[:WASTE]))


class ExpertSolver(Solver):
    expert = True

    def _burden(self, board: Board) -> float:
        return _card_burden(board) + _mix_burden(_mix(board))

    def _extend(self, line: Line, width: int, stalled: bool) -> Iterator[Line]:
        """Words on columns, stacks, and most of the stock are tried only once the search has stalled."""
        board = line.board
        weighed = [] if stalled else self._weighed(board, everything=False)
        if not weighed:
            weighed = self._weighed(board, everything=True)
            for stack in stacks(board, self._words, self._openers):
                after = board.after(stack)
                yield Line(self._burden(after), after, 0, (*line.moves, stack))
        for cost, draws, target, sources, word in nsmallest(width + _SPARE_LINES, weighed, key=itemgetter(0)):
            drawn = (*line.moves, Draw(draws)) if draws else line.moves
            after = board.after(Draw(draws)).lay(target, sources)
            yield Line(cost, after, 0, (*drawn, Play(target, sources, word)))

    def _weighed(self, board: Board, *, everything: bool) -> list[_Weighed]:
        weigher = _Weigher(board, self._words, whole_stock=everything)
        foundations = {board.face(pile): pile for pile in FOUNDATIONS}
        columns = {board.face(pile): pile for pile in COLUMNS if everything or not board.piles[pile]}
        for face, target in (*foundations.items(), *columns.items()):
            steps = weigher.try_pile(target, face, self._words[face].follows if face else self._openers)
            self.work -= 1 + steps // _STEPS_A_MOVE
        return weigher.found


class _Weigher:
    """Finds and weighs each word or opening card that a board allows, with at most one wild.

    A move's draws are chosen with its first waste card.
    """

    def __init__(self, board: Board, words: Vocabulary, *, whole_stock: bool) -> None:
        self.found: list[_Weighed] = []
        self._words = words
        self._columns = list(board.piles[:WASTE])  # Without the cards of the word that is being tried.
        self._wastes = [
            (draws, waste)
            for draws, waste in enumerate(board.wastes())
            if waste and (whole_stock or draws <= _DRAWS_AHEAD or waste[-1] in _WORTH_A_PASS)
        ]
        self._cost, self._mix = _card_burden(board), _mix(board)
        self._target, self._face, self._steps = WASTE, "", 0

    def try_pile(self, target: Pile, face: str, follows: str) -> int:
        """Adds the moves onto one pile to `found`, and returns how many cards it tried."""
        self._target, self._face, self._steps = target, face, 0
        self._lay(face, follows, (), self._cost, self._mix, self._wastes)
        return self._steps

    def _lay(
        self, cards: str, follows: str, sources: tuple[Pile, ...], cost: float, mix: int, turns: _Turns
    ) -> None:
        """Tries each free card that can follow `cards`."""
        columns = self._columns
        for source in COLUMNS:
            if (pile := columns[source]) and pile[-1] in follows and source is not self._target:
                columns[source] = rest = pile[:-1]
                lighter = cost + _column_burden(rest) - _column_burden(pile)
                self._weigh(cards + pile[-1], (*sources, source), lighter, mix, turns)
                columns[source] = pile
        for draws, waste in turns:
            if waste and (card := waste[-1]) in follows:
                self._weigh(cards + card, (*sources, WASTE), cost - _WEIGHT[card], mix, [(draws, waste[:-1])])

    def _weigh(self, cards: str, sources: tuple[Pile, ...], cost: float, mix: int, turns: _Turns) -> None:
        """Notes `cards` if they are a move, and goes on to longer words."""
        card, target, face = cards[-1], self._target, self._face
        if self._steps >= _MOST_STEPS or (card == WILD and WILD in cards[len(face) : -1]):
            return
        self._steps += 1
        word, follows, _ = self._words[cards]
        if target > WASTE:
            mix -= _MIX[card]
        if word or len(cards) == 1:
            on_target: float
            if target > WASTE:
                on_target = _POOR_START[card] - _POOR_START[face]
            else:
                column = self._columns[target]
                on_target = _column_burden(column + cards[len(face) :]) - _column_burden(column)
            draws = 0 if turns is self._wastes else turns[0][0]
            self.found.append((cost + on_target + _mix_burden(mix), draws, target, sources, word))
        if follows:
            self._lay(cards, follows, sources, cost, mix, turns)
