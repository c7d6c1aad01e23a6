"""A beam search for a win. It sees every card, and is bounded by work, so it is the same on any machine."""

from collections.abc import Hashable, Iterable, Iterator, Mapping
from itertools import islice
from math import inf
from typing import NamedTuple

from games.words.lexicon import Lexicon
from games.wrummy.actions import Draw, Move
from games.wrummy.board import Board
from games.wrummy.finder import moves, plays_waste
from games.wrummy.piles import WASTE
from games.wrummy.vocabulary import familiar
from games.wrummy.weights import weights_of

_DRAW_COST = 0.5  # In units of `_burden`. Without it, a win goes round the stock for every word.
_DRAWS_AHEAD = 2  # It looks further only while no waste card plays.
_MOST_STALLS = 10  # Moves in a row that bring the win no nearer.
_MOST_MOVES = 600  # For one board. Three wilds in reach make tens of thousands, and any will do.
_SEARCH_WORK = 10  # Listing a board's moves takes about as long as weighing this many.


def _table(values: Mapping[str, int]) -> bytes:
    """A card's value is at the last byte of its UTF-8, which tells apart the letters of one alphabet."""
    by_code = {card.encode()[-1]: value for card, value in values.items()}
    return bytes(by_code.get(code, 0) for code in range(256))


def _total(cards: str, table: bytes) -> int:
    return sum(cards.encode().translate(table))


class Line(NamedTuple):
    """Moves from the start, and the board that they lead to."""

    cost: float  # The beam keeps the lines that cost least.
    board: Board
    draws: int
    moves: tuple[Move, ...]


class Solver:
    """For standard games. Its searches share one allowance of work, counted in moves weighed.

    A seed's deal is its first shuffle that this wins, so any change to what it finds changes deals.
    """

    expert = False

    def __init__(self, lexicon: Lexicon, openers: str, work: int) -> None:
        self._words, self._weights = familiar(lexicon), weights_of(lexicon)
        self._hardness, self._poor_start = _table(self._weights.hardness), _table(self._weights.poor_start)
        self._vowels = _table(dict.fromkeys(self._weights.vowels, 1))
        self._openers = openers
        self.work = work

    def solve(self, board: Board, widths: Iterable[int]) -> tuple[Move, ...] | None:
        """Moves that win, from the first width of beam that finds any."""
        return next(filter(None, (self._search(board, width) for width in widths)), None)

    def _search(self, start: Board, least_width: int) -> tuple[Move, ...] | None:
        beam = [Line(0, start, 0, ())]
        seen = {start.shape()}
        best, stalls = self._burden(start), 0
        while beam and stalls <= _MOST_STALLS:
            longer: list[Line] = []
            width = self._width(beam[0].board, least_width)
            for line in beam:
                if self.work <= 0:
                    return None
                longer.extend(self._extend(line, width, stalls > 0))
            longer.sort(key=lambda line: line.cost)
            beam = _first_unseen(longer, seen, width)
            for line in beam:
                if not line.board.left(self.expert):
                    return line.moves
            lightest = min((self._burden(line.board) for line in beam), default=best)
            best, stalls = (lightest, 0) if lightest < best else (best, stalls + 1)
        return None

    def _width(self, board: Board, least: int) -> int:
        """How many lines the beam keeps, from this board on."""
        return least

    def _burden(self, board: Board) -> float:
        """A guess at how far a board is from a win. Lower is nearer."""
        piles = board.piles
        undrawn, columns = piles[WASTE] + board.stock, "".join(piles[:WASTE])
        if not undrawn:
            return -inf
        tops = "".join([cards[-1] for cards in piles[WASTE + 1 :]])
        common = _total(undrawn, self._hardness) + 0.3 * _total(tops, self._poor_start)
        if worth := self._weights.column_vowel:
            common -= worth * _total(columns, self._vowels)
        return common + 0.1 * _total(columns, self._hardness) + 0.5 * sum(board.down)

    def _extend(self, line: Line, width: int, stalled: bool) -> Iterator[Line]:
        """The lines that are one move longer, not counting draws."""
        waste_plays = False
        for draws, turn in enumerate(line.board.turns()):
            if waste_plays and draws > _DRAWS_AHEAD:
                return
            self.work -= _SEARCH_WORK
            drawn = (*line.moves, Draw(draws)) if draws else line.moves
            for move in islice(moves(turn, self._words, self._openers), _MOST_MOVES):
                self.work -= 1
                if plays_waste(move):
                    waste_plays = True
                elif draws:
                    continue
                board = turn.after(move)
                total = line.draws + draws
                yield Line(self._burden(board) + _DRAW_COST * total, board, total, (*drawn, move))


def _first_unseen(lines: Iterable[Line], seen: set[Hashable], count: int) -> list[Line]:
    chosen: list[Line] = []
    for line in lines:
        if (shape := line.board.shape()) not in seen:
            seen.add(shape)
            chosen.append(line)
            if len(chosen) == count:
                break
    return chosen
