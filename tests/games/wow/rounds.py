"""Plays rounds of WOW straight on the rules."""

from games.common import Level
from games.words.load import load_lexicon
from games.words.wordlist import Part
from games.wow import game
from games.wow.cards import Decks
from games.wow.state import Options, Player

LEXICON = load_lexicon()


def begin(players="ann bob cy", *, first="ann", cards="s t", rounds=3, lexicon=LEXICON, **options):
    """`players` is names, or Players. Every round flips the same `cards`."""
    seats = [Player(name) for name in players.split()] if isinstance(players, str) else players
    blue, red = cards.split()
    return game.start(Options(rounds, **options), seats, first, Decks((blue,), (red,)), 1, lexicon)


def computer(level):
    return Player(level, level=Level(level))


def act(state, *actions, lexicon=LEXICON):
    for action in actions:
        state = game.apply(state, action, lexicon)
    return state


def write(state, **lists):
    writes = (game.Write(player, Part("dm", 0, 0, tuple(words.split()))) for player, words in lists.items())
    return act(state, *writes)


def reveal(state, **lists):
    return time_up(write(state, **lists))


def time_up(state):
    return act(state, game.TimeUp())


def read(state):
    """What each player scored with, in the order read."""
    return {player: " ".join(r.word for r in state.readings if r.player == player) for player in state.lists}
