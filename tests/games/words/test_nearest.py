"""Corrections of misspellings."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.words.load import ENGLISH, load_lexicon
from games.words.nearest import shelve
from games.words.slips import least_cost, misspelling_cost, slip_cost
from games.words.tables import Tables

LEXICON = load_lexicon()


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("recieve", "receive"),
        ("definately", "definitely"),
        ("acommodate", "accommodate"),
        ("teh", "the"),
        ("owrld", "world"),
        ("wrod", "word"),
        ("fotograf", "photograph"),
        ("nesessary", "necessary"),
        ("statment", "statement"),
        ("persued", "pursued"),
        ("choise", "choice"),
        ("street", "street"),
    ],
)
def test_the_intended_word_is_found(typed, meant):
    assert LEXICON.nearest(typed) == meant


@pytest.mark.parametrize("typed", ["qzxjvk", "asdfghjkl", "", "x", "12", "кот", "a" * 500])
def test_gibberish_has_no_nearest_word(typed):
    assert LEXICON.nearest(typed) is None
    assert LEXICON.nearest(typed, ["street", "ox"]) is None


@pytest.mark.parametrize("typed", ["don't", "can\N{RIGHT SINGLE QUOTATION MARK}t", "we'll"])
def test_a_contraction_is_no_misspelling(typed):
    assert LEXICON.nearest(typed) is None
    assert LEXICON.nearest(typed, ["donut", "cant", "well"]) is None


def test_among_limits_the_choice():
    assert LEXICON.nearest("stret", ["sport", "strut"]) == "strut"
    assert LEXICON.nearest("stret", ["sport", "strut", "street"]) == "street"
    assert LEXICON.nearest("stret", ["banana"]) is None
    assert LEXICON.nearest("stret", []) is None


def test_a_rude_word_is_never_offered():
    assert LEXICON.nearest("shitt") != "shit"
    assert LEXICON.nearest("shit") != "shit"
    assert LEXICON.nearest("shitt", ["shit"]) is None


def test_house_words_are_offered_and_blocked_words_are_not():
    house = LEXICON.with_house_words(["zorblewick"], ["receive"])
    assert house.nearest("zorblewik") == "zorblewick"
    assert house.nearest("recieve") != "receive"
    assert house.nearest("recieve", ["receive"]) is None


def test_likely_slips_cost_less():
    assert slip_cost("letter", "letter") == 0
    doubling, swap, vowel, stray = (
        slip_cost(typed, "letter") for typed in ("leter", "lettre", "lettur", "letmer")
    )
    assert 0 < doubling < swap < vowel < stray


@settings(deadline=None)
@given(st.text(max_size=12) | st.text("aeinrst'", max_size=12))
def test_an_offer_is_always_a_word_fit_to_say(typed):
    offer = LEXICON.nearest(typed)
    assert offer is None or (offer in LEXICON and not LEXICON.is_offensive(offer))


def test_the_shipped_shelves_agree_with_the_installed_sound_rules():
    tables = Tables(ENGLISH)
    for label, words in shelve(LEXICON.familiar(10), LEXICON.level).items():
        assert set(words) <= set(tables.shelf(label))


@given(st.text("aeghnprst", min_size=1, max_size=8), st.text("aeghnprst", min_size=1, max_size=8))
def test_the_quick_floor_is_never_above_the_cost(typed, meant):
    assert least_cost(typed, meant) <= misspelling_cost(typed, meant)
