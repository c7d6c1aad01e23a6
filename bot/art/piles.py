"""Lays cards out on the table."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate

from PIL.Image import Image

from bot.art.faces import face, face_on_felt, height, showing
from bot.art.lettering import fitted, legible, width, write
from bot.art.paint import MARGIN, WIDTH, Ink, cloth, felt
from bot.chat.picture import Card, Cards, Pile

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
    columns = [_column(pile, wide) for pile in picture.columns]
    tops = list(accumulate((_line_height(line, wide) for line in lines), initial=MARGIN))
    bottom = tops[-1] + max((column.height for column in columns), default=0) - _UNDER_ROW
    table = felt(max(bottom, MARGIN) + MARGIN)
    widest = max((_line_width(line, wide) for line in lines), default=0)
    for line, top in zip(lines, tops, strict=False):
        # A few lines are centred, as on a table. Many are a list, which is read down its left edge.
        span = widest if len(lines) > 2 or picture.columns else _line_width(line, wide)
        _draw_line(table, line, (WIDTH - span) // 2, top, wide)
    for number, column in enumerate(columns):
        table.paste(column, ((WIDTH + _GAP + (2 * number - len(columns)) * (wide + _GAP)) // 2, tops[-1]))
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


@lru_cache(maxsize=1024)
def _spaces(cards: tuple[Card, ...]) -> list[int]:
    """The places of the gaps that lie between two cards. Such a gap is only a space, as between words."""
    gaps = [True, *(card.colour == "gap" for card in cards), True]
    return [at for at in range(len(cards)) if gaps[at + 1] and not (gaps[at] or gaps[at + 2])]


def _span(cards: tuple[Card, ...], wide: int) -> int:
    spaces = len(_spaces(cards))
    return spaces * _SPACE + (len(cards) - spaces) * (wide + _gap(wide)) - _gap(wide)


def _gap(wide: int) -> int:
    return _BETWEEN if wide == _CARD_WIDTHS[0] else _GAP


@lru_cache(maxsize=1024)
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
    under_label = _label_height(line)
    for pile in line:
        table.paste(_row(pile, wide, under_label), (left - _GAP, top))
        left += _pile_width(pile, wide) + _BETWEEN


# A move changes only a pile or two of a board, so piles are kept as they were drawn.
@lru_cache(maxsize=64)
def _row(pile: Pile, wide: int, under_label: int) -> Image:
    """With a gap at each end, into which a letter of the label may reach."""
    row = cloth((_pile_width(pile, wide) + 2 * _GAP, under_label + height(wide) + _UNDER_ROW))
    label = fitted(pile.label, _LABEL_SIZE, _ROOM)
    write(row, label, (_GAP, _LABEL_SIZE // 2), _LABEL_SIZE, Ink.SAGE, Ink.FELT)
    left, spaces = _GAP, _spaces(pile.cards)
    for at, card in enumerate(pile.cards):
        if at in spaces:
            left += _SPACE
        else:
            face_on_felt(card, wide).paste(row, (left, under_label))
            left += wide + _gap(wide)
    return row


@lru_cache(maxsize=128)
def _column(pile: Pile, wide: int) -> Image:
    *covered, end = _or_gap(pile)
    *tops, last = accumulate((showing(card, wide) for card in covered), initial=_LABEL_HEIGHT)
    column = cloth((wide, last + height(wide) + _UNDER_ROW))
    label = fitted(pile.label, _LABEL_SIZE, wide)
    write(column, label, (wide // 2, _LABEL_SIZE // 2), _LABEL_SIZE, Ink.SAGE, Ink.FELT, "centre")
    for card, top in zip(covered, tops, strict=True):
        face(card, wide, covered=True).paste(column, (0, top))
    face(end, wide).paste(column, (0, last))
    return column
