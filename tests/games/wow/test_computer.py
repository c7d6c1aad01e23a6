from random import Random
from statistics import mean

import pytest

from games.common import Level
from games.wow import game
from games.wow.cards import STANDARD_DECKS, Flip, points
from games.wow.computer import write_list
from games.wow.judge import Judge
from games.wow.state import Options, Player
from tests.games.wow.rounds import LEXICON, begin, computer, reveal


def lists(level, seconds=60):
    """Over the cards of four whole games."""
    games = (
        game.start(Options(16), [Player("ann")], None, STANDARD_DECKS, seed, LEXICON) for seed in range(4)
    )
    judges = [Judge(LEXICON, flip) for state in games for flip in state.flips]
    return [(judge, write_list(judge, seconds, level, Random(n))) for n, judge in enumerate(judges)]


@pytest.mark.parametrize(
    ("level", "least", "most", "rarest"), [("easy", 2, 3, 20), ("medium", 4, 6, 35), ("hard", 7, 9.5, 35)]
)
def test_each_level_writes_familiar_words_at_a_persons_pace(level, least, most, rarest):
    written = lists(Level(level))
    assert least <= mean(sum(map(points, words)) for _, words in written) <= most
    for judge, words in written:
        assert len(" ".join(words)) <= 100
        assert len(set(words)) == len(words)
        assert not [
            w for w in words if judge.misfit(w) or LEXICON.level(w) > rarest or LEXICON.is_offensive(w)
        ]


def test_a_longer_timer_brings_more_words_but_fewer_each_minute():
    short, long = (mean(len(words) for _, words in lists(Level.MEDIUM, seconds)) for seconds in (60, 300))
    assert 2 * short < long < 5 * short


def test_cards_with_no_words_give_an_empty_list():
    assert write_list(Judge(LEXICON, Flip("x", "q")), 60, Level.HARD, Random(1)) == ()


def test_a_computer_keeps_to_advanced():
    words = write_list(Judge(LEXICON, Flip("r", "s"), advanced=True), 600, Level.HARD, Random(1))
    assert len(words) > 5
    assert not any(map(LEXICON.is_plural, words))


def test_a_computer_cannot_see_the_other_lists():
    state = begin([Player("ann"), computer("hard")])
    alone = reveal(state).lists["hard"]
    assert alone.entries
    assert reveal(state, ann=" ".join(alone.entries)).lists["hard"] == alone
