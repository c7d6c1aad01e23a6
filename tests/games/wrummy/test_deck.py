import pytest

from games.common import Refusal
from games.wrummy import STANDARD_DECK, deal, make_deck, two_letter_words
from tests.games.wrummy.tables import LEXICON


def test_the_standard_deck():
    deck = STANDARD_DECK
    assert (len(deck.green), len(deck.orange), len(deck.blue), deck.wilds) == (69, 28, 7, 4)
    assert len(set(deck.cards)) == 27


def test_the_dictionary_accepts_the_two_letter_list():
    assert len(set(two_letter_words(LEXICON))) == 105


def test_an_operators_deck_is_dealt():
    deck = make_deck({"a": 25, "O": 25, "T": 25}, {"N": 25}, {"H": 8}, wilds=0)
    board = deal(1, deck=deck).board
    assert sorted("".join(board.piles) + board.stock) == sorted(deck.cards)
    assert set(deck.openers) == set("nh?")


def test_a_deck_that_cannot_be_won_is_refused():
    with pytest.raises(Refusal, match="more vowels"):
        deal(1, deck=make_deck({"Q": 108}, {}, {}, wilds=0))


@pytest.mark.parametrize(
    ("green", "blue", "wilds", "reason"),
    [
        ({"E": 100}, {}, 4, "has 104"),
        ({"E": 100}, {"e": 4}, 4, "E twice"),
        ({"QU": 104}, {}, 4, "one letter"),
        ({"É": 104}, {}, 4, "one letter"),
        ({"E": 105}, {"Q": -1}, 4, "1 or more for Q"),
        ({"E": 88}, {}, 20, "0 to 8 wilds"),
    ],
)
def test_a_faulty_deck_is_refused(green, blue, wilds, reason):
    with pytest.raises(Refusal, match=reason):
        make_deck(green, {}, blue, wilds)
