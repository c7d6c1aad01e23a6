"""A finished game in a few lines. They hold only counts, so sharing them spoils nothing."""

from bot.for_games import Item, counted, listed
from bot.hosts.wrummy.screens import helps
from games.wrummy import State, Status, View, view
from games.wrummy.notation import words_of

_SQUARES = 10
_HELPS_A_SQUARE = 3


def summary(state: State) -> list[Item]:
    game = view(state)
    cards = f"{game.cleared} of {game.cleared + game.left} cards in {counted(game.words, 'word')}"
    longest = max(map(len, words_of(state.history)), default=0)
    return [
        (_bar(game),),
        (f"{cards}, the longest of {longest} letters" if longest else cards,),
        (_help(game),),
    ]


def _bar(game: View) -> str:
    """Green for cards cleared and white for those left. Help turns green squares yellow."""
    cleared = _SQUARES * game.cleared // (game.cleared + game.left)
    helped = min(cleared, -(-game.helps // _HELPS_A_SQUARE))
    return "🟩" * (cleared - helped) + "🟨" * helped + "⬜" * (_SQUARES - cleared)


def _help(game: View) -> str:
    if game.helps:
        return f"With {listed(helps(game))}"
    return (
        "💎 A clean win: no hints, undos or peeks"
        if game.status is Status.WON
        else "No hints, undos or peeks"
    )
