"""Lays cards out on the table."""

from collections.abc import Sequence
from itertools import accumulate

from PIL.Image import Image

from bot.art.faces import face, height, showing
from bot.art.lettering import fitted, legible, width, write
from bot.art.paint import MARGIN, WIDTH, Ink, felt
from bot.picture import Card, Cards, Pile

_ROOM = WIDTH - 2 * MARGIN
_CARD_WIDTHS = (200, 136, 112, 92, 78, 68, 60, 52)  # Few sizes, so that sprites are shared.
_TALLEST = 640  # Cards shrink, as far as they can, to keep the rows within this.
_LONGEST_ROW = 10
_SHORT = 4
_GAP = 6
_SPACE = 18
_BETWEEN = 18
_LABEL_SIZE = 24
_LABEL_HEIGHT = 34
_UNDER_ROW = 14


def draw_cards(picture: Cards) -> Image:
    rows = [part for pile in picture.rows for part in _wrapped(pile)]
    wide = _card_width(rows, len(picture.columns))
    lines = _lines(rows, wide)
    tops = list(accumulate((_line_height(line, wide) for line in lines), initial=MARGIN))
    bottom = tops[-1] + _columns_height(picture.columns, wide) - _UNDER_ROW
    table = felt((WIDTH, max(bottom, MARGIN) + MARGIN))
    widest = max((_line_width(line, wide) for line in lines), default=0)
    for line, top in zip(lines, tops, strict=False):
        # A few lines are centred, as on a table. Many are a list, which is read down its left edge.
        span = widest if len(lines) > 2 or picture.columns else _line_width(line, wide)
        _draw_line(table, line, (WIDTH - span) // 2, top, wide)
    for number, pile in enumerate(picture.columns):
        left = (WIDTH + _GAP + (2 * number - len(picture.columns)) * (wide + _GAP)) // 2
        _draw_column(table, pile, left, tops[-1], wide)
    return table


def _wrapped(pile: Pile) -> list[Pile]:
    cards = _or_gap(pile)
    each = len(cards) if _span(cards, _CARD_WIDTHS[-1]) <= _ROOM else _LONGEST_ROW
    return [Pile("" if at else pile.label, cards[at : at + each]) for at in range(0, len(cards), each)]


def _or_gap(pile: Pile) -> tuple[Card, ...]:
    return pile.cards or (Card("", "gap"),)


def _card_width(rows: Sequence[Pile], columns: int) -> int:
    runs = [(Card(""),) * columns, *(pile.cards for pile in rows)]
    for wide in _CARD_WIDTHS[:-1]:
        narrow_enough = all(_span(run, wide) <= _ROOM for run in runs)
        if narrow_enough and sum(_line_height(line, wide) for line in _lines(rows, wide)) <= _TALLEST:
            return wide
    return _CARD_WIDTHS[-1]


def _steps(cards: Sequence[Card], wide: int) -> list[int]:
    """The room that each card takes. A gap between two cards is only a space, as between words."""
    gaps = [True, *(card.colour == "gap" for card in cards), True]
    return [
        _SPACE if gaps[at : at + 3] == [False, True, False] else wide + _gap(wide) for at in range(len(cards))
    ]


def _span(cards: Sequence[Card], wide: int) -> int:
    return sum(_steps(cards, wide)) - _gap(wide)


def _gap(wide: int) -> int:
    return _BETWEEN if wide == _CARD_WIDTHS[0] else _GAP


def _pile_width(pile: Pile, wide: int) -> int:
    return min(_ROOM, max(_span(pile.cards, wide), width(legible(pile.label), _LABEL_SIZE)))


def _line_width(line: Sequence[Pile], wide: int) -> int:
    return sum(_pile_width(pile, wide) + _BETWEEN for pile in line) - _BETWEEN


def _line_height(line: Sequence[Pile], wide: int) -> int:
    return _label_height(line) + height(wide) + _UNDER_ROW


def _label_height(piles: Sequence[Pile]) -> int:
    return _LABEL_HEIGHT if any(pile.label for pile in piles) else 0


def _lines(rows: Sequence[Pile], wide: int) -> list[list[Pile]]:
    """Piles share a line where they fit, if they are as long as each other or are both short."""
    lines: list[list[Pile]] = []
    for pile in rows:
        line = [*lines[-1], pile] if lines else []
        lengths = {len(other.cards) for other in line}
        if line and (len(lengths) == 1 or max(lengths) <= _SHORT) and _line_width(line, wide) <= _ROOM:
            lines[-1] = line
        else:
            lines.append([pile])
    return lines


def _draw_line(table: Image, line: Sequence[Pile], left: int, top: int, wide: int) -> None:
    for pile in line:
        label = fitted(pile.label, _LABEL_SIZE, _ROOM)
        write(table, label, (left, top + _LABEL_SIZE // 2), _LABEL_SIZE, Ink.SAGE, Ink.FELT)
        x = left
        for card, step in zip(pile.cards, _steps(pile.cards, wide), strict=True):
            if step != _SPACE:
                face(card, wide).paste(table, (x, top + _label_height(line)))
            x += step
        left += _pile_width(pile, wide) + _BETWEEN


def _columns_height(columns: Sequence[Pile], wide: int) -> int:
    if not columns:
        return 0
    fanned = max(sum(showing(card, wide) for card in pile.cards[:-1]) for pile in columns)
    return _LABEL_HEIGHT + fanned + height(wide) + _UNDER_ROW


def _draw_column(table: Image, pile: Pile, left: int, top: int, wide: int) -> None:
    at = (left + wide // 2, top + _LABEL_SIZE // 2)
    write(table, fitted(pile.label, _LABEL_SIZE, wide), at, _LABEL_SIZE, Ink.SAGE, Ink.FELT, "centre")
    top += _LABEL_HEIGHT
    *covered, end = _or_gap(pile)
    for card in covered:
        face(card, wide, covered=True).paste(table, (left, top))
        top += showing(card, wide)
    face(end, wide).paste(table, (left, top))
