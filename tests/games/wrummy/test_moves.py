import pytest

from games.wrummy import Colour, Pile, Status, view
from games.wrummy.board import lay_out
from games.wrummy.deck import STANDARD_DECK
from tests.games.wrummy.tables import game, letters, play, refusal


def test_the_layout_opens_with_a_draw():
    board = lay_out(STANDARD_DECK.cards)
    assert [len(pile) for pile in board.piles] == [1, 2, 3, 4, 5, 6, 7, 3, 1, 1, 1, 1]
    assert [len(board.face(pile)) for pile in Pile] == [1] * 12
    assert len(board.stock) == 73


def test_a_foundation_word_takes_column_ends_and_the_waste_and_leaves_its_last_letter():
    seen = view(play(game("z|a", "cvvv", waste="t"), "1w to f1"))
    assert letters(seen.foundations) == "TVVV"
    assert (seen.columns[0].hidden, letters(seen.columns[0].cards)) == (0, "Z")
    assert (seen.waste_top, seen.words, seen.note) == (None, 1, "CAT on F1 from 1, waste.")


def test_a_column_word_is_all_its_face_up_cards():
    state = play(game("z|c a t s"), "23 to 1", "4 to 1")
    assert letters(view(state).columns[0].cards) == "CATS"
    assert refusal(game("zva t"), "2 to 1") == "ZVAT is not a word."


def test_a_column_empties_from_its_end_and_may_be_left_a_non_word():
    assert refusal(game("split", "pvvv"), "pit").startswith("That word lacks a card: no I")
    assert letters(view(play(game("split", "avvv"), "at")).columns[0].cards) == "SPLI"


def test_a_stack_moves_whole_and_turns_up_the_card_beneath():
    seen = view(play(game("c z|at"), "stack 2 to 1"))
    assert [letters(column.cards) for column in seen.columns[:2]] == ["CAT", "Z"]
    assert seen.words == 1


def test_part_of_a_stack_never_moves_as_a_block():
    assert refusal(game("c vat"), "stack 2 to 1") == "CVAT is not a word."
    assert "no A is free" in refusal(game("c vat"), "cat")


@pytest.mark.parametrize("card", "dq?")
@pytest.mark.parametrize("source", "2w")
def test_an_empty_column_takes_a_rare_letter_or_a_wild(card, source):
    seen = view(play(game(f"- {card}", waste=card), f"{source} to 1"))
    assert (letters(seen.columns[0].cards), seen.words) == (card.upper(), 0)


@pytest.mark.parametrize("word", ["cat", "?at"])
def test_an_empty_column_takes_a_word_that_starts_rare(word):
    assert letters(view(play(game(f"- z|{word}"), "stack 2 to 1")).columns[0].cards) == word.upper()


def test_a_word_can_be_laid_on_an_empty_column_at_once():
    assert letters(view(play(game("- a t", waste="c"), "cat on 1")).columns[0].cards) == "CAT"


@pytest.mark.parametrize(
    ("columns", "line", "reason"),
    [
        ("- e", "2 to 1", "takes only a rare letter"),
        ("- eat", "stack 2 to 1", "takes only a rare letter"),
        ("- cta", "stack 2 to 1", "CTA is not a word"),
        ("a", "w to 1", "The waste is empty"),
        ("a -", "2 to 1", "Column 2 is empty"),
        ("a -", "stack 2 to 1", "Column 2 is empty"),
        ("a t", "22 to 1", "too few cards"),
        ("a t", "1 to 1", "its own cards"),
        ("a t", "f1 to 1", "never come back"),
        ("a t", "2 to w", "never on the waste"),
        ("a t", "!lay f1", "not building"),
        ("a t", "stack f1 to 1", "one column to another"),
        ("a t", "stack 1 to f1", "one column to another"),
        ("a t", "an 2 to 1", "The cards read AT"),
        ("a t", "ate 2 to 1", "has 3 letters"),
        ("a t", "qz 2 to 1", "not in the dictionary"),
        ("a t", "!draw 0", "1 to 99"),
        ("a t", "!undo", "no move to undo"),
    ],
)
def test_an_illegal_move_says_why(columns, line, reason):
    assert reason in refusal(game(columns), line)


def test_foundation_cards_never_come_back():
    assert "never come back" in refusal(play(game("a t", "tvvv"), "!build 1"), "!lay f1")


def test_a_wild_left_on_a_foundation_starts_the_next_word_as_any_letter():
    state = play(game("a ? o x", "cvvv"), "cat 12 to f1", "box 34 to f1")
    assert state.board.piles[Pile.F1] == "ca?ox"


def test_a_wild_stays_wild_on_a_column():
    state = play(game("c ? t e"), "cat 23 to 1", "cute 4 to 1")
    assert letters(view(state).columns[0].cards) == "C?TE"


def test_a_word_may_be_repeated():
    assert play(game("t t", "aavv"), "at 1 to f1", "at 2 to f2").words == 2


@pytest.mark.parametrize(("columns", "waste", "line"), [("t|a", "", "11 to f1"), ("", "ta", "ww to f1")])
def test_a_card_uncovered_in_mid_word_may_continue_it(columns, waste, line):
    state = play(game(columns, "cvvv", waste=waste), line)
    assert (state.board.piles[Pile.F1], state.peeks) == ("cat", 0)


def test_drawing_turns_three_or_what_is_left_and_then_turns_the_waste_over():
    state, tops = game(stock="abcdefg"), []
    for _ in range(5):
        state = play(state, "!draw")
        tops.append(view(state).waste_top)
    assert letters(tops) == "CFGCF"
    assert (view(state).waste, view(state).stock) == (6, 1)


def test_there_is_no_draw_without_cards():
    for line in ("!draw", "!next"):
        assert "nothing to draw" in refusal(game(stock="", expert=True), line)


def test_draw_until_something_plays_is_one_move():
    start = game(foundations="oooo", waste="x", stock="jjjjjjjjxjjx")
    state = play(start, "!next")
    assert (view(state).waste_top.letter, view(state).stock) == ("X", 3)
    assert play(state, "!undo").board == start.board


def test_draw_until_something_plays_stops_after_a_pass():
    assert "whole pass" in play(game(stock="jjjjjjj"), "!next").note


def test_standard_is_won_with_the_stock_and_waste_and_expert_with_every_card():
    def last_cards(expert):
        return play(game("o - - - - - -", "avvv", waste="t", stock="", expert=expert), "w to f1")

    assert last_cards(expert=False).status is Status.WON
    assert last_cards(expert=True).status is Status.PLAYING
    assert play(last_cards(expert=True), "1 to f1").status is Status.WON
    assert refusal(last_cards(expert=False), "!undo") == "This game is over."


def test_undo_is_counted_and_takes_the_word_off_the_count():
    start = game("z|t", "avvv")
    state = play(start, "at", "!undo")
    assert (state.board, state.words, state.undos) == (start.board, 0, 1)


def test_resigning_ends_the_game():
    state = play(game(), "!draw", "!resign")
    assert (view(state).status, view(state).can_undo) == (Status.RESIGNED, False)
    assert refusal(state, "!draw") == refusal(state, "cat") == "This game is over."


def test_a_view_gives_each_card_its_colour():
    cards = view(game(foundations="edq?")).foundations
    assert [card.colour for card in cards] == list(Colour)
    assert [card.rare for card in cards] == [False, True, True, False]


def test_the_bot_does_not_repeat_a_rude_word():
    assert play(game("h i t", "svvv"), "123 to f1").note == "A word on F1 from 1, 2, 3."
