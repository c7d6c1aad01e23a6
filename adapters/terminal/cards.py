"""A picture's cards, in box-drawing characters and colour."""

from itertools import zip_longest

from adapters.for_platforms import Card, Cards, Colour, Pile
from adapters.terminal.escapes import printable
from adapters.terminal.render import DIM, Fragment, Row

_STYLES: dict[Colour, str] = {
    "plain": "fg:#1e2330 bg:#fffcf3",
    "green": "fg:#14793c bg:#fffcf3",
    "blue": "fg:#ffffff bg:#1c62d1",
    "red": "fg:#ffffff bg:#d02b35",
    "orange": "fg:#1e2330 bg:#f59a23",
    "wild": "fg:#ffffff bg:#7b3fc4",
    "back": "fg:#c9647c bg:#8c2340",
    "gap": DIM,
}
_WIDTH = 5
_MOST_TALL_ROWS = 3  # With more, each card takes one line.
_SPACE: Fragment = ("", " ")


def draw(picture: Cards, columns: int) -> list[Row]:
    """For a terminal of this many columns."""
    flat = len(picture.rows) > _MOST_TALL_ROWS and not picture.columns
    lines: list[list[list[Row]]] = []
    for block in (_row(pile, flat=flat) for pile in picture.rows):
        if lines and not flat and sum(_width(other) + 2 for other in lines[-1]) + _width(block) < columns:
            lines[-1].append(block)
        else:
            lines.append([block])
    drawn = [row for line in lines for row in _beside(line, "  ")]
    return drawn + _beside([_column(pile) for pile in picture.columns], " ")


def _row(pile: Pile, *, flat: bool) -> list[Row]:
    cards = pile.cards or (Card("", "gap"),)
    spaced = len(cards) > 1  # Among other cards, a gap is a space between words.
    lines = slice(1, 2) if flat else slice(None)  # A flat card is only its middle line.
    blocks = [[[_SPACE]] if spaced and card.colour == "gap" else _card(card)[lines] for card in cards]
    return ([[(DIM, printable(pile.label))]] if pile.label else []) + _beside(blocks, " ")


def _column(pile: Pile) -> list[Row]:
    """Face-down cards take one line, which counts them."""
    *covered, end = pile.cards or (Card("", "gap"),)
    rows: list[Row] = [[(DIM, printable(pile.label).center(_WIDTH))]]
    if hidden := sum(card.colour == "back" for card in covered):
        rows.append([(_STYLES["back"], f"╭{hidden:░^3}╮")])
    rows += [
        [(f"bold {_STYLES[card.colour]}", f"╭ {card.face}{card.corner or ' '}╮")]
        for card in covered
        if card.colour != "back"
    ]
    return rows + _card(end)


def _card(card: Card) -> list[Row]:
    style, inner = _STYLES[card.colour], max(_WIDTH - 2, len(card.face) + 2, len(card.corner))
    face = "░" * inner if card.colour == "back" else card.face.center(inner)
    return [
        [(style, f"╭{'─' * inner}╮")],
        [(style, "│"), (f"bold {style}", face), (style, "│")],
        [(style, f"╰{card.corner:─>{inner}}╯")],
    ]


def _length(row: Row) -> int:
    return sum(len(text) for _, text in row)


def _width(block: list[Row]) -> int:
    return max(map(_length, block))


def _beside(blocks: list[list[Row]], between: str) -> list[Row]:
    widths = [_width(block) for block in blocks]
    nothing: Row = []
    return [
        [
            fragment
            for row, width in zip(rows, widths, strict=True)
            for fragment in (*row, ("", " " * (width - _length(row)) + between))
        ][:-1]
        for rows in zip_longest(*blocks, fillvalue=nothing)
    ]
