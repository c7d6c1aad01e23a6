import pytest

from games.common import Outcome, Score
from games.wow.game import Sit
from games.wow.standings import outcome, past_halfway
from games.wow.state import Player
from tests.games.leaders import leaders
from tests.games.wow.rounds import act, begin, reveal, time_up


def race(rounds=48, first="ann", **targets):
    return begin([Player(*seat) for seat in targets.items()], first=first, rounds=rounds, race=True)


def test_the_highest_total_wins():
    state = time_up(reveal(begin("ann bob", rounds=2), ann="start", bob="statement"))
    state = time_up(reveal(state, ann="start sport split", bob="sweet"))
    assert state.over
    assert outcome(state) == Outcome(
        (Score("ann", 4, 3, (0, 4), "ann"), Score("bob", 3, 2, (0, 3), "bob")), 2, 2, True, True
    )


def test_a_tie_shares_the_win():
    assert leaders(outcome(reveal(begin(), ann="start", cy="sport"))) == ("ann", "cy")


def test_someone_who_joins_after_the_last_reveal_has_no_place():
    state = act(time_up(begin("ann", rounds=1)), Sit(Player("bob")))
    assert outcome(time_up(state)).scores == (Score("ann", 0, 0, (0, 0), "ann"),)


@pytest.mark.parametrize(
    ("rounds", "played", "past"), [(16, 7, False), (16, 8, True), (5, 2, False), (5, 3, True)]
)
def test_halfway(rounds, played, past):
    state = begin(rounds=rounds)
    for _ in range(played):
        state = time_up(time_up(state))
    assert past_halfway(state) is past


@pytest.mark.parametrize("first", ["ann", "bob"])
def test_a_race_is_judged_word_by_word(first):
    state = time_up(
        reveal(race(first=first, ann=2, bob=2), ann="start sport split spirit", bob="sweet street")
    )
    assert state.over
    assert (leaders(outcome(state)), outcome(state).ranked) == ((first,), False)


def test_each_player_races_to_their_own_target():
    state = time_up(reveal(race(ann=9, bob=2), ann="start sport split spirit", bob="sweet"))
    assert not state.over
    assert leaders(outcome(time_up(reveal(state, ann="statement start", bob="sweet")))) == ("bob",)


def test_a_race_that_nobody_finishes_goes_to_the_highest_share():
    state = time_up(reveal(race(ann=100, bob=10), ann="start sport split", bob="sweet"))
    while not state.over:
        state = time_up(state)
    assert (leaders(outcome(state)), outcome(state).rounds) == (("bob",), 48)


def test_a_race_is_past_halfway_once_someone_is():
    assert not past_halfway(reveal(race(ann=4, bob=9), ann="start"))
    assert past_halfway(reveal(race(ann=4, bob=9), ann="statement"))


def test_a_race_stays_won_if_its_winner_then_leaves():
    state = act(reveal(race(ann=1, bob=9), ann="start"), Sit(Player("ann", 1, away=True)))
    assert (time_up(state).over, leaders(outcome(state))) == (True, ("ann",))
