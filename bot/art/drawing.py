"""From a picture to the bytes of a PNG."""

from functools import lru_cache
from io import BytesIO

from PIL.Image import Image

from bot.art.piles import draw_cards
from bot.art.scores import draw_podium, draw_sheet
from bot.chat.picture import Cards, Picture, Sheet


def draw(picture: Picture) -> Image:
    if isinstance(picture, Cards):
        return draw_cards(picture)
    return draw_sheet(picture) if isinstance(picture, Sheet) else draw_podium(picture)


@lru_cache(maxsize=128)  # One flip goes to the channel and to every player.
def encoded(picture: Picture) -> bytes:
    file = BytesIO()
    draw(picture).save(file, "PNG", compress_level=2, transparency=0)
    return file.getvalue()
