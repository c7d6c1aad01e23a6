"""The solver's guess at how far a standard board is from a win, tuned by solving shuffles."""

from collections.abc import Mapping
from math import inf

from games.wrummy.board import Board
from games.wrummy.piles import WASTE


def _table(values: Mapping[str, int]) -> bytes:
    """Gives each card of a group the group's value."""
    by_code = {ord(card): value for group, value in values.items() for card in group}
    return bytes(by_code.get(code, 0) for code in range(256))


def _total(cards: str, table: bytes) -> int:
    return sum(cards.encode().translate(table))


# How hard a card is to get rid of. J and Q are worth several wilds, since few words have them after
# the first letter, and a foundation already holds that one.
_HARDNESS = _table(
    {"aeio": 2, "nstu": 4, "dr": 6, "lmy": 7, "hp": 8, "bfgw": 11, "ckx": 19, "vz": 48, "jq": 120}
)
# How badly a card starts the next word on a foundation.
_POOR_START = _table({"aeimo": 1, "bcdfhlnprstuw": 2, "gky": 3, "jvxz": 4, "q": 5})


def burden(board: Board) -> float:
    """Lower is nearer to a win."""
    piles = board.piles
    undrawn, columns = piles[WASTE] + board.stock, "".join(piles[:WASTE])
    if not undrawn:
        return -inf
    tops = "".join([cards[-1] for cards in piles[WASTE + 1 :]])
    common = _total(undrawn, _HARDNESS) + 0.3 * _total(tops, _POOR_START)
    return common + 0.1 * _total(columns, _HARDNESS) + 0.5 * sum(board.down)
