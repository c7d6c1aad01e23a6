import pytest

from games.wrummy import Pile, view
from tests.games.wrummy.tables import game, letters, play, refusal


def test_a_word_is_built_card_by_card_from_what_turns_up():
    state = play(game("t|u j", "qvvv", waste="i"), "!build f1")
    assert [pile for pile, _ in view(state).building.next] == [Pile.C1, Pile.WASTE]
    state = play(state, "!lay 1")
    assert letters(view(state).columns[0].cards) == "T"
    assert not view(state).building.can_finish
    state = play(state, "!lay w", "!lay 1")
    assert (letters(view(state).building.cards), view(state).building.can_finish) == ("QUIT", True)
    seen = view(play(state, "!finish"))
    assert (letters(seen.foundations), seen.building, seen.words, seen.peeks) == ("TVVV", None, 1, 0)


@pytest.mark.parametrize(
    ("columns", "waste", "lines", "peeks"),
    [
        ("z|a", "", ["!lay 1"], 1),
        ("z|ta", "", ["!lay 1"], 0),
        ("a", "", ["!lay 1"], 0),
        ("", "za", ["!lay w"], 1),
        ("", "ta", ["!lay w", "!lay w"], 1),
        ("", "a", ["!lay w"], 0),
        ("z|a", "za", [], 0),
    ],
)
@pytest.mark.parametrize("way_out", ["!back", "!undo", "!resign"])
def test_taking_back_is_a_peek_if_a_hidden_card_showed(columns, waste, lines, peeks, way_out):
    start = game(columns, "cvvv", waste=waste)
    state = play(start, "!build f1", *lines, way_out)
    assert (state.board_with_build, state.peeks, state.undos) == (start.board, peeks, 0)


@pytest.mark.parametrize("line", ["!draw", "!next", "stack 1 to 2", "2 to f2", "!build f2"])
def test_nothing_else_happens_in_mid_word(line):
    assert "Finish the word" in refusal(play(game("a t", "cavv"), "!build f1", "!lay 1"), line)


def test_a_card_that_leads_to_no_word_is_refused():
    state = play(game("u j", "qvvv"), "!build f1")
    assert refusal(state, "!lay 2") == "No word starts with QJ."
    assert refusal(state, "!finish") == "Add a card first."
    assert refusal(play(state, "!lay 1"), "!finish") == "QU is not a word."
    assert "No card in sight" in refusal(game(foundations="qvvv"), "!build f1")


def test_one_rare_card_finishes_on_an_empty_column():
    state = play(game("- z|q e"), "!build 1")
    assert "rare letter" in refusal(state, "!lay 3")
    assert play(state, "!lay 2", "!finish").board.piles[Pile.C1] == "q"


@pytest.mark.parametrize("line", ["cat 11 to f1", "11 to f1"])
def test_a_wrong_guess_at_a_hidden_card_costs_a_peek(line):
    state = play(game("j|a", "cvvv"), line)
    assert letters(view(state).building.cards).startswith("CA")
    assert play(state, "!back").peeks == 1


def test_a_guess_that_is_already_wrong_in_sight_is_refused():
    assert refusal(game("t|j", "qvvv"), "11 to f1") == "No word starts with QJ."


@pytest.mark.parametrize(
    ("line", "note"),
    [
        ("ox", "OX on F2 from 1."),  # The chosen pile, although F1 would do.
        ("ox f1", "OX on F1 from 1."),
        ("ax", "AX on F3 from 1."),
        ("!draw", "Drew once."),
        ("w to 2", "J on 2 from waste."),
    ],
)
def test_choosing_a_pile_binds_nobody_until_a_card_is_laid(line, note):
    state = play(game("e|x -", "ooav", waste="j"), "!build f2", line)
    assert (state.note, state.build, state.peeks) == (note, None, 0)


def test_a_card_that_has_been_laid_binds_so_that_its_peek_is_counted():
    state = play(game("e|x h", "ooav"), "f2", "1")
    for line in ("ah", "ah 2 to f3", "!draw", "f3"):
        assert "Finish the word" in refusal(state, line)


def test_one_card_is_named_when_it_moves_and_when_it_moves_back():
    state = play(game("-", waste="?"), "w to 1")
    assert state.note == "A wild on 1 from waste."
    assert play(state, "!undo").note == "Undone: A wild on 1 from waste."
