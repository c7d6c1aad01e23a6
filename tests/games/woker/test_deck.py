import pytest

from games.common import Refusal
from games.woker import STANDARD_DECK, Options, Variant, parse_cards, parse_deck, score


def test_the_standard_deck():
    cards, points = STANDARD_DECK.cards, STANDARD_DECK.points
    assert (len(cards), cards.count("?"), points["?"]) == (120, 4, 4)
    assert sum(points[card] for card in "woker") == 11
    assert sum(points[card] for card in cards) == 200
    assert {Options(variant).most_seats for variant in Variant} == {8}


def test_an_operators_deck_sets_the_points_and_the_seats(lexicon):
    options = Options(deck=parse_deck(["C 10 7", " a  10 2 ", "T 10 1", "? 2 0"]))
    assert score("cat?", ["cat"], lexicon, options).score == 10
    assert options.most_seats == 2


@pytest.mark.parametrize(
    ("entries", "reason"),
    [
        (["E 40"], "not a WOKER card"),
        (["QU 40 1"], "not a WOKER card"),
        (["É 40 1"], "not a WOKER card"),
        (["E 40 -1"], "not a WOKER card"),
        (["E 4000 1"], "up to 99"),
        (["E 40 1", "Q 0 6"], "has no cards"),
        (["E 40 1", "e 2 1"], "lists E more than once"),
        (["E 27 1"], "at least 28 cards, and this has 27"),
        ([], "at least 28 cards"),
    ],
)
def test_a_bad_deck_is_refused(entries, reason):
    with pytest.raises(Refusal, match=reason):
        parse_deck(entries)


def test_cards_as_people_type_them():
    assert {parse_cards(text, STANDARD_DECK) for text in ("CAT?", "c a t ?", "C, A,\u00a0T, ?")} == {"cat?"}
    with pytest.raises(Refusal, match="no '7'"):
        parse_cards("cat7", STANDARD_DECK)
