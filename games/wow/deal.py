"""The shuffle, which pairs the cards so that each round has words to find."""

from collections.abc import Callable
from random import Random

from games.wow.cards import Decks, Flip

ENOUGH_WORDS = 10


def deal(decks: Decks, rounds: int, random: Random, count_words: Callable[[Flip], int]) -> tuple[Flip, ...]:
    """One flip for each round. A deck that runs out is shuffled again."""
    reds: list[str] = []
    while len(reds) < rounds:
        reds += random.sample(decks.last, len(decks.last))
    # One shuffle of the blue deck serves as many whole red decks as it can.
    served = len(decks.first) // len(decks.last) * len(decks.last) or len(decks.first)
    flips: list[Flip] = []
    for start in range(0, rounds, served):
        flips += _pair(decks.first, reds[start : min(start + served, rounds)], random, count_words)
    return tuple(flips)


def _pair(
    blues: tuple[str, ...], reds: list[str], random: Random, count_words: Callable[[Flip], int]
) -> list[Flip]:
    """A random largest matching of red cards to blue ones that leave enough words."""
    red_of: dict[int, int] = {}

    def place(red: int, tried: set[int]) -> bool:
        choices = random.sample(range(len(blues)), len(blues))
        for blue in sorted(choices, key=red_of.__contains__):
            if blue not in tried and count_words(Flip(blues[blue], reds[red])) >= ENOUGH_WORDS:
                tried.add(blue)
                if blue not in red_of or place(red_of[blue], tried):
                    red_of[blue] = red
                    return True
        return False

    unplaced = [red for red in range(len(reds)) if not place(red, set())]
    for red in unplaced:
        free = (blue for blue in range(len(blues)) if blue not in red_of)
        red_of[max(free, key=lambda blue: count_words(Flip(blues[blue], reds[red])))] = red
    blue_of = {red: blue for blue, red in red_of.items()}
    return [Flip(blues[blue_of[red]], card) for red, card in enumerate(reds)]
