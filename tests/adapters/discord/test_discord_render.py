import pytest
from hypothesis import given
from hypothesis import strategies as st

from adapters.discord import render
from bot.chat.paging import weight
from bot.chat.screen import Button, Grid, Picker, Screen, Time, bold, code, note, struck

AWKWARD = st.text("ab1 .:/@#->*_~|`<[]\\é😀", max_size=30)


@pytest.mark.parametrize(
    ("item", "markdown"),
    [
        (("a ", bold("b "), struck("c"), code("d`"), Time(60.5)), "a **b** ~~c~~`dˋ`<t:60:R>"),
        ((bold(""), code(" ")), " "),
        (("@everyone <@1>",), "@\u200beveryone \\<@\u200b1>"),
        (("https://a.example :smile:",), "https:\u200b//a.\u200bexample :\u200bsmile:"),
        (("# a\n> b\n - c\n4. d",), "\\# a\n\\> b\n \\- c\n4\\. d"),
        (("Time: 3.5 - 1",), "Time: 3.5 - 1"),
        (note("small"), "-# small"),
        (Grid(("a ```", "b")), "```\na ˋˋˋ\nb\n```"),
    ],
)
def test_markdown(item, markdown):
    assert render.content(Screen(body=[item])) == markdown


def test_a_gap_follows_small_print():
    screen = Screen("T", [("a",), note("b"), note("c"), ("d",), note("e")])
    assert render.content(screen) == "### T\na\n-# b\n-# c\n\nd\n-# e"


@given(AWKWARD, AWKWARD, AWKWARD)
def test_a_screens_weight_is_at_least_its_length(title, first, second):
    body = [(first, bold(second), code(first)), note(second), Grid((first, second))] * 5
    screen = Screen(title, body)
    assert len(render.content(screen)) <= weight(screen)


async def test_too_many_rows_are_packed_into_five():
    rows = [[], *([Button("x" * 90, f"{number}")] for number in range(7))]
    screen = Screen(buttons=rows, picker=Picker("Pick", "pick", (("a", "A"),)))
    sent = render.components(screen).to_components()
    assert [len(row["components"]) for row in sent] == [1, 5, 2]
    assert len(sent[1]["components"][0]["label"]) == 80
