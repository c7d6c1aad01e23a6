from msgspec import json
from msgspec.structs import replace

from games.wrummy import Play, ready_hint
from tests.games.wrummy.tables import LEXICON, game, play, refusal

START = replace(game("j|a", "cvvv", waste="t", stock=""), proof=("cat 1w to f1",))


def test_a_very_long_game_stays_small_and_can_undo_200_moves():
    state = play(game("x", "ovvv", stock="abcdefghij"), *["!draw"] * 851)
    late = play(state, *["!draw"] * 200)
    assert len(json.encode(late)) < 3000
    assert play(late, *["!undo"] * 200).board == state.board
    assert refusal(play(late, *["!undo"] * len(late.history)), "!undo") == "There is no move to undo."


def test_the_proof_outlives_the_moves_that_are_forgotten():
    hint = ready_hint(play(START, *["!draw"] * 300), LEXICON)
    assert isinstance(hint.move, Play)
    assert hint.move.word == "cat"


def test_several_moves_are_undone_at_once_and_each_is_counted():
    start = game("x h", "oovv", stock="abcdef")
    late = play(start, "!draw", "ox 1 to f1", "oh 2 to f2")
    back = play(late, "!undo 2")
    assert (back.board, back.history) == (start.board.draw(), ("!draw",))
    assert (back.note, back.words, back.undos) == ("Undone: 2 moves.", 0, 2)
    assert refusal(late, "!undo 4") == refusal(late, "!undo 0") == "You can undo 1 to 3 moves."
    assert refusal(back, "!undo 2") == "You can undo only 1 move."
