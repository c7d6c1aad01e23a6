"""The solver for expert games, in which every card must reach a foundation.

Such a game is lost at its end, with consonants left and no vowels, or with a J or Q that no word can take.
So a board's burden is the weight of each card, plus a charge for a bad mix of letters. Both change by a
fixed amount as a card is laid, which lets a move be weighed without making its board. The figures here were
tuned by solving shuffles, and each card's own come from `weights`.
"""

from collections.abc import Iterator
from functools import cache, lru_cache
from heapq import nsmallest
from math import inf
from operator import itemgetter

from games.words.language import WrummyWeights
from games.wrummy.actions import Draw, Play
from games.wrummy.board import Board
from games.wrummy.deck import WILD
from games.wrummy.finder import stacks
from games.wrummy.piles import COLUMNS, FOUNDATIONS, WASTE, Pile
from games.wrummy.solver import Line, Solver
from games.wrummy.vocabulary import Vocabulary

_DRAWS_AHEAD = 4
_ENDGAME = 30  # Cards left.
_MOST_STEPS = 400  # Cards tried on one pile. Wilds in reach would make it tens of thousands.
_STEPS_A_MOVE = 3  # Trying this many cards takes as long as `Solver` takes to weigh a move.
_SPARE_LINES = 3  # Kept beyond the beam's width, since some will have been seen before.

_Turns = list[tuple[int, str]]  # The waste that each number of draws leaves.
# A move: the burden after it, its draws, target, sources and word.
_Weighed = tuple[float, int, Pile, tuple[Pile, ...], str]


class _Scales:
    """Weighs cards, columns and mixes in one language.

    A mix is the counts of some kinds of card, as the bytes of one number: one subtraction lays a card.
    """

    def __init__(self, weights: WrummyWeights) -> None:
        self.weight, self.poor_start = weights.expert_hardness, weights.expert_poor_start
        self.scarce, self._weights = weights.scarce, weights
        self._kinds = ("".join(self.weight), weights.vowels + WILD, WILD, "u", "q", weights.awkward)
        self.mix_of = {
            card: int.from_bytes(bytes(card in kind for kind in self._kinds)) for card in self.weight
        }
        self.mix_burden = lru_cache(maxsize=65_536)(self._mix_burden)
        self.column_burden = lru_cache(maxsize=16_384)(self._column_burden)

    def mix(self, board: Board) -> int:
        return sum(map(self.mix_of.__getitem__, "".join(board.piles[: WASTE + 1]) + board.stock))

    def card_burden(self, board: Board) -> float:
        undrawn = sum(map(self.weight.__getitem__, board.piles[WASTE] + board.stock))
        tops = sum(self.poor_start[cards[-1]] for cards in board.piles[WASTE + 1 :])
        return undrawn + tops + sum(map(self.column_burden, board.piles[:WASTE]))

    def _mix_burden(self, mix: int) -> float:
        cards, vowels, wilds, us, qs, awkward = mix.to_bytes(len(self._kinds))
        if not cards:
            return -inf
        wanted = self._weights.vowel_share * cards + 1.5
        vowels_short, spare = (
            max(0, wanted - vowels),
            self._weights.spare_vowel * max(0, vowels - wilds - wanted),
        )
        lateness = max(0, 1 - cards / 60)  # Fewer cards make fewer of the words that take an awkward one.
        no_u_for_q = qs > 0 and not us
        return (
            65 * vowels_short + 62 * no_u_for_q + 415 * awkward * lateness - 67 * min(awkward, wilds) + spare
        )

    def _column_burden(self, cards: str) -> float:
        """A card weighs less in a column than in the stock, unless it is buried deep."""
        return sum(
            self.weight[card] * (0.55 + 0.24 * above) - 4 for above, card in enumerate(reversed(cards))
        )


_scales = cache(_Scales)


class ExpertSolver(Solver):
    expert = True

    def _burden(self, board: Board) -> float:
        scales = _scales(self._weights)
        return scales.card_burden(board) + scales.mix_burden(scales.mix(board))

    def _width(self, board: Board, least: int) -> int:
        return max(least, self._weights.endgame_width) if board.left(self.expert) <= _ENDGAME else least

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
        weigher = _Weigher(board, self._words, _scales(self._weights), whole_stock=everything)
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

    def __init__(self, board: Board, words: Vocabulary, scales: _Scales, *, whole_stock: bool) -> None:
        self.found: list[_Weighed] = []
        self._words, self._scales = words, scales
        self._columns = list(board.piles[:WASTE])  # Without the cards of the word that is being tried.
        self._wastes = [
            (draws, waste)
            for draws, waste in enumerate(board.wastes())
            if waste and (whole_stock or draws <= _DRAWS_AHEAD or waste[-1] in scales.scarce)
        ]
        self._cost, self._mix = scales.card_burden(board), scales.mix(board)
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
        columns, scales = self._columns, self._scales
        for source in COLUMNS:
            if (pile := columns[source]) and pile[-1] in follows and source is not self._target:
                columns[source] = rest = pile[:-1]
                lighter = cost + scales.column_burden(rest) - scales.column_burden(pile)
                self._weigh(cards + pile[-1], (*sources, source), lighter, mix, turns)
                columns[source] = pile
        for draws, waste in turns:
            if waste and (card := waste[-1]) in follows:
                self._weigh(
                    cards + card, (*sources, WASTE), cost - scales.weight[card], mix, [(draws, waste[:-1])]
                )

    def _weigh(self, cards: str, sources: tuple[Pile, ...], cost: float, mix: int, turns: _Turns) -> None:
        """Notes `cards` if they are a move, and goes on to longer words."""
        card, target, face, scales = cards[-1], self._target, self._face, self._scales
        if self._steps >= _MOST_STEPS or (card == WILD and WILD in cards[len(face) : -1]):
            return
        self._steps += 1
        word, follows, _ = self._words[cards]
        if target > WASTE:
            mix -= scales.mix_of[card]
        if word or len(cards) == 1:
            on_target: float
            if target > WASTE:
                on_target = scales.poor_start[card] - scales.poor_start[face]
            else:
                column = self._columns[target]
                on_target = scales.column_burden(column + cards[len(face) :]) - scales.column_burden(column)
            draws = 0 if turns is self._wastes else turns[0][0]
            self.found.append((cost + on_target + scales.mix_burden(mix), draws, target, sources, word))
        if follows:
            self._lay(cards, follows, sources, cost, mix, turns)
