"""The flip, and the wording that a round's other screens share with it."""

from collections.abc import Sequence
from functools import lru_cache

from bot.for_games import (
    DEFAULT,
    Button,
    Card,
    Cards,
    Item,
    Language,
    Line,
    OpenTable,
    Pile,
    Screen,
    Seat,
    bold,
    done_button,
    note,
    writing_buttons,
)
from games.wow.cards import LONG, SHORTEST, Flip, either
from games.wow.state import State
from games.wow.view import View

Wow = OpenTable[State]


@lru_cache(maxsize=4096)
def cards(flip: Flip) -> str:
    return f"🟦 {_face(flip.first)} … 🟥 {_face(flip.last)}" + (" letters" if flip.length else "")


def picture(flip: Flip) -> Cards:
    first, last = _face(flip.first), _face(flip.last)
    pair = Pile("", (Card(first, "blue"), Card(last, "red")))
    return Cards(f"A blue card, {first}, and a red card, {last}.", (pair,))


def round_name(view: View | State) -> str:
    return f"Round {view.number}" + ("" if view.options.race else f" of {view.options.rounds}")


def heading(view: View | State) -> str:
    return f"{round_name(view)} · {cards(view.flip)}"


def slot(state: State) -> str:
    """Names the round's message."""
    return f"round {state.number}"


def rule(view: View, language: Language) -> Line:
    flip, words = view.flip, "Words" if language.code == DEFAULT else f"{language.name} words"
    start = (f"{words} that start with ", bold(either(flip.first)))
    if flip.length:
        return *start, " and have ", bold(f"exactly {flip.length} letters"), ". 1 point each."
    banned = [name for letter, name in (("s", "plurals"), ("d", "past tenses")) if letter in flip.last]
    advanced = (" ", bold(f"No {' or '.join(banned)}.")) if banned and view.options.advanced else ()
    return (
        *start,
        " and end with ",
        bold(either(flip.last)),
        f", of {SHORTEST} letters or more. {LONG} or more scores 2.",
        *advanced,
    )


def flip_in_channel(open_table: Wow, view: View) -> Screen:
    reader = open_table.marked_name(view.order[0])
    why = " A word on several lists scores for whoever reads it first." if view.number == 1 else ""
    order = [note(f"{reader} reads first.{why}")] if len(view.order) > 1 else []
    example = _worked(view, open_table.table.people)
    how = "Press Enter words, or DM me your words."
    return flip(open_table, view, how, [*example, *order], writing_buttons(open_table))


def flip_in_dm(open_table: Wow, view: View, player: str) -> Screen:
    example = _worked(view, [open_table.seat(player)])
    return flip(open_table, view, "Type your words here.", example, [done_button(open_table)])


def scored(word: str, points: int) -> str:
    return f"{word} ({points})" if points > 1 else word


def total(view: View, player: str) -> str:
    target = next(seat.target for seat in view.players if seat.id == player)
    return f"{view.totals[player]} of {target}" if target else str(view.totals[player])


def ranking(view: View) -> list[str]:
    """By total, or in a race by share of the target."""
    shares = {player.id: view.totals[player.id] / (player.target or 1) for player in view.players}
    return sorted(shares, key=lambda player: (player != view.home, -shares[player]))


def _face(card: str) -> str:
    return "/".join(card.upper())


def _worked(view: View, readers: Sequence[Seat]) -> list[Item]:
    if not (view.example and any(seat.newcomer for seat in readers)):
        return []
    flip, (one, other) = view.example.flip, view.example.words
    worth = f"{one} and {other} would score 1 each" if flip.length else f"{one} would score 1 and {other} 2"
    return [note(f"Example: with {_face(flip.first)} and {_face(flip.last)}, {worth}.")]


def flip(open_table: Wow, view: View, how: str, notes: Sequence[Item], buttons: list[Button]) -> Screen:
    body: list[Item] = [rule(view, open_table.lexicon.language), ("Time is up ", open_table.ends, f". {how}")]
    return Screen(heading(view), [*body, *notes], [buttons], picture=picture(view.flip))
