import pytest

from games.common import Refusal
from games.wow.game import Lodge, Sit, Vote, phase
from games.wow.standings import outcome
from games.wow.state import Player
from games.wow.view import view
from tests.games.leaders import leaders
from tests.games.wow.rounds import LEXICON, act, begin, computer, read, reveal, time_up, write


def appealed(players="ann bob cy"):
    return act(reveal(begin(players), ann="snorft"), Lodge("ann", "snorft"))


@pytest.mark.parametrize(
    ("others", "agree", "objects", "points"),
    [
        ("bob", "bob", "", 1),
        ("bob", "", "", 0),
        ("bob cy", "bob", "", 1),
        ("bob cy", "bob", "cy", 0),
        ("bob cy di", "bob", "", 0),
        ("bob cy di", "bob cy", "", 1),
        ("bob cy di ed", "bob cy", "", 1),
        ("bob cy di ed", "bob cy di", "ed", 0),
    ],
)
def test_an_appeal_needs_half_of_the_others_and_no_objection(others, agree, objects, points):
    votes = [Vote(name, name in agree) for name in f"{agree} {objects}".split()]
    assert time_up(act(appealed(f"ann {others}"), *votes)).sheet[0]["ann"] == points


def test_the_break_waits_only_while_a_vote_is_open():
    state = appealed()
    assert (phase(state).seconds, phase(state).overtime) == (12, 20)
    assert phase(act(state, Vote("bob", True))).overtime == 20
    assert phase(act(state, Vote("bob", True), Vote("cy", True))).overtime == 0
    assert phase(act(state, Vote("bob", False))).overtime == 0


def test_the_round_is_scored_again_with_the_word_in_its_place():
    state = reveal(begin("ann bob"), ann="start statment", bob="statement start")
    assert read(state) == {"ann": "start", "bob": "statement"}
    state = act(state, Lodge("ann", "statment", "statement"), Vote("bob", True))
    assert (read(state), state.sheet) == ({"ann": "statement", "bob": "start"}, ({"ann": 2, "bob": 1},))


def test_a_word_voted_in_counts_on_every_list_for_that_round_only():
    state = reveal(begin("ann bob"), ann="snorft", bob="snorft")
    state = act(state, Lodge("bob", "snorft"), Vote("ann", True))
    assert read(state) == {"ann": "snorft", "bob": ""}
    assert reveal(time_up(state), ann="snorft").readings == ()


def test_an_entry_that_does_not_fit_is_appealed_as_the_nearest_word():
    state = act(reveal(begin(), ann="statemen"), Lodge("ann", "statemen"))
    assert state.appeals[0].word == "statement"


def test_a_name_can_be_voted_in():
    state = act(reveal(begin("ann bob", cards="p s"), ann="paris"), Lodge("ann", "paris"), Vote("bob", True))
    assert read(state)["ann"] == "paris"


def test_an_appeal_can_decide_a_race():
    state = reveal(begin([Player("ann", 1), Player("bob", 1)], race=True), ann="snorft", bob="start")
    assert leaders(outcome(state)) == ("bob",)
    assert leaders(outcome(act(state, Lodge("ann", "snorft"), Vote("bob", True)))) == ("ann",)


@pytest.mark.parametrize(
    ("cards", "entry", "word", "reason"),
    [
        ("s t", "start", None, "dictionary lacks"),
        ("s t", "stars", None, "dictionary lacks"),
        ("s t", "sha'nt", None, "dictionary lacks"),
        ("f t", "faggot", None, "dictionary lacks"),
        ("f t", "faggggot", None, "dictionary lacks"),
        ("s t", "qqqqqq", None, "fits the cards"),
        ("s t", "statment", "superintendent", "only as it stands"),
    ],
)
def test_what_cannot_be_appealed(cards, entry, word, reason):
    with pytest.raises(Refusal, match=reason):
        act(reveal(begin(cards=cards), ann=entry), Lodge("ann", entry, word))


@pytest.mark.parametrize(
    ("actions", "reason"),
    [
        ([Lodge("bob", "snorft")], "entry of your list"),
        ([Lodge("ann", "snorft")], "already"),
        ([Vote("ann", True)], "The others vote"),
        ([Vote("bob", True), Vote("bob", True)], "voted on that already"),
        ([Vote("bob", False), Vote("cy", True, 1)], "closed"),
        ([Vote("bob", True, 2)], "closed"),
    ],
)
def test_what_is_refused_during_a_vote(actions, reason):
    with pytest.raises(Refusal, match=reason):
        act(appealed(), *actions)


def test_two_appeals_a_round_each_with_its_own_vote():
    state = reveal(begin("ann bob"), ann="snorft sblart szint")
    state = act(state, Lodge("ann", "snorft"), Lodge("ann", "sblart"))
    with pytest.raises(Refusal, match="your 2 appeals"):
        act(state, Lodge("ann", "szint"))
    assert read(act(state, Vote("bob", False, 1), Vote("bob", True, 2)))["ann"] == "sblart"


@pytest.mark.parametrize("other", [computer("easy"), Player("bob", resting=True), Player("bob", away=True)])
def test_an_appeal_needs_a_person_who_is_there(other):
    with pytest.raises(Refusal, match="another person"):
        appealed([Player("ann"), other])


def test_a_vote_does_not_wait_for_someone_who_leaves():
    assert act(appealed(), Vote("bob", True), Sit(Player("cy", away=True))).sheet[0]["ann"] == 1


def test_an_early_appeal_is_secret_and_goes_if_its_entry_does():
    state = act(write(begin(), ann="snorft"), Lodge("ann", "snorft"))
    ann, bob, channel = (view(state, viewer, LEXICON) for viewer in ("ann", "bob", None))
    assert (ann.own.appealed, bob.own.appealed, bob.appeals, channel.appeals) == (["snorft"], [], (), ())
    with pytest.raises(Refusal, match="nothing to vote on"):
        act(state, Vote("bob", False))
    assert write(state, ann="snort").appeals == ()
