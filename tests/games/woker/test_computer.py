from collections import Counter
from random import Random

import pytest
from msgspec.structs import replace

from games.common import Level, PhaseKind
from games.woker import Bet, Move, Options, Seat, TimeUp, Variant, apply, phase, start, view
from games.woker.computer import SKILLS, decide


def seeing(cards, options, lexicon, *actions):
    """The view of the first seat, which holds these cards."""
    state = start([Seat(("ann",)), Seat(("bob",))], options, 0, lexicon)
    for action in actions:
        state = apply(state, action, lexicon)
    seen = view(state, "ann")
    return replace(seen, own=replace(seen.own, cards=cards))


def moves(seen, level, lexicon):
    return Counter(decide(seen, level, lexicon, Random(seed)).move for seed in range(100))


@pytest.mark.parametrize("level", Level)
def test_a_computer_bets_a_great_hand_and_sometimes_a_poor_one(lexicon, level):
    checked = (Options(betting=True), lexicon, Bet("bob", Move.CHECK))
    assert moves(seeing("wokertans", *checked), level, lexicon) == {Move.RAISE: 100}
    poor = moves(seeing("iiiiuuuoo", *checked), level, lexicon)
    assert 0 < poor[Move.RAISE] < 25
    assert poor[Move.RAISE] + poor[Move.CHECK] == 100


@pytest.mark.parametrize("level", Level)
def test_a_computer_calls_an_all_in_only_with_a_hand(lexicon, level):
    shoved = (Options(betting=True), lexicon, Bet("bob", Move.ALL_IN))
    assert set(moves(seeing("wokertans", *shoved), level, lexicon)) == {Move.CALL}
    assert set(moves(seeing("iiiiuuuoo", *shoved), level, lexicon)) == {Move.FOLD}


def test_a_computer_exchanges_the_costliest_cards_that_it_cannot_use(lexicon):
    seen = seeing("wokerqvvv", Options(), lexicon)
    assert decide(seen, Level.EASY, lexicon, Random(0)).cards == "q"
    assert decide(seen, Level.HARD, lexicon, Random(0)).cards == "qvvv"


def test_each_level_keeps_to_its_words_and_outscores_the_one_below(lexicon):
    totals = Counter()
    for level in Level:
        for seed in range(5):
            state = start([Seat(("robo",), level)], Options(Variant.STUD), seed, lexicon)
            while phase(state).kind is not PhaseKind.OVER:
                played = {word.word for word in state.showdown.hands[0].play.words} - {"woker"}
                assert all(lexicon.level(word) <= SKILLS[level].vocabulary for word in played)
                assert not any(map(lexicon.is_offensive, played))
                state = apply(state, TimeUp(), lexicon)
            totals[level] += state.totals[0]
    assert totals[Level.EASY] + 50 < totals[Level.MEDIUM] < totals[Level.HARD] - 50
