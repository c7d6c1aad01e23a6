"""Wrummy Word Solitaire. This is all that a host needs.

    state = deal(seed, expert)              slow; `state.proof` is the lines of a win
    command = parse(line)                   a typed line or a button's value; `notate` is its inverse
    state = apply(state, action, lexicon)
    ways_on_offer(state, lexicon)           after a `Typed` word, what `OtherWay` can change it to
    view(state)                             everything that a screen may show
    apply(state, hint(state), lexicon)      `hint` is slow; its `move` is to offer, and is not yet made
    settle(state, lexicon)                  slow; the true status of a game that is `DOUBTFUL`

Each raises `games.common.Refusal` with a reason to show the player. A `State` is saved with
`msgspec.json`. The lines that `parse` reads are listed in `games.wrummy.notation`.
"""

from games.wrummy.actions import (
    Action,
    Begin,
    Command,
    Draw,
    DrawUntilPlay,
    Finish,
    Hint,
    Lay,
    Move,
    OtherWay,
    Play,
    Resign,
    Stack,
    TakeBack,
    Typed,
    Undo,
)
from games.wrummy.dealer import deal
from games.wrummy.deck import STANDARD_DECK, Colour, Deck, deck_of, make_deck
from games.wrummy.game import apply, settle
from games.wrummy.hints import hint, ready_hint
from games.wrummy.notation import notate, parse
from games.wrummy.offers import Choice, choices, example, stack_choices, ways_on_offer
from games.wrummy.piles import COLUMNS, FOUNDATIONS, Pile
from games.wrummy.state import State, Status
from games.wrummy.views import Building, Card, Column, View, view
from games.wrummy.vocabulary import two_letter_words

__all__ = [
    "COLUMNS",
    "FOUNDATIONS",
    "STANDARD_DECK",
    "Action",
    "Begin",
    "Building",
    "Card",
    "Choice",
    "Colour",
    "Column",
    "Command",
    "Deck",
    "Draw",
    "DrawUntilPlay",
    "Finish",
    "Hint",
    "Lay",
    "Move",
    "OtherWay",
    "Pile",
    "Play",
    "Resign",
    "Stack",
    "State",
    "Status",
    "TakeBack",
    "Typed",
    "Undo",
    "View",
    "apply",
    "choices",
    "deal",
    "deck_of",
    "example",
    "hint",
    "make_deck",
    "notate",
    "parse",
    "ready_hint",
    "settle",
    "stack_choices",
    "two_letter_words",
    "view",
    "ways_on_offer",
]
