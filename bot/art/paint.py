"""One palette for every picture, and sprites painted in it.

A picture of one byte a pixel is quick to paste and to compress. Its edges are still smooth, because the
palette holds the shades between each ink and each ground that the ink is used on.
"""

from collections.abc import Sequence
from enum import StrEnum
from functools import cache, lru_cache

from PIL import Image, ImageDraw

WIDTH = 640  # About twice the points that a phone gives to a picture.
MARGIN = 20
OVERSAMPLING = 4
_SHADES = 4  # More would look no smoother on a phone, and would weigh more.

Point = tuple[int, int]


class Ink(StrEnum):
    FELT = "#14483e"
    SHADE = "#0b302a"
    STRIPE = "#1c594d"
    SAGE = "#a5d3c3"
    PAPER = "#fffcf3"
    BLACK = "#1e2330"
    BLUE = "#1c62d1"
    RED = "#d02b35"
    GREEN = "#14793c"
    ORANGE = "#f59a23"
    PURPLE = "#7b3fc4"
    WINE = "#8c2340"
    ROSE = "#c9647c"
    GOLD = "#f6c945"
    SILVER = "#cdd5de"
    BRONZE = "#dd9a62"


_INKS_ON = {
    Ink.FELT: (Ink.SHADE, Ink.STRIPE, Ink.SAGE, Ink.PAPER, Ink.GOLD, Ink.SILVER, Ink.BRONZE, Ink.ROSE),
    Ink.STRIPE: (Ink.PAPER, Ink.GOLD),
    Ink.SHADE: (Ink.PAPER,),
    Ink.PAPER: (Ink.BLACK, Ink.BLUE, Ink.RED, Ink.GREEN, Ink.ORANGE, Ink.PURPLE, Ink.WINE),
    Ink.BLACK: (Ink.ORANGE, Ink.GOLD, Ink.SILVER, Ink.BRONZE),
    Ink.WINE: (Ink.ROSE,),
}


def _mix(ground: Ink, ink: Ink, shade: int) -> bytes:
    ends = zip(bytes.fromhex(ground.value[1:]), bytes.fromhex(ink.value[1:]), strict=True)
    return bytes(round(start + (end - start) * shade / _SHADES) for start, end in ends)


_COLOURS = [
    bytes(3),  # Transparent.
    *dict.fromkeys(
        _mix(ground, ink, shade)
        for ground, inks in _INKS_ON.items()
        for ink in inks
        for shade in range(_SHADES + 1)
    ),
]
_PALETTE = b"".join(_COLOURS)


class Sprite:
    """Pixels to paste, leaving out those that are transparent."""

    def __init__(self, pixels: Image.Image, *, opaque: bool = False) -> None:
        """An `opaque` sprite has no transparent pixels, and pastes several times as fast."""
        self.pixels = pixels
        mask = () if opaque else (Image.frombytes("1", pixels.size, pixels.tobytes(), "raw", "1;8").im,)
        self._parts = pixels.im, mask, *pixels.size

    def paste(self, onto: Image.Image, at: Point) -> None:
        """`Image.paste` checks its arguments for several times as long as it takes to copy a letter."""
        (pixels, mask, wide, tall), (x, y) = self._parts, at
        onto.im.paste(pixels, (x, y, x + wide, y + tall), *mask)


@cache
def index(ink: Ink) -> int:
    return _COLOURS.index(_mix(ink, ink, 0))


@cache
def _ramp(ink: Ink, ground: Ink) -> bytes:
    """The colour for each amount of cover, where next to none is transparent."""
    shades = [0, *(_COLOURS.index(_mix(ground, ink, shade)) for shade in range(1, _SHADES + 1))]
    return bytes(shades[round(cover * _SHADES / 255)] for cover in range(256))


def inked(cover: Image.Image, ink: Ink, ground: Ink) -> Sprite:
    """A grey stencil as a sprite, whose edges fade into the ground."""
    return Sprite(Image.frombytes("P", cover.size, cover.tobytes().translate(_ramp(ink, ground))))


def rounded(size: Point, radius: float, line: float | None = None) -> Image.Image:
    """The stencil of a rounded box, or of its outline."""
    large = Image.new("L", (size[0] * OVERSAMPLING, size[1] * OVERSAMPLING))
    ImageDraw.Draw(large).rounded_rectangle(
        (0, 0, large.width - 1, large.height - 1),
        round(radius * OVERSAMPLING),
        fill=None if line else 255,
        outline=255,
        width=round((line or 1) * OVERSAMPLING),
    )
    return large.reduce(OVERSAMPLING)


def polygon(size: Point, corners: Sequence[tuple[float, float]]) -> Image.Image:
    """The stencil of a shape whose corners are given as fractions of the size."""
    large = Image.new("L", (size[0] * OVERSAMPLING, size[1] * OVERSAMPLING))
    ImageDraw.Draw(large).polygon([(x * large.width, y * large.height) for x, y in corners], 255)
    return large.reduce(OVERSAMPLING)


@lru_cache(maxsize=64)
def box(size: Point, radius: int, ink: Ink, ground: Ink) -> Sprite:
    return inked(rounded(size, radius), ink, ground)


def felt(height: int) -> Image.Image:
    """The background. It is opaque but for its corners, so a picture reads the same on any theme."""
    table, (top, bottom) = cloth((WIDTH, height)), _rounded_ends()
    table.putpalette(_PALETTE)
    table.paste(top)
    table.paste(bottom, (0, height - bottom.height))
    return table


def cloth(size: Point) -> Image.Image:
    """A piece of the background, with no edge."""
    return Image.new("P", size, index(Ink.FELT))


@cache
def _rounded_ends() -> tuple[Image.Image, Image.Image]:
    table = Image.new("P", (WIDTH, 3 * MARGIN))
    ImageDraw.Draw(table).rounded_rectangle((0, 0, WIDTH - 1, table.height - 1), MARGIN, index(Ink.FELT))
    return table.crop((0, 0, WIDTH, MARGIN)), table.crop((0, 2 * MARGIN, WIDTH, table.height))
