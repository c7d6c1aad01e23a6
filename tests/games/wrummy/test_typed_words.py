import pytest

from games.wrummy import Pile, apply, choices, notate, parse, stack_choices
from tests.games.wrummy.tables import LEXICON, game, play, refusal


def offered(state, word, target=None):
    return [notate(choice.move) for choice in choices(state, word, LEXICON, target)]


def test_each_different_board_is_offered_with_the_waste_first_and_wilds_last():
    state = game("z|? z|t", "avvv", waste="t")
    assert offered(state, "at", Pile.F1) == ["at w to f1", "at 2 to f1", "at 1 to f1"]
    assert choices(state, "at", LEXICON)[0].label == "AT on F1 from waste"


def test_moves_that_leave_the_same_board_are_offered_once():
    assert offered(game("z|e y|e", "bbvv"), "bee") == ["bee 12 to f1"]


def test_a_named_pile_narrows_the_choice():
    state = game("a t", "avvv")
    assert offered(state, "at") == ["at 2 to f1", "at 2 to 1"]
    assert offered(state, "at", Pile.C1) == ["at 2 to 1"]


def test_a_typed_word_may_be_a_stack():
    assert offered(game("c at"), "cat") == ["cat stack 2 to 1"]
    assert stack_choices(game("c at"), LEXICON)[0].label == "CAT on 1 from the stack on 2"


def test_a_typed_word_takes_several_face_up_cards_of_a_column():
    assert offered(game("ta", "cvvv"), "cat") == ["cat 11 to f1"]


@pytest.mark.parametrize(("columns", "waste"), [("t|a", ""), ("", "ta")])
def test_a_typed_word_uses_no_hidden_card(columns, waste):
    assert "no T is free to be letter 3" in refusal(game(columns, "cvvv", waste=waste), "cat")


def test_a_typed_word_completes_the_word_being_built():
    state = play(game("t|a", "ccvv"), "!build f2", "!lay 1")
    assert "Finish the word" in refusal(state, "cat f1")
    assert play(state, "cat").board.piles[Pile.F2] == "cat"
    assert play(state, "!lay 1", "cat").board.piles[Pile.F2] == "cat"
    assert "no B is free" in refusal(state, "cab")


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("qzxv", "not in the dictionary"),
        ("don't", "not plain letters"),
        ("a", "2 letters or more"),
        ("toe", "no O is free to be letter 2"),
        ("sat", "no foundation shows S"),
        ("at f2", "foundation F2 do not begin"),
        ("at on 3", "takes only a rare letter"),
        ("cat on 3", "No C is free"),
        ("at on w", "never on the waste"),
    ],
)
def test_a_refused_word_says_what_is_missing(line, reason):
    assert reason in refusal(game("a t -"), line)


@pytest.mark.parametrize("columns", ["e|x e|x", "e|x q|x"])
def test_the_choices_do_not_tell_whether_hidden_cards_are_alike(columns):
    assert offered(game(columns, "ovvv"), "ox") == ["ox 1 to f1", "ox 2 to f1"]


def test_a_letter_that_an_operator_allows_is_still_no_word():
    lexicon = LEXICON.with_house_words(["x"], [])
    assert apply(game("- x"), parse("2 to 1"), lexicon).words == 0
