from hypothesis import given
from hypothesis import strategies as st

from bot.chat.paging import paginate, weight
from bot.chat.screen import Button, Grid, Note, Screen, Styled, Time, bold, note, struck

GO = Button("Go", "go")


def labels(screen):
    return [[button.label for button in row] for row in screen.buttons]


def text(items):
    spans = (
        s for i in items for s in (i.rows if isinstance(i, Grid) else i.line if isinstance(i, Note) else i)
    )
    return "".join(s.text if isinstance(s, Styled) else "⏰" if isinstance(s, Time) else s for s in spans)


def test_a_short_screen_is_its_own_page():
    screen = Screen("Title", [("Hello",)], [[GO]])
    assert paginate(screen, 2000, "key") == [screen]


def test_pages_are_numbered_and_only_private_ones_turn_in_place():
    pages = paginate(Screen("Title", [("x" * 90,)] * 3, [[GO]]), 200, "key")
    assert [labels(page) for page in pages] == [[["More"], ["Go"]], [["Back", "More"]], [["Back"]]]
    assert [page.buttons[0][-1].action for page in pages[:2]] == [
        "|||parlor page key 2",
        "||=|parlor page key 3",
    ]
    assert pages[1].body[-1] == note("Page 2 of 3")


def test_more_never_makes_a_sixth_row():
    first = paginate(Screen("", [("x" * 90,)] * 3, [[GO, GO]] * 5), 200, "key")[0]
    assert labels(first) == [["More", "Go", "Go", "Go", "Go"], ["Go"] * 5, ["Go"]]


def test_a_long_line_is_cut_between_words_and_keeps_its_lead_and_its_style():
    pages = paginate(Screen("", [("✅ ", bold("Words: "), struck("statement " * 100))]), 400, "key")
    assert pages[0].body[0][:2] == ("✅ ", bold("Words: "))
    assert {word for page in pages for word in text(page.body[:-1]).split()} == {"✅", "Words:", "statement"}
    assert {span.style for span in pages[-1].body[0]} == {"struck"}


texts = st.builds(str.__mul__, st.sampled_from(["a", "word ", "*_", "😀", "é, "]), st.integers(0, 300))
lines = st.lists(texts | texts.map(bold) | st.just(Time(0)), max_size=5).map(tuple)
items = lines | lines.map(Note) | st.lists(texts, max_size=5).map(tuple).map(Grid)


@given(st.lists(items, max_size=6), st.integers(300, 2000))
def test_every_page_fits_and_nothing_is_lost(body, room):
    pages = paginate(Screen("Title", body), room, "key")
    assert max(map(weight, pages)) <= room
    assert "".join(text(page.body[:-1] if len(pages) > 1 else page.body) for page in pages) == text(body)
