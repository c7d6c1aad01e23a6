"""Small boards written by hand, and a way to play them with typed lines."""

import pytest

from games.common import Refusal
from games.words.load import load_lexicon
from games.wrummy import STANDARD_DECK, State, Typed, apply, choices, parse
from games.wrummy.board import Board

LEXICON = load_lexicon()


def game(columns="", foundations="vvvv", waste="", stock="vvv", expert=False):
    """Columns are written deepest card first, as `xy|ca` for two cards face down under CA, or `-` if empty.

    Those not given hold a V, which is in no two-letter word.
    """
    written = [*columns.replace("-", "|").split(), *["v"] * 7][:7]
    parts = [column.rpartition("|") for column in written]
    piles = (*(down + up for down, _, up in parts), waste, *foundations)
    board = Board(piles, tuple(len(down) for down, _, _ in parts), stock)
    return State(STANDARD_DECK, expert, opening=board, board=board)


def play(state, *lines):
    for line in lines:
        action = parse(line)
        if isinstance(action, Typed):
            (choice,) = choices(state, action.word, LEXICON, action.target)
            action = choice.move
        state = apply(state, action, LEXICON)
    return state


def refusal(state, line):
    with pytest.raises(Refusal) as caught:
        play(state, line)
    return str(caught.value)


def letters(cards):
    return "".join(card.letter for card in cards)
