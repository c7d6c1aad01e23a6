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
