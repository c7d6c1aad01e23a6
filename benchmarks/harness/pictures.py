"""Each kind of picture, at random."""

from collections.abc import Callable
from random import Random
from string import ascii_lowercase, ascii_uppercase

from bot.chat.picture import Card, Cards, Colour, Picture, Pile, Podium, Sheet
from games import woker, wrummy

BACK = Card("", "back")


def name(random: Random) -> str:
    return "".join(random.choices(ascii_lowercase, k=random.randint(3, 12))).title()


def dealt(random: Random, count: int) -> tuple[Card, ...]:
    deck = woker.STANDARD_DECK
    return tuple(
        Card(card.upper(), "wild" if card == "?" else "plain", str(deck.points[card]))
        for card in random.sample(deck.cards, count)
    )


def flip(random: Random) -> Picture:
    red = random.choice([*ascii_uppercase, "K/O/P", "3"])
    return Cards(name(random), (Pile("", (Card(random.choice(ascii_uppercase), "blue"), Card(red, "red"))),))


def hand(random: Random) -> Picture:
    return Cards("", (Pile("Your hand", dealt(random, 9)),))


def community(random: Random) -> Picture:
    return Cards("", (Pile("On the table", (*dealt(random, 2), BACK, BACK)), Pile("Yours", dealt(random, 5))))


def stud(random: Random) -> Picture:
    """The tallest of WOKER's pictures: what a full table has face up, at the last card."""
    return Cards("", tuple(Pile(name(random), dealt(random, 4) + (BACK,) * 5) for _ in range(8)))


def showdown(random: Random) -> Picture:
    """The largest that is drawn. A showdown of more hands is text alone."""

    def seat() -> Pile:
        cards, split = dealt(random, 9), random.randint(2, 8)
        label = f"{name(random)}: {random.randint(2, 40)} points"
        return Pile(label, (*cards[:split], Card("", "gap"), *cards[split:]))

    return Cards("", (Pile("On the table", dealt(random, 4)), *(seat() for _ in range(4))))


def board(random: Random) -> Picture:
    deck = wrummy.STANDARD_DECK
    marks: dict[Colour, str] = {"green": "", "orange": "★", "blue": "★", "wild": ""}
    colours = {str(colour): colour for colour in marks}

    def drawn(count: int) -> tuple[Card, ...]:
        kinds = [(card.upper(), colours[deck.colour(card)]) for card in random.sample(deck.cards, count)]
        return tuple(Card(letter, colour, marks[colour]) for letter, colour in kinds)

    tops = (Pile(label, drawn(1)) for label in ("F1", "F2", "F3", "F4", "Waste"))
    rows = *tops, Pile("Stock 70", (BACK,))
    return Cards(
        "", rows, tuple(Pile(str(n + 1), (BACK,) * n + drawn(random.randint(0, 6))) for n in range(7))
    )


def sheet(random: Random, players: int = 20) -> Picture:
    rows = [
        (f"{n + 1}", name(random), *(str(random.randint(0, 30)) for _ in range(4))) for n in range(players)
    ]
    return Sheet("", (("", "Player", "R1", "R2", "R3", "Total"), *rows))


def podium(random: Random) -> Picture:
    return Podium("", tuple((rank, name(random), f"{random.randint(2, 99)} points") for rank in (1, 2, 3)))


KINDS: tuple[Callable[[Random], Picture], ...] = (flip, hand, community, stud, showdown, board, sheet, podium)
