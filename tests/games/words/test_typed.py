import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.words.typed import entries, plain


@pytest.mark.parametrize(
    "typed",
    [
        "start street sport",
        "Start STREET Sport",
        "start, street,sport,",
        "start; street;sport",
        "start/street / sport",
        "start\nstreet\r\n\nsport\n",
        "start\tstreet   sport",
        "• start\n•street\n◦ sport",
        "- start\n-street\n* sport",
        "1. start\n2.street\n10. sport",
        "1) start 2)street (3) sport",
        "1-start\n2- street\n3 - sport",
        "a. start\nb) street\nc. sport",
        "Start. Street. Sport.",
        "start.street...sport…",
        "start! street? sport!!",
        '“start” ‘street’ "sport"',
        "'start','street','sport'",
        "start\u00a0street\u202fsport",
        "\ufeffsta\u200brt\u200b str\u00adeet\u200e sport\u2060",
        "**start** __street__ ~~sport~~",
        "||start|| ||street sport||",
        "*start* _street_ `sport`",
        "```\nstart\nstreet\nsport\n```",
        "> start\n> street\n> sport",
        "start &amp; street &amp; sport",
        "&gt; start&nbsp;street &lt;sport&gt;",
        "<http://start.street|start.street> sport",
        "start — street–sport",
        "start--street + sport",
        "start 😀 street👍🏽sport ❤️",
        "start :tada: street :+1::skin-tone-2: <:wow:123> sport",
        "<@123> start <!channel> street <#C1|general> sport https://example.com/a?b=c",
        "\x1b[31mstart\x1b[0m street\x00sport",
        "ｓｔａｒｔ 𝐬𝐭𝐫𝐞𝐞𝐭，spört",
        "start (2), street, sport",
    ],
)
def test_a_list_from_a_phone_reads_as_the_clean_list(typed):
    assert entries(typed) == ("start", "street", "sport")


@pytest.mark.parametrize(
    ("typed", "entry"),
    [
        ("café", "cafe"),
        ("CAFE\u0301", "cafe"),
        ("Œuvre", "oeuvre"),
        ("ﬁnish", "finish"),
        ("İnk", "ink"),
        ("don't", "don't"),
        ("Don’t.", "don't"),
        ("x-ray", "x-ray"),
        ("X\u2011ray", "x-ray"),
        ("mother-in-law", "mother-in-law"),
        ("U.S.A.", "u.s.a"),
        ("st4rt", "st4rt"),
        ("слово", "слово"),
    ],
)
def test_one_entry_is_never_split(typed, entry):
    assert entries(typed) == (entry,)


@pytest.mark.parametrize("typed", ["", " \n", "...", "123 4.", "👍", "\u200b"])
def test_no_attempt_at_a_word(typed):
    assert entries(typed) == ()


def test_repeats_are_kept_and_an_endless_entry_is_cut():
    assert entries("ox ox " + "a" * 1000) == ("ox", "ox", "a" * 44 + "…")


@pytest.mark.parametrize("filler", ["\n", " ", "<", ":", "1", "-", "<http://", "&"])
def test_a_huge_message_of_one_mark(filler):
    assert entries(filler * (40_000 // len(filler)) + " start")[-1] == "start"


@given(st.text())
def test_any_text_gives_short_entries_with_no_spaces(text):
    for entry in entries(text):
        assert entry.split() == [entry]
        assert len(entry) <= 45


def test_plain():
    assert plain("Naïve\u200b ÆON’s") == "naive aeon's"
