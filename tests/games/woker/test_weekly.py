import pytest

from games.common import Refusal
from games.woker import STANDARD_DECK, parse_deck, score
from games.woker.deck import lacking
from games.woker.weekly import challenge_hands, challenge_order, check_words, pick_words, practice_hand
from games.words.language import language

FOUR = ["planet", "ox", "pizza", "relations"]

FAVOURITES, UNSUITABLE = set(language().woker.favourites.split()), set(language().woker.unsuitable.split())


def test_a_year_of_words(lexicon):
    used = []
    for week in range(53):
        used += pick_words(week, lexicon, used)
    assert len(set(used)) == 5 * 53
    assert set(used) < FAVOURITES - UNSUITABLE
    for word in used:
        assert 4 <= len(word) <= 7
        assert lexicon.level(word) <= 35
        assert lexicon.define(word)
        assert not lexicon.is_offensive(word)
        assert not lacking(STANDARD_DECK.cards, word)
    assert pick_words(0, lexicon) == tuple(used[:5])
    assert not set(pick_words(0, lexicon, used)) & set(used)


def test_other_words_follow_when_the_favourites_run_out(lexicon):
    words = pick_words(0, lexicon, FAVOURITES)
    assert len(words) == 5
    assert not set(words) & (FAVOURITES | UNSUITABLE)


def test_a_deck_that_spells_too_little(lexicon):
    deck = parse_deck(["X 20 1", "O 20 1"])
    with pytest.raises(Refusal, match="cannot spell five"):
        pick_words(0, lexicon, deck=deck)
    with pytest.raises(Refusal, match="cannot spell PLANET"):
        check_words([*FOUR, "team"], lexicon, deck)


@pytest.mark.parametrize(
    ("more", "reason"),
    [
        ([], "five different"),
        (["ox"], "five different"),
        (["team", "work"], "five different"),
        (["london"], "Word 5 is a name"),
        (["qqq"], "Word 5 is not in the dictionary"),
        (["a"], "Word 5 is too short"),
        (["shit"], "^Word 5 could offend"),
        (["woker"], "double already"),
        (["strawberry"], "too long"),
    ],
)
def test_a_moderators_words_are_checked(lexicon, more, reason):
    with pytest.raises(Refusal, match=reason):
        check_words(FOUR + more, lexicon)


def test_each_challenge_hand_spells_a_word_of_its_own(lexicon):
    words = check_words([*FOUR, "jockey"], lexicon)
    places = set()
    for secret in range(30):
        hands = challenge_hands(secret, words)
        assert hands == challenge_hands(secret, words) != challenge_hands(secret + 1, words)
        assert all(len(hand) == 9 and not lacking(STANDARD_DECK.cards, hand) for hand in hands)
        assert all(any(score(hand, [word], lexicon).words for hand in hands) for word in words)
        assert all(score(hand, words, lexicon).words for hand in hands)
        places.add([sorted(hand) for hand in hands].index(sorted("relations")))
    assert places == set(range(5))


def test_each_player_has_an_order_of_their_own():
    orders = {challenge_order(1, f"player {number}") for number in range(20)}
    assert len(orders) > 10
    assert all(sorted(order) == [0, 1, 2, 3, 4] for order in orders)
    assert challenge_order(1, "ann") == challenge_order(1, "ann")


def test_a_practice_hand():
    assert len(practice_hand(1)) == 9
    assert practice_hand(1) == practice_hand(1) != practice_hand(2)
