"""Text as sprites, in the one font that ships with the package."""

import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from typing import Literal

from PIL import Image, ImageDraw, ImageFont

from bot.art.paint import Ink, Point, Sprite, inked
from bot.chat.labels import shortened

_FONT = Path(__file__).with_name("font") / "Inter-Bold.ttf"
_LONGEST = 120
_FEWEST_LETTERS = 3
_CAPITAL = 0.727  # The font's capitals, as a share of its size.

Align = Literal["left", "centre", "right"]


def write(
    onto: Image.Image, text: str, at: Point, size: int, ink: Ink, ground: Ink, align: Align = "left"
) -> None:
    """Writes legible text, with the middle of its capitals at the height given."""
    shift = 0 if align == "left" else width(text, size) // (2 if align == "centre" else 1)
    pen, baseline = at[0] - shift, at[1] + round(size * _CAPITAL / 2)
    for char in text:
        sprite, (left, top), advance = _letter(char, size, ink, ground)
        sprite.paste(onto, (pen + left, baseline + top))
        pen += advance


@lru_cache(maxsize=4096)
def width(text: str, size: int) -> int:
    return sum(_glyph(char, size)[2] for char in text)


@lru_cache(maxsize=1024)
def fitted(text: str, size: int, room: int) -> str:
    """The text made legible, and cut short if it is wider than `room` pixels."""
    text = legible(text[:_LONGEST])
    if width(text, size) <= room:
        return text
    room -= width("…", size)
    kept = 0
    while kept < len(text) and (room := room - width(text[kept], size)) >= 0:
        kept += 1
    return text[:kept].rstrip() + "…"


def fitted_apart(names: Sequence[str], size: int, room: int) -> list[str]:
    """As `fitted`, for people's labels, which are cut so that they still differ and keep their tags."""
    whole = [legible(name[:_LONGEST]) for name in names]
    cut = [fitted(name, size, room) for name in whole]
    tags_kept = all(short == name or " #" not in name for short, name in zip(cut, whole, strict=True))
    if tags_kept and len(set(cut)) == len(set(whole)):
        return cut
    for letters in range(max(map(len, cut)), _FEWEST_LETTERS, -1):
        cut = shortened(whole, letters)
        if all(width(name, size) <= room for name in cut):
            break
    return cut


@lru_cache(maxsize=1024)
def legible(text: str) -> str:
    """The text in letters that the font has. Other scripts are romanised, and lone emoji are named."""
    if text.isascii() and text.isprintable():
        return text
    chars = unicodedata.normalize("NFC", " ".join(text.split()))
    kept = (
        char if _in_font(char) else _romanised(char) if unicodedata.category(char)[0] in "LMNP" else ""
        for char in chars
    )
    return " ".join("".join(kept).split()) or " ".join(_romanised(chars).replace(":", " ").split())


def _romanised(text: str) -> str:
    from anyascii import anyascii

    return "".join(filter(str.isprintable, anyascii(text)))


@lru_cache(maxsize=4096)
def _in_font(char: str) -> bool:
    """The font's sign for a missing glyph is blank."""
    return char == " " or _glyph(char, 24)[0].getbbox() is not None


@lru_cache(maxsize=4096)
def _letter(char: str, size: int, ink: Ink, ground: Ink) -> tuple[Sprite, Point, int]:
    """As `_glyph`, in ink."""
    cover, offset, advance = _glyph(char, size)
    return inked(cover, ink, ground), offset, advance


@lru_cache(maxsize=4096)
def _glyph(char: str, size: int) -> tuple[Image.Image, Point, int]:
    """A character's stencil, offset and advance. Pasting these is far quicker than rendering each text."""
    font = _font(size)
    left, top, right, bottom = map(int, font.getbbox(char, anchor="ls"))
    cover = Image.new("L", (right - left, bottom - top))
    ImageDraw.Draw(cover).text((-left, -top), char, 255, font, anchor="ls")
    return cover, (left, top), round(font.getlength(char))


@lru_cache(maxsize=64)
def _font(size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(_FONT, size, layout_engine=ImageFont.Layout.BASIC)
