from string import ascii_lowercase

import pytest

from bot.hosts.woker import typed
from games.common import Refusal
from games.woker import Choices, Move

FACING_TEN = Choices((Move.CALL, Move.RAISE, Move.ALL_IN, Move.FOLD), call=10, least=20, most=195)


@pytest.mark.parametrize(
    ("text", "cards"),
    [
        ("q v", "qv"),
        ("QV", "qv"),
        ("Q, V.", "qv"),
        ("**q**\u00a0v", "qv"),
        ("!q v", "qv"),
        ("Swap the Q and the V please", "qv"),
        ("exchange e e2", "ee"),
        ("exchange ? ?2", "??"),
        ("discard my joker", "?"),
        ("a n d", "adn"),
        ("keep", ""),
        ("Keep all!", ""),
        ("stand pat", ""),
        ("none", ""),
        ("keep planet", "?qv"),
    ],
)
def test_an_exchange_as_people_type_it(text, cards):
    assert typed.discards(text, "planet?qv", ascii_lowercase) == cards


@pytest.mark.parametrize("text", ["swap", "swap 3", "👍", "keep z"])
def test_what_names_no_cards_is_refused(text):
    with pytest.raises(Refusal):
        typed.discards(text, "planet?qv", ascii_lowercase)


@pytest.mark.parametrize(
    ("text", "move", "to"),
    [
        ("Call.", Move.CALL, 0),
        ("I call", Move.CALL, 0),
        ("call 10", Move.CALL, 0),
        ("raise 20", Move.RAISE, 20),
        ("Raise to $25", Move.RAISE, 25),
        ("raise by 20", Move.RAISE, 30),
        ("re-raise 40", Move.RAISE, 40),
        ("bet20", Move.RAISE, 20),
        ("35", Move.RAISE, 35),
        ("all in", Move.ALL_IN, 0),
        ("ALL-IN!!", Move.ALL_IN, 0),
        ("allin", Move.ALL_IN, 0),
        ("fold", Move.FOLD, 0),
        ("check", Move.CHECK, 0),
    ],
)
def test_a_bet_as_people_type_it(text, move, to):
    assert typed.bet(text, FACING_TEN, 10) == (move, to)


@pytest.mark.parametrize(
    "text", ["raise", "raise -20", "raise 20.5", "call 50", "don't fold", "raise lots", "👍"]
)
def test_a_doubtful_bet_is_refused(text):
    with pytest.raises(Refusal):
        typed.bet(text, FACING_TEN, 10)


@pytest.mark.parametrize(
    ("text", "held", "cards"),
    [("keep dead", "deaqvx", "qvx"), ("keep dead", "dea?qv", "qv"), ("keep dead", "de??qv", "qv")],
)
def test_keeping_a_word_keeps_as_much_of_it_as_the_hand_holds(text, held, cards):
    assert typed.discards(text, held, ascii_lowercase) == cards
