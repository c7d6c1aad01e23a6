"""The cards of a board: as text for a phone, as a picture, and in words."""

from collections.abc import Sequence
from functools import lru_cache

from bot.for_games import Grid, picture
from games.wrummy import COLUMNS, FOUNDATIONS, Card, Column, Pile, View

RARE = "*"
_EMPTY = "_"
_KEY = {RARE: f"{RARE} rare", "?": "? wild", "(": "(2) hidden", _EMPTY: f"{_EMPTY} empty"}  # By the mark.
_TOP_HEADING = "Foundations           Waste"  # As wide as a small phone, which shows 27 characters.
_COLUMNS_HEADING = "Columns: bottom card free"
_CELL = 4
_BACK = picture.Card("", "back")
_GAP = picture.Card("", "gap")


def face(card: Card) -> str:
    return card.letter + RARE * card.rare


def name(pile: Pile) -> str:
    return str(pile).upper()


def grid(view: View) -> Grid:
    """Piles stand on their names, so the free cards of the columns make one line to read."""
    piles = [_cells(column) for column in view.columns]
    height = max(map(len, piles))
    top = _rows(
        [*map(face, view.foundations), "", "", _cells(_waste(view))[-1]],
        [*map(name, FOUNDATIONS), "", "", name(Pile.WASTE)],
    )
    padded = ([""] * (height - len(cells)) + cells for cells in piles)
    columns = _rows(*zip(*padded, strict=True), list(map(name, COLUMNS)))
    shown = "".join(top + columns)
    key = [meaning for mark, meaning in _KEY.items() if mark in shown]
    lines = ["  ".join(key[:3]), "  ".join(key[3:])]
    return Grid((_TOP_HEADING, *top, "", _COLUMNS_HEADING, *columns, *filter(None, lines)), in_picture=True)


def _rows(*rows: Sequence[str]) -> list[str]:
    return ["".join(cell.ljust(_CELL) for cell in row).rstrip() for row in rows]


def drawing(view: View) -> picture.Cards:
    top = [
        *(
            picture.Pile(name(pile), (pictured(card),))
            for pile, card in zip(FOUNDATIONS, view.foundations, strict=True)
        ),
        picture.Pile("Waste", (pictured(view.waste_top) if view.waste_top else _GAP,)),
        picture.Pile(f"Stock {view.stock}", (_BACK if view.stock else _GAP,)),
    ]
    return picture.Cards(_in_words(view), tuple(top), tuple(map(_drawn, COLUMNS, view.columns, strict=True)))


@lru_cache(maxsize=1024)  # A move changes only a column or two.
def _drawn(pile: Pile, column: Column) -> picture.Pile:
    return picture.Pile(name(pile), (*[_BACK] * column.hidden, *map(pictured, column.cards)) or (_GAP,))


def _waste(view: View) -> Column:
    return Column(max(view.waste - 1, 0), (view.waste_top,) if view.waste_top else ())


def _cells(column: Column) -> list[str]:
    return [f"({column.hidden})"] * bool(column.hidden) + list(map(face, column.cards)) or [_EMPTY]


def pictured(card: Card) -> picture.Card:
    return picture.Card(card.letter, card.colour.value, "★" * card.rare)


def _in_words(view: View) -> str:
    piles = map(_described, (*COLUMNS, Pile.WASTE), (*view.columns, _waste(view)), strict=True)
    return ". ".join([f"Foundations: {_spoken(view.foundations)}", *piles, f"Stock: {view.stock}."])


@lru_cache(maxsize=1024)
def _described(pile: Pile, column: Column) -> str:
    under = f" on {column.hidden} hidden" if column.hidden else ""
    return f"{pile.phrase.capitalize()}: {_spoken(column.cards) or 'empty'}{under}"


def _spoken(cards: tuple[Card, ...]) -> str:
    return ", ".join(
        f"rare {c.letter}" if c.rare else c.letter if c.letter.isalpha() else "wild" for c in cards
    )
