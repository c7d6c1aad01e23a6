import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.art.lettering import fitted_apart, legible, width
from bot.chat.labels import bare, columns, label, labels, shortened
from bot.table import sheet


def labelled(*names):
    return list(labels({f"id{n}": name for n, name in enumerate(names)}).values())


def test_names_that_differ_are_left_alone():
    names = ["Ann", "Zoë 🎲", "🎲", "Саша", "李雷", "O'Neil-Smith", "👩\u200d🚀"]
    assert labelled(*names) == names


@pytest.mark.parametrize(
    "twin",
    ["Sam", "sam", "S\u0430m", "𝐒𝐚𝐦", "Sam\u200b", "S a m", "Sam 🎲", "Sam\u3164", "Сам"],
)
def test_names_that_look_alike_on_a_screen_or_in_a_picture_are_tagged(twin):
    first, second, other = labelled("Sam", twin, "Bob")
    assert (first[-4:-2], second[-4:-2], other) == (" #", " #", "Bob")
    assert legible(first).casefold() != legible(second).casefold()


def test_a_tag_is_the_same_on_every_screen():
    assert labels({"a": "Sam", "b": "Sam"})["b"] == labels({"b": "Sam", "c": "Sam", "d": "Di"})["b"]


def test_typing_somebodys_tag_into_ones_name_does_not_copy_their_label():
    assert len(set(labelled("Sam", "Sam", labelled("Sam", "Sam")[0]))) == 3


def test_a_computer_player_keeps_its_name_from_a_person():
    found = labels({"person": "Quill", "computer:Quill": "Quill"})
    assert found["computer:Quill"] == "Quill" != found["person"]


@pytest.mark.parametrize("name", ["", "\u3164", "\u2800\u2800", "\u0301", "\U000e0041", "•••", "••• •••"])
def test_a_name_with_nothing_to_see_is_replaced(name):
    assert label("id", name).startswith("Someone #")


@pytest.mark.parametrize("name", ["שרה", "محمد 7", "\u2069שרה\u2067", "٣٢"])
def test_a_right_to_left_name_is_isolated(name):
    shown = label("id", name)
    assert shown == f"\u2068{bare(shown)}\u2069"
    assert "\u2067" not in shown


def test_the_score_sheet_keeps_the_part_of_each_name_that_differs():
    grid, *_ = sheet.grids([("Alexander", [1]), ("Alexandra", [2])])
    assert grid.rows[0] == " # | Ale…der | Ale…dra"


def test_the_score_sheet_lines_up_under_wide_and_right_to_left_names():
    grid, *_ = sheet.grids([(name, [1]) for name in labelled("李雷李雷李雷", "שרה שרה שרה")])
    assert columns(grid.rows[0]) == columns(grid.rows[1])
    assert grid.rows[0].count("\u2068") == grid.rows[0].count("\u2069") == 1


@pytest.mark.parametrize(
    "names", [("Wolfgang Amadeus Mozart I", "Wolfgang Amadeus Mozart II"), ("Wolfgang Amadeus Mozart",) * 2]
)
def test_names_cut_short_in_a_picture_still_differ(names):
    first, second = fitted_apart(labelled(*names), 24, 192)
    assert first != second
    assert max(width(first, 24), width(second, 24)) <= 192


@given(st.lists(st.text("aAl1 #2ש李\u200b\u0301", max_size=12), max_size=20))
def test_labels_always_differ_however_short_they_are_cut(names):
    full = labelled(*names)
    cut = shortened(full, 7)
    assert len(set(full)) == len(set(cut)) == len(names)
    assert all(0 < columns(text) <= 7 for text in cut)
