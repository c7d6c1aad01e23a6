"""Where the cards lie, and how they move. Nothing here asks whether a move is legal."""

from collections.abc import Hashable, Iterator, Sequence

from msgspec import Struct

from games.wrummy.actions import Draw, Move, Play
from games.wrummy.deck import DECK_SIZE
from games.wrummy.piles import COLUMNS, FOUNDATIONS, WASTE, Pile

DRAW_SIZE = 3


class Board(Struct, frozen=True):
    piles: tuple[str, ...]  # Indexed by `Pile`, deepest card first.
    down: tuple[int, ...]  # How many cards of each column are face down.
    stock: str  # The next card to be drawn comes first.

    def face(self, pile: Pile) -> str:
        """The pile's cards that are in sight, which a word played on it starts with."""
        cards = self.piles[pile]
        return cards[self.down[pile] :] if pile < WASTE else cards[-1:]

    def spelling(self, target: Pile, sources: Sequence[Pile]) -> str:
        """The target's face, then the cards that the sources would add to it."""
        return self.face(target) + self.lay(target, sources).piles[target][len(self.piles[target]) :]

    def left(self, expert: bool) -> int:
        """How many cards must still be played to win."""
        in_columns = sum(map(len, self.piles[:WASTE])) if expert else 0
        return len(self.stock) + len(self.piles[WASTE]) + in_columns

    def shape(self) -> Hashable:
        """Equal for boards that differ only in the order of their piles or in buried foundation cards."""
        tops = sorted([cards[-1] for cards in self.piles[WASTE + 1 :]])
        columns = sorted(zip(self.piles[:WASTE], self.down, strict=True))
        return *tops, *columns, self.piles[WASTE], self.stock

    def masked(self) -> Board:
        """With each column's face-down cards as a mark of that column, so that they match no other card."""
        columns = (str(pile) * self.down[pile] + self.face(pile) for pile in COLUMNS)
        return Board((*columns, *self.piles[WASTE:]), self.down, self.stock)

    def after(self, move: Move) -> Board:
        if isinstance(move, Play):
            return self.lay(move.target, move.sources)
        if isinstance(move, Draw):
            board = self
            for _ in range(move.times):
                board = board.draw()
            return board
        piles = list(self.piles)
        piles[move.target] += self.face(move.source)
        piles[move.source] = piles[move.source][: self.down[move.source]]
        return self._settled(piles)

    def lay(self, target: Pile, sources: Sequence[Pile]) -> Board:
        piles = list(self.piles)
        for source in sources:
            piles[target] += piles[source][-1]
            piles[source] = piles[source][:-1]
        return self._settled(piles)

    def draw(self) -> Board:
        waste, stock = (self.piles[WASTE], self.stock) if self.stock else ("", self.piles[WASTE])
        piles = (*self.piles[:WASTE], waste + stock[:DRAW_SIZE], *self.piles[WASTE + 1 :])
        return Board(piles, self.down, stock[DRAW_SIZE:])

    def turns(self) -> Iterator[Board]:
        """This board, then each different one that drawing again and again leads to."""
        board, seen = self, set()
        while len(board.stock) not in seen:
            seen.add(len(board.stock))
            yield board
            board = board.draw()

    def wastes(self) -> Iterator[str]:
        """The waste of each of `turns`, without making the boards."""
        cards, size, seen = self.piles[WASTE] + self.stock, len(self.piles[WASTE]), set()
        while size not in seen:
            seen.add(size)
            yield cards[:size]
            size = min(size % max(len(cards), 1) + DRAW_SIZE, len(cards))

    def _settled(self, piles: list[str]) -> Board:
        """These piles, with any face-down card at the end of a column turned up."""
        down = [
            count if count < len(cards) else max(len(cards) - 1, 0)
            for count, cards in zip(self.down, piles, strict=False)
        ]
        return Board(tuple(piles), tuple(down), self.stock)


def cards_to_clear(expert: bool) -> int:
    """How many a new deal has `left`."""
    return DECK_SIZE - len(FOUNDATIONS) - (0 if expert else sum(range(len(COLUMNS) + 1)))


def lay_out(cards: str) -> Board:
    """Deal shuffled cards: the foundations, the columns, then the stock with its opening draw."""
    foundations, rest = cards[: len(FOUNDATIONS)], cards[len(FOUNDATIONS) :]
    columns = []
    for size in range(1, len(COLUMNS) + 1):
        columns.append(rest[:size])
        rest = rest[size:]
    return Board((*columns, "", *foundations), tuple(len(column) - 1 for column in columns), rest).draw()
