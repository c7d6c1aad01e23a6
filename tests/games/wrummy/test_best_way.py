import pytest

from games.wrummy import Typed, apply, parse, view
from tests.games.wrummy.tables import LEXICON, game, play


def typed(state, line):
    return apply(state, parse(line), LEXICON)


@pytest.mark.parametrize(
    ("state", "best"),
    [
        (game("j|x", "ovvv", waste="x"), "ox w to f1"),
        (game("o x", "vvov"), "ox 2 to f3"),
        (game("j|? x", "ovvv"), "ox 2 to f1"),
        (game("x", "?ovv"), "ox 1 to f2"),
        (game("x j|x", "ovvv"), "ox 2 to f1"),
        (game("j|x jjj|x", "ovvv"), "ox 2 to f1"),
    ],
    ids=["waste", "foundation", "keeps a wild", "keeps a wild start", "turns a card", "deep column"],
)
def test_the_best_way(state, best):
    assert typed(state, "ox").history == (best,)


def test_the_ways_do_not_depend_on_hidden_cards():
    boards = (game(f"{a}|x {b}|x", "ovvv", waste=f"{a}x", stock=b * 3) for a, b in ("eq", "qe", "??"))
    assert len({apply(board, Typed("ox"), LEXICON).ways for board in boards}) == 1


def test_another_way_leaves_the_game_as_if_it_had_been_played_first():
    start = game("j|x", "ovvv", waste="x")
    changed, direct = play(typed(start, "ox"), "!way 2"), play(start, "ox 1 to f1")
    assert (changed.board, changed.history, changed.words) == (direct.board, direct.history, 1)
    assert view(changed).helps == 0


def test_other_ways_lapse_with_the_next_action():
    assert view(play(typed(game("j|x", "ovvv", waste="x"), "ox"), "!draw")).other_ways == 0


def test_a_long_word_and_a_cleared_column_are_cheered_once():
    after = typed(game("j|t j|a j|r t", "svvv", waste="t"), "start 1 2 3 4 to f1")
    assert after.cheer == "✨ 5 letters! 🧹 Column 4 is clear!"
    assert play(after, "!draw").cheer == play(after, "!undo").cheer == ""
