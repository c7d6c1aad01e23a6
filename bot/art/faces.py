"""One card, as a sprite of any width."""

from functools import lru_cache

from PIL import Image, ImageDraw

from bot.art.lettering import fitted, legible, width, write
from bot.art.paint import OVERSAMPLING, Ink, Point, Sprite, box, cloth, inked, rounded
from bot.chat.picture import Card, Colour

_INDEXED = 100  # A card this wide has room for its letter in the corner too.

# Ground and ink. Common letters are printed on paper, and the others on a panel, which shows without colour.
_PRINT: dict[Colour, tuple[Ink, Ink]] = {
    "plain": (Ink.PAPER, Ink.BLACK),
    "green": (Ink.PAPER, Ink.GREEN),
    "blue": (Ink.BLUE, Ink.PAPER),
    "red": (Ink.RED, Ink.PAPER),
    "orange": (Ink.ORANGE, Ink.BLACK),
    "wild": (Ink.PURPLE, Ink.PAPER),
    "back": (Ink.WINE, Ink.ROSE),
}


def height(wide: int) -> int:
    return round(wide * 1.4)


def showing(card: Card, wide: int) -> int:
    """How much of a card shows from under the next in a column."""
    return round(wide * (0.17 if card.colour in ("back", "gap") else 0.58))


@lru_cache(maxsize=512)
def face(card: Card, wide: int, *, covered: bool = False) -> Sprite:
    """A covered card is lettered along its top edge."""
    if card.colour in ("back", "gap"):
        return _blank(card.colour, wide)
    pixels = _blank(card.colour, wide).pixels.copy()
    ground, ink = _PRINT[card.colour]
    tall, inset = height(wide), round(wide * 0.14)

    def put(text: str, at: Point, share: float, room: float, align: str = "centre") -> None:
        size, text = round(wide * share), legible(text)
        while size > wide // 8 and width(text, size) > wide * room:
            size -= 2
        text = fitted(text, size, round(wide * room))
        shift = {"left": 1, "centre": 0, "right": -1}[align] * width(text, size) // 2
        write(pixels, text, (at[0] + shift, at[1]), size, ink, ground, "centre")

    if covered:
        middle = round(wide * 0.335)
        put(card.face, (wide // 2 - (inset if card.corner else 0), middle), 0.46, 0.5)
        put(card.corner, (wide - inset + 2, middle), 0.24, 0.26, "right")
    elif wide < _INDEXED:
        put(card.face, (wide // 2, round(tall * (0.41 if card.corner else 0.5))), 0.68, 0.74)
        put(card.corner, (wide - inset, round(tall * 0.79)), 0.33, 0.7, "right")
    else:
        lines = _stacked(card.face)
        share = min(0.68, 1.0 / len(lines) - 0.04)
        for number, line in enumerate(lines):
            y = tall // 2 + round((number - (len(lines) - 1) / 2) * wide * share)
            put(line, (wide // 2, y), share, 0.74)
        if "/" not in card.face:
            put(card.face, (inset, round(wide * 0.21)), 0.17, 0.3, "left")
            text, share = (card.corner, 0.26) if card.corner else (card.face, 0.17)
            put(text, (wide - inset, tall - round(wide * (0.125 + share / 2))), share, 0.7, "right")
    return Sprite(pixels)


@lru_cache(maxsize=256)
def face_on_felt(card: Card, wide: int) -> Sprite:
    """For a card that lies on no other."""
    sprite = face(card, wide)
    pixels = cloth(sprite.pixels.size)
    sprite.paste(pixels, (0, 0))
    return Sprite(pixels, opaque=True)


def _stacked(text: str) -> list[str]:
    """A choice of up to three letters stands on one line, and a longer one on several."""
    letters = text.split("/")
    across = 3 if len(letters) <= 9 else 5
    return ["/".join(letters[start : start + across]) for start in range(0, len(letters), across)]


@lru_cache(maxsize=64)
def _blank(colour: Colour, wide: int) -> Sprite:
    tall, radius = height(wide), round(wide * 0.11)
    if colour == "gap":
        return inked(rounded((wide, tall), radius, line=2), Ink.SAGE, Ink.FELT)
    pixels = Image.new("P", (wide, tall + max(2, wide // 30)))
    box(pixels.size, radius + 1, Ink.SHADE, Ink.FELT).paste(pixels, (0, 0))
    box((wide - 2, tall - 2), radius, Ink.PAPER, Ink.SHADE).paste(pixels, (1, 1))
    ground, ink = _PRINT[colour]
    border = max(4, round(wide * 0.055))
    panel = (wide - 2 * border, tall - 2 * border)
    if ground is not Ink.PAPER:
        box(panel, max(2, radius - border // 2 - 1), ground, Ink.PAPER).paste(pixels, (border, border))
    if colour == "back":
        inked(_lattice((panel[0] - 8, panel[1] - 8)), ink, ground).paste(pixels, (border + 4, border + 4))
    return Sprite(pixels)


def _lattice(size: Point) -> Image.Image:
    wide, tall = size[0] * OVERSAMPLING, size[1] * OVERSAMPLING
    large = Image.new("L", (wide, tall))
    pen, line = ImageDraw.Draw(large), OVERSAMPLING * 3 // 2
    for step in range(-4, 4):
        x = step * wide // 4
        pen.line((x, 0, x + wide, tall), 255, line)
        pen.line((x, tall, x + wide, 0), 255, line)
    pen.rectangle((0, 0, wide - 1, tall - 1), outline=255, width=line)
    return large.reduce(OVERSAMPLING)
