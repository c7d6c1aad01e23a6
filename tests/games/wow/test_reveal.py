import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec import json

from games.common import Refusal
from games.wow.game import Sit
from games.wow.state import Player, State
from games.wow.view import view
from tests.games.wow.rounds import LEXICON, act, begin, read, reveal, time_up, write

EXAMPLE = {
    "ann": "start street statement sport",
    "bob": "street start sweet statement",
    "cy": "start statement split",
}


@pytest.mark.parametrize(
    ("first", "points", "words"),
    [
        ("ann", (3, 2, 2), ("statement sport", "street sweet", "start split")),
        ("bob", (2, 3, 2), ("street sport", "statement sweet", "start split")),
        ("cy", (2, 2, 3), ("start sport", "street sweet", "statement split")),
    ],
)
def test_the_worked_example(first, points, words):
    state = reveal(begin(first=first), **EXAMPLE)
    assert state.sheet == (dict(zip(EXAMPLE, points, strict=True)),)
    assert read(state) == dict(zip(EXAMPLE, words, strict=True))


def test_a_reading_names_those_who_crossed_it_out():
    readings = reveal(begin(), **EXAMPLE).readings
    assert [(r.player, r.word, sorted(r.crossed)) for r in readings[:3]] == [
        ("ann", "statement", ["bob", "cy"]),
        ("bob", "street", ["ann"]),
        ("cy", "start", ["ann", "bob"]),
    ]


def test_an_invalid_or_crossed_out_word_costs_no_turn():
    state = reveal(begin("ann bob"), ann="start sport", bob="sxxxt cat start sport")
    assert read(state) == {"ann": "start", "bob": "sport"}


@pytest.mark.parametrize("first", [None, "a stranger"])
def test_the_last_to_join_reads_first_and_then_the_next_seat(first):
    state, orders = begin(first=first, rounds=4), []
    while not state.over:
        orders.append(" ".join(state.lists))
        state = time_up(time_up(state))
    assert orders == ["cy ann bob", "ann bob cy", "bob cy ann", "cy ann bob"]


def test_the_first_reading_passes_over_an_empty_seat():
    state = act(time_up(begin()), Sit(Player("bob", away=True)))
    assert list(time_up(state).lists) == ["cy", "ann"]


def test_two_spellings_are_one_word():
    state = reveal(begin("ann bob", cards="f r"), ann="flavor", bob="flavour")
    assert [(r.word, r.crossed) for r in state.readings] == [("flavor", {"bob": "flavour"})]


def test_two_spellings_that_are_two_words_stay_apart():
    state = reveal(begin("ann bob", cards="c ek"), ann="check", bob="cheque")
    assert state.sheet == ({"ann": 1, "bob": 1},)


def test_a_spelling_that_does_not_fit_crosses_nothing_out():
    state = reveal(begin("ann bob", cards="c r"), ann="centre", bob="center")
    assert read(state) == {"ann": "", "bob": "center"}


def test_someone_who_has_left_neither_reads_nor_crosses_out():
    state = act(write(begin("ann bob"), ann="start", bob="start"), Sit(Player("ann", away=True)))
    assert read(time_up(state)) == {"ann": "", "bob": "start"}


def test_coming_back_in_the_same_round_keeps_the_list():
    state = act(write(begin(), ann="start"), Sit(Player("ann", away=True)), Sit(Player("ann")))
    assert read(time_up(state))["ann"] == "start"


def test_a_latecomer_plays_from_the_next_round():
    state = act(begin("ann"), Sit(Player("bob")))
    with pytest.raises(Refusal, match="no round open"):
        write(state, bob="start")
    assert reveal(time_up(time_up(state)), bob="start").sheet == ({"ann": 0}, {"ann": 0, "bob": 1})


def test_nothing_is_written_in_a_break_or_after_the_end():
    state = time_up(begin(rounds=1))
    with pytest.raises(Refusal, match="no round open"):
        write(state, ann="start")
    with pytest.raises(Refusal, match="over"):
        time_up(time_up(state))


# For F and R: each valid word, and the word that it is one with.
VALID = {"flavor": "flavor", "flavour": "flavor", "favor": "favor", "favour": "favor"} | {
    word: word for word in ("father", "finger", "floor", "flower", "fertilizer", "forefather", "foreigner")
}
INVALID = ["far", "start", "fxxxr", "fraser", "fa-ther"]
tables = st.dictionaries(
    st.sampled_from(["ann", "bob", "cy", "di", "ed"]),
    st.lists(st.sampled_from([*VALID, *INVALID]), max_size=10).map(" ".join),
    min_size=1,
)


def opened(lists):
    return begin(" ".join(lists), cards="f r")


@given(tables)
def test_every_valid_word_scores_exactly_once_for_someone_who_wrote_it(lists):
    state = reveal(opened(lists), **lists)
    written = {VALID[word] for words in lists.values() for word in words.split() if word in VALID}
    assert sorted(VALID[reading.word] for reading in state.readings) == sorted(written)
    for reading in state.readings:
        holders = {p for p, words in lists.items() if VALID[reading.word] in map(VALID.get, words.split())}
        assert reading.word in lists[reading.player].split()
        assert sorted([reading.player, *reading.crossed]) == sorted(holders)
    assert state.sheet[0] == {
        player: sum(2 if len(word) > 8 else 1 for word in words.split())
        for player, words in read(state).items()
    }


@given(tables)
def test_the_reveal_matches_one_played_with_pencils(lists):
    state = reveal(opened(lists), **lists)
    papers = {
        player: sorted((w for w in lists[player].split() if w in VALID), key=lambda w: len(w) < 9)
        for player in state.lists
    }
    heard = []
    while any(papers.values()):
        for player in state.lists:
            if papers[player]:
                word = papers[player][0]
                heard.append((player, word))
                papers = {p: [w for w in words if VALID[w] != VALID[word]] for p, words in papers.items()}
    assert [(reading.player, reading.word) for reading in state.readings] == heard


@given(tables)
def test_no_view_depends_on_another_players_list(lists):
    blank = opened(lists)
    state = write(blank, **lists)
    for viewer in (None, "a bystander"):
        assert view(state, viewer, LEXICON) == view(blank, viewer, LEXICON)
    for player, words in lists.items():
        assert view(state, player, LEXICON) == view(write(blank, **{player: words}), player, LEXICON)


@given(tables)
def test_a_saved_game_scores_the_same(lists):
    state = write(opened(lists), **lists)
    assert time_up(json.decode(json.encode(state), type=State)) == time_up(state)
