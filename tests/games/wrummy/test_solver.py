import pickle
from random import Random

import msgspec
import pytest

from games.common import Refusal
from games.wrummy import Draw, Pile, Status, apply, deal, hint, notate, parse, ready_hint, two_letter_words
from games.wrummy.finder import moves
from games.wrummy.vocabulary import familiar
from tests.games.wrummy.tables import LEXICON, game, play


@pytest.mark.parametrize(("seed", "expert"), [(1, False), (2, False), (3, False), (1, True)])
def test_a_deals_proof_wins_in_familiar_words(seed, expert):
    start = deal(seed, expert)
    end = play(start, *start.proof)
    assert (end.status, end.peeks, end.history) == (Status.WON, 0, start.proof)
    words = {move.word for move in map(parse, start.proof) if not isinstance(move, Draw)}
    assert words <= {"", *LEXICON.familiar(), *two_letter_words(LEXICON)}
    assert len(msgspec.json.encode(end)) < 5000


def test_a_seed_decides_the_deal():
    assert deal(5) == pickle.loads(pickle.dumps(deal(5))) != deal(6)


def test_hints_lead_to_the_win_after_the_player_has_strayed():
    state = play(deal(4), "!draw 30")
    boards = set()
    while state.status is not Status.WON:
        assert state.board not in boards
        boards.add(state.board)
        advice = pickle.loads(pickle.dumps(hint(state)))
        state = play(apply(state, advice, LEXICON), notate(advice.move))
    assert state.hints == len(boards)


def test_a_hint_to_draw_can_be_followed_one_draw_at_a_time():
    state = game(foundations="oooo", stock="xxxxxx")
    state = msgspec.structs.replace(state, proof=("!draw 2", "ox w to f1"))
    assert hint(state).move == Draw(2)
    assert hint(play(state, "!draw")).move == Draw(1)


def test_a_hint_drops_a_word_that_has_since_been_blocked():
    state = game(foundations="oavv", waste="x", stock="")
    state = msgspec.structs.replace(state, proof=("ox w to f1",))
    assert hint(state, LEXICON.with_house_words([], ["ox"])).move.word == "ax"


def test_a_hint_that_finds_no_win_says_so_and_is_free():
    state = game("j|h", "ovvv", waste="x", stock="")
    state = play(apply(state, hint(state), LEXICON), "oh")
    advice = hint(state)
    assert advice.move is None
    assert "no win" in advice.text
    assert "undo 1 move." in advice.text
    assert apply(state, advice, LEXICON).hints == 1


def test_a_hint_is_refused_late_or_in_mid_word():
    state = game("h", "ovvv", waste="x", stock="")
    with pytest.raises(Refusal, match="board has changed"):
        apply(play(state, "!draw"), hint(state), LEXICON)
    with pytest.raises(Refusal, match="Finish the word"):
        hint(play(state, "!build f1", "!lay 1"))


def test_a_lost_game_is_led_back_to_a_recent_win_that_hints_then_follow():
    start = game("j|x j|x", "oovv", waste="hh", stock="")
    lost = play(start, "oh w to f1", "!draw", "ox 1 to f2", "!draw")
    answer = hint(lost)
    assert (answer.move, answer.way_back) == (None, 2)
    back = play(apply(lost, answer, LEXICON), "!undo 2")
    assert back.hints == 0
    assert ready_hint(back, LEXICON).text == "Hint: OH on F2 from waste."


def test_a_hint_that_ran_out_of_work_searches_for_longer_when_asked_again(monkeypatch):
    monkeypatch.setattr("games.wrummy.hints._WORK", 0)
    start = game("h", "ovvv", waste="x", stock="")
    missed = apply(start, hint(start), LEXICON)
    assert missed.note.endswith("For a longer search from here, type !hint.")
    assert hint(missed).move.word == "ox"
    assert hint(play(missed, "!draw")).move is None


@pytest.mark.parametrize("seed", range(4))
def test_a_first_expert_hint_finds_a_true_win_after_random_moves(seed):
    state, random = deal(seed, expert=True), Random(seed)
    for _ in range(12):
        in_sight = moves(state.board, familiar(LEXICON), state.deck.openers, in_sight=True)
        state = apply(state, random.choice([Draw(), *in_sight]), LEXICON)
    assert play(state, *hint(state).proof[len(state.history) :]).status is Status.WON


def test_an_expert_hint_parks_a_card_in_an_empty_column():
    state = game("ab - - - - - -", "bvvv", stock="", expert=True)
    assert play(state, *hint(state).proof).status is Status.WON


def test_the_wastes_of_a_pass_are_those_of_its_turns():
    for waste, stock in [("", ""), ("a", ""), ("", "ab"), ("ab", "cdefghi"), ("abc", "def")]:
        board = game(waste=waste, stock=stock).board
        assert list(board.wastes()) == [turn.piles[Pile.WASTE] for turn in board.turns()]
