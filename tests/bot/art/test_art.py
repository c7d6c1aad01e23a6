import subprocess
import sys
from io import BytesIO
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from benchmarks.harness.pictures import KINDS
from bot.art import png
from bot.art.lettering import fitted, legible, width
from bot.chat.picture import Card, Cards, Pile, Podium, Sheet

FELT = (0x14, 0x48, 0x3E, 255)


def opened(picture):
    return Image.open(BytesIO(png(picture))).convert("RGBA")


def margins(image):
    """Every colour along the four edges, short of the corners."""
    right, bottom = image.size
    edges = (0, 20, 8, bottom - 20), (right - 8, 20, right, bottom - 20)
    edges += (20, 0, right - 20, 8), (20, bottom - 8, right - 20, bottom)
    return {colour for edge in edges for _, colour in image.crop(edge).getcolors()}


@pytest.mark.parametrize("kind", KINDS)
def test_each_kind_is_light_and_stays_on_the_table(kind):
    picture = kind(Random(1))
    image = opened(picture)
    assert len(png(picture)) < 30_000
    assert image.width == 640
    assert margins(image) == {FELT}
    assert image.getpixel((0, 0))[3] == 0


def test_the_flip_is_blue_then_red():
    image = opened(Cards("", (Pile("", (Card("S", "blue"), Card("K/O/P", "red"))),)))
    assert image.getpixel((210, 50)) == (0x1C, 0x62, 0xD1, 255)
    assert image.getpixel((430, 50)) == (0xD0, 0x2B, 0x35, 255)


def test_the_piles_above_a_board_share_one_line():
    labels = "F1", "F2", "F3", "F4", "Waste", "Stock 70"
    rows = tuple(Pile(label, (Card("A"),)) for label in labels)
    columns = (Pile("1", ()),) * 7
    assert opened(Cards("", rows, columns)).size == opened(Cards("", rows[:1], columns)).size


def test_a_covered_card_shows_its_letter_and_its_mark():
    tops = Card("Q", "blue"), Card("Z", "blue"), Card("Z", "blue", "★")
    assert len({png(Cards("", (), (Pile("1", (top, Card("E", "green"))),) * 7)) for top in tops}) == 3


@pytest.mark.parametrize(
    ("name", "drawn"),
    [
        ("Zoe\u0308", "Zoë"),
        ("Дмитрий Nguyễn Ωμέγα", "Дмитрий Nguyễn Ωμέγα"),
        ("さくら", "sakura"),
        ("李明 🎉", "LiMing"),
        ("🤖 Robo", "Robo"),
        ("🦊", "fox"),
        ("𝓐𝓷𝓷", "Ann"),
        ("a\nb\x00\u200d", "a b"),
    ],
)
def test_names_are_drawn_without_boxes(name, drawn):
    assert legible(name) == drawn


def test_a_long_name_is_cut_to_its_room():
    assert fitted("W" * 80, 24, 100) == "WWW…"
    assert width("WWW…", 24) <= 100


@settings(max_examples=25)
@given(st.text(max_size=80) | st.just("W" * 80))
def test_no_text_overflows(text):
    for picture in (
        Podium("", ((1, text, text),) * 3),
        Sheet("", (("Player", "Total"), (text, "12"), ("ann", "3"))),
        Cards("", (Pile(text, (Card("A"),) * 25), Pile(text, ())), (Pile(text, ()),) * 7),
    ):
        assert margins(opened(picture)) == {FELT}


def test_a_failure_is_logged_and_gives_nothing(caplog):
    assert png(Sheet("", (("100",) * 60,) * 2)) is None
    assert "Could not draw a picture of the kind Sheet" in caplog.text


def test_pillow_waits_for_the_first_picture():
    check = "import sys, bot.art; print('PIL' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", check], text=True).strip() == "False"
