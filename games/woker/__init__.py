"""The rules of WOKER, word poker. Nothing here has a clock, and whatever is refused raises `Refusal`.

A game:

    seats = [Seat(("ann",)), Seat(("bob", "cy")), Seat(("robo",), Level.HARD)]
    state = start(seats, Options(), seed, lexicon)
    state = apply(state, Exchange("ann", "qv"), lexicon)

`phase` says what the game waits for, which is only ever people: computer seats move inside `apply`.
The host applies `TimeUp` to end a wait. A TURN also ends by itself once its moves are made. A BREAK
follows every hand, the last included, and shows `View.showdown`. `view` is all that a screen needs,
`coach` gives a player's best familiar play once a hand is over, and `outcome` is valid at any time.

A seat whose players have all left is still dealt in. It folds when its turn comes, and in the tally
version a hand that it misses entirely scores 0, or the lowest score of that hand if that is less.
A player who is away must `Return` before acting.

Without a game, `score` and `solve` take cards from `parse_cards` and words from `games.words.typed`.
Words of the Week are in `games.woker.weekly`, and `start_given` plays one of their hands.
"""

from games.woker.actions import Action, Bet, Exchange, Leave, NewWeek, Return, TimeUp, Write
from games.woker.betting import Choices, Move
from games.woker.deck import JOKER, STANDARD_DECK, Deck, deck_of, parse_cards, parse_deck
from games.woker.game import apply, contestants, cut_short, outcome, phase, start, start_given
from games.woker.moves import could_score
from games.woker.options import Options, Variant
from games.woker.scoring import Play, Refused, score
from games.woker.solver import FAMILIAR, solve
from games.woker.state import Event, Happening, Seat, Showdown, Stage, State
from games.woker.views import View, coach, view

__all__ = [
    "FAMILIAR",
    "JOKER",
    "STANDARD_DECK",
    "Action",
    "Bet",
    "Choices",
    "Deck",
    "Event",
    "Exchange",
    "Happening",
    "Leave",
    "Move",
    "NewWeek",
    "Options",
    "Play",
    "Refused",
    "Return",
    "Seat",
    "Showdown",
    "Stage",
    "State",
    "TimeUp",
    "Variant",
    "View",
    "Write",
    "apply",
    "coach",
    "contestants",
    "could_score",
    "cut_short",
    "deck_of",
    "outcome",
    "parse_cards",
    "parse_deck",
    "phase",
    "score",
    "solve",
    "start",
    "start_given",
    "view",
]
