import html

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from adapters.slack import render
from adapters.slack.platform import SlackPlatform
from bot.chat import paging
from bot.chat.screen import Button, Form, Grid, Screen, Time, bold, code, note, notice, struck
from tests.rigs import slack_blocks

HOSTILE = [
    "<!channel>",
    "<@U1>",
    "@here",
    "*a*",
    "_a_",
    "~a~",
    "`a`",
    "a&amp;b",
    ":tada:",
    "https://a.example",
]


@pytest.mark.parametrize("text", HOSTILE)
def test_a_persons_text_stays_text_everywhere(text):
    line = (text, " ", bold(text), " ", struck(text), " ", code(text))
    message = render.message(Screen(text, [line, note(*line), Grid((text,))], [[Button(text, "|||x")]]), 0)
    assert slack_blocks.message_flaws(message) == []
    assert slack_blocks.text(message["blocks"]).split() == [text] * 10


def test_small_print_keeps_its_emphasis():
    small = note("Type ", code("!done"), ", not ", struck("R&D "), "now")
    _, block = render.blocks(Screen(body=[("Large",), small]), 0)
    assert block["elements"] == [
        {"type": "mrkdwn", "text": "Type `!done`, not ~R&amp;D~ now", "verbatim": True}
    ]


@pytest.mark.parametrize(
    ("at", "words"),
    [
        (1, "in 1 second (00:00:01)"),
        (60, "in 60 seconds (00:01:00)"),
        (1800, "in 30 minutes (00:30)"),
        (86400, "on Jan 02, 1970 at 00:00"),
        (0, "at 00:00:00"),
    ],
)
def test_a_moment_is_given_in_the_readers_own_time(at, words):
    blocks = render.blocks(Screen(body=[(Time(at),), note(Time(at))]), 0)
    assert slack_blocks.text(blocks) == f"{words}\n{words}"


def test_notifications_and_screen_readers_get_the_whole_text():
    assert render.message(Screen("Title", [("a < b",), note("c")]), 0)["text"] == "Title\na &lt; b\nc"


def test_a_form_keeps_a_long_title_whole():
    view = render.modal(Form("Your cards: P L A N E T S Q V", "Words", "|||x", "word " * 800), "{}", 0)
    assert slack_blocks.view_flaws(view) == []
    assert slack_blocks.text(view["blocks"]).startswith("Your cards: P L A N E T S Q V\nWords: word word")


_texts = st.text("a &<*🟦", min_size=1, max_size=30)
_lines = st.lists(_texts | _texts.map(bold) | st.just(Time(90)), max_size=4).map(tuple)
_items = _lines | _lines.map(lambda line: note(*line)) | st.lists(_texts, max_size=3).map(tuple).map(Grid)


@settings(max_examples=40)
@given(st.lists(_items, min_size=1, max_size=4), st.integers(1, 200))
def test_every_page_that_the_core_lets_through_fits_slack(items, times):
    screen = Screen("T" * 200, items * times, [[Button("b" * 90, "|||x")] * 5] * 4)
    for page in paging.paginate(screen, SlackPlatform.capabilities.max_length, "key")[:2]:
        assert slack_blocks.message_flaws(render.message(page, 0)) == []


@pytest.mark.parametrize(
    ("spoil", "flaw"),
    [
        (lambda blocks: blocks.extend([blocks[0]] * 50), "blocks has a length of 52, and must have 1 to 50"),
        (lambda blocks: blocks.append(blocks[1]), "a block_id is repeated"),
        (lambda blocks: blocks[1]["elements"].append(blocks[1]["elements"][0]), "a action_id is repeated"),
        (lambda blocks: blocks[0]["elements"][0]["elements"][0].update(text=""), "a text is empty"),
    ],
)
def test_the_stand_in_notices_a_breach(spoil, flaw):
    message = render.message(notice("Hello", buttons=[Button("Go", "|||x")]), 0)
    spoil(message["blocks"])
    assert slack_blocks.message_flaws(message) == [flaw]


@pytest.mark.parametrize(("letter", "kept"), [("a", 3997), ("ж", 1998), ("&", 799)])
def test_a_long_notification_keeps_its_start_and_fits(letter, kept):
    message = render.message(notice(letter * 5000), 0)
    assert html.unescape(message["text"]) == f"{letter * kept}…"
    assert slack_blocks.message_flaws(message) == []
