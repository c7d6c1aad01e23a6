import pytest

from games.wrummy import Status, view
from games.wrummy.finder import is_stuck
from games.wrummy.vocabulary import accepted
from tests.games.wrummy.tables import LEXICON, game, play


def status(**board):
    return view(play(game(**board), "!draw")).status


def test_stuck_when_only_buried_cards_would_play():
    assert status(foundations="oooo", stock="xxjxxj") is Status.STUCK


def test_not_stuck_when_a_card_plays_later_in_the_pass():
    assert status(foundations="oooo", stock="jjjjjjjjx") is Status.PLAYING


def test_not_stuck_when_a_card_plays_only_after_the_waste_is_turned_over():
    assert status(foundations="oooo", waste="j", stock="jxjjjj") is Status.PLAYING


@pytest.mark.parametrize(
    ("columns", "foundations", "stuck"),
    [
        ("x", "ovvv", False),  # A foundation word.
        ("q j|i", "jjjj", False),  # A card turned up.
        ("m m", "jjjj", True),  # MM can be made, and leads nowhere.
        ("m m j|v", "jjjj", False),  # Making MM empties a column for the V.
    ],
)
def test_column_moves_count_only_if_they_lead_somewhere(columns, foundations, stuck):
    state = game(columns, foundations, stock="", expert=True)
    assert is_stuck(state.board, accepted(LEXICON), state.deck.openers) is stuck


def test_a_stuck_player_can_undo():
    state = play(game("j|x", "ovvv", stock="jjj"), "ox")
    assert state.status is Status.STUCK
    assert play(state, "!undo").status is Status.PLAYING
