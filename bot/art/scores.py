"""The score sheet and the podium."""

from functools import cache
from itertools import zip_longest

from PIL.Image import Image

from bot.art.lettering import fitted, fitted_apart, legible, width, write
from bot.art.paint import MARGIN, WIDTH, Ink, Sprite, box, felt, index, inked, polygon
from bot.chat.picture import Podium, Sheet

_SHEET_SIZES = (30, 24, 22, 18, 14)
_MANY_ROWS = 11  # More are set smaller and closer.
_SHORTEST_NAME = 6  # In ems. Type shrinks before names are cut to less.

_METALS = {1: (Ink.GOLD, 170), 2: (Ink.SILVER, 125), 3: (Ink.BRONZE, 90)}  # And the height of the step.
_NAME_SIZES = (34, 28, 24)
_STEP_WIDTH = 192
_FLOOR = 340


def draw_sheet(sheet: Sheet) -> Image:
    columns = [[legible(cell) for cell in column] for column in zip_longest(*sheet.rows, fillvalue="")]
    worded = [any(char.isalpha() for cell in column[1:] for char in cell) for column in columns]
    names = worded.index(True) if any(worded) else 0  # This column takes the room that is left.
    for size in _SHEET_SIZES[len(sheet.rows) > _MANY_ROWS :]:
        gap = size if len(columns) < 7 else size * 2 // 3
        widths = [max(width(cell, size) for cell in column) for column in columns]
        needed = min(widths[names], size * _SHORTEST_NAME)
        widths[names] += WIDTH - 3 * MARGIN - sum(widths) - gap * (len(columns) - 1)
        if widths[names] >= needed:
            break
    else:
        raise ValueError("the sheet has too many columns")
    columns[names] = fitted_apart(columns[names], size, widths[names])
    pitch = size * (6 if len(sheet.rows) > _MANY_ROWS else 7) // 4
    table = felt(len(sheet.rows) * pitch + 2 * MARGIN)
    for number, row in enumerate(zip(*columns, strict=True)):
        top, left = MARGIN + number * pitch, MARGIN * 3 // 2
        ground = Ink.STRIPE if number % 2 else Ink.FELT
        if number % 2:
            table.paste(index(ground), (MARGIN - 4, top, WIDTH - MARGIN + 4, top + pitch))
        for place, (cell, room) in enumerate(zip(row, widths, strict=True)):
            ink = Ink.SAGE if number == 0 else Ink.GOLD if place == len(row) - 1 else Ink.PAPER
            text, middle = fitted(cell, size, room), top + pitch // 2
            if worded[place]:
                write(table, text, (left, middle), size, ink, ground)
            else:
                write(table, text, (left + room, middle), size, ink, ground, "right")
            left += room + gap
    return table


def draw_podium(podium: Podium) -> Image:
    table = felt(_FLOOR + MARGIN)
    places = list(podium.places[:3])
    places[:2] = reversed(places[:2])  # The winner stands between second and third.
    pitch = _STEP_WIDTH + 12
    names = fitted_apart([name for _, name, _ in places], _NAME_SIZES[-1], _STEP_WIDTH)
    for number, ((rank, _, result), name) in enumerate(zip(places, names, strict=True)):
        centre = WIDTH // 2 + (2 * number + 1 - len(places)) * pitch // 2
        metal, tall = _METALS[min(rank, 3)]
        top = _FLOOR - tall
        box((_STEP_WIDTH, tall), 14, metal, Ink.FELT).paste(table, (centre - _STEP_WIDTH // 2, top))
        write(table, str(rank), (centre, top + tall // 2), 40 + tall // 4, Ink.BLACK, metal, "centre")
        for text, sizes, above, ink in (
            (name, _NAME_SIZES, 62, Ink.PAPER),
            (result, (24, 20), 24, Ink.SAGE),
        ):
            size = next((size for size in sizes if width(legible(text), size) <= _STEP_WIDTH), sizes[-1])
            write(
                table, fitted(text, size, _STEP_WIDTH), (centre, top - above), size, ink, Ink.FELT, "centre"
            )
        if rank == 1:
            _crown().paste(table, (centre - _crown().pixels.width // 2, top - 142))
    return table


@cache
def _crown() -> Sprite:
    corners = [(0.12, 1), (0, 0.2), (0.3, 0.52), (0.5, 0), (0.7, 0.52), (1, 0.2), (0.88, 1)]
    return inked(polygon((72, 50), corners), Ink.GOLD, Ink.FELT)
