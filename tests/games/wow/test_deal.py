from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.common import Refusal
from games.wow import game
from games.wow.cards import STANDARD_DECKS, Decks, Flip, read_deck
from games.wow.deal import deal
from games.wow.judge import Judge
from games.wow.state import Options, Player
from tests.games.wow.rounds import LEXICON


def flips(seed, rounds=16, **options):
    return game.start(Options(rounds, **options), [Player("ann")], None, STANDARD_DECKS, seed, LEXICON).flips


def test_the_decks():
    assert "".join(STANDARD_DECKS.first) == "abcdefghilmoprstu"
    assert " ".join(STANDARD_DECKS.last) == "c d e g h l m n r s t y kop awx 3 4"


@pytest.mark.parametrize("advanced", [False, True])
def test_a_game_uses_each_card_once_and_every_round_has_ten_familiar_words(advanced):
    for seed in range(100):
        dealt = flips(seed, advanced=advanced)
        assert sorted(flip.last for flip in dealt) == sorted(STANDARD_DECKS.last)
        assert len({flip.first for flip in dealt}) == 16
        assert min(len(Judge(LEXICON, flip, advanced).familiar()) for flip in dealt) >= 10


def test_a_race_reshuffles():
    dealt = flips(1, 48, race=True)
    for start in (0, 16, 32):
        assert sorted(flip.last for flip in dealt[start : start + 16]) == sorted(STANDARD_DECKS.last)
    assert dealt[:16] != dealt[16:32]
    assert min(len(Judge(LEXICON, flip).familiar()) for flip in dealt) >= 10


def test_the_seed_decides_the_deal_and_any_card_may_come_first():
    assert flips(7) == flips(7) != flips(8)
    openers = [flips(seed, 1)[0] for seed in range(300)]
    assert (len({flip.first for flip in openers}), len({flip.last for flip in openers})) == (17, 16)


@given(st.integers(1, 26), st.integers(1, 26), st.integers(1, 60), st.randoms(use_true_random=True))
def test_decks_of_any_length_repeat_no_card_before_a_reshuffle(blues, reds, rounds, random):
    letters = tuple("abcdefghijklmnopqrstuvwxyz")
    dealt = deal(Decks(letters[:blues], letters[:reds]), rounds, random, lambda _: random.choice([0, 10]))
    assert len(dealt) == rounds
    for start in range(0, rounds, reds):
        pass_of_reds = [flip.last for flip in dealt[start : start + reds]]
        assert len(set(pass_of_reds)) == len(pass_of_reds)
    first_pass = [flip.first for flip in dealt[: min(blues, reds)]]
    assert len(set(first_pass)) == len(first_pass)


def test_the_only_good_pairing_is_found():
    words = {Flip("a", "x"): 10, Flip("a", "y"): 10, Flip("b", "x"): 10, Flip("b", "y"): 9}
    for seed in range(20):
        dealt = deal(Decks(("a", "b"), ("x", "y")), 2, Random(seed), words.get)
        assert set(dealt) == {Flip("a", "y"), Flip("b", "x")}


def test_with_no_good_pairing_the_richest_is_dealt():
    words = {Flip("a", "x"): 1, Flip("b", "x"): 7, Flip("c", "x"): 0}
    assert deal(Decks(("a", "b", "c"), ("x",)), 1, Random(1), words.get) == (Flip("b", "x"),)


def test_an_operators_cards_as_typed():
    assert read_deck(["S", "t", "K/W", " k / o / K ", "3", 4], red=True) == ("s", "t", "kw", "ko", "3", "4")


@pytest.mark.parametrize(
    ("cards", "red"), [([], True), (["3"], False), (["5"], True), (["st"], True), ([""], True), (["é"], True)]
)
def test_a_bad_deck_is_refused(cards, red):
    with pytest.raises(Refusal, match="card"):
        read_deck(cards, red=red)
