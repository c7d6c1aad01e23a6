"""What the player may see."""

from msgspec import Struct

from games.wrummy.board import cards_to_clear
from games.wrummy.deck import Colour, Deck
from games.wrummy.piles import COLUMNS, FOUNDATIONS, WASTE, Pile
from games.wrummy.state import Build, State, Status


class Card(Struct, frozen=True):
    letter: str  # A capital, or ? for a wild.
    colour: Colour

    @property
    def rare(self) -> bool:
        return self.colour in (Colour.ORANGE, Colour.BLUE)


class Column(Struct, frozen=True):
    hidden: int
    cards: tuple[Card, ...]  # The face-up ones, deepest first, so the last is the one that can leave.


class Building(Struct, frozen=True):
    """A word being built. The piles of the view already show its cards moved."""

    target: Pile
    cards: tuple[Card, ...]  # From its first letter.
    next: tuple[tuple[Pile, Card], ...]  # Each card that may be laid now.
    can_finish: bool


class View(Struct, frozen=True):
    step: int
    expert: bool
    status: Status  # STUCK is the one fact drawn from hidden cards: that none of them can help.
    note: str  # What the last action did, as a sentence. It may be empty.
    cheer: str  # Praise for the last action. It is mostly empty.
    other_ways: int  # How many other ways are on offer for the word that has just been typed.
    foundations: tuple[Card, ...]  # Top cards, in the order of `FOUNDATIONS`.
    columns: tuple[Column, ...]  # In the order of `COLUMNS`.
    waste_top: Card | None
    waste: int  # Cards in it, with the top one.
    stock: int
    left: int  # Cards to play before the game is won.
    cleared: int  # Those of the deal that need playing no more.
    building: Building | None
    can_undo: bool
    words: int
    hints: int
    undos: int
    peeks: int

    @property
    def helps(self) -> int:
        return self.hints + self.undos + self.peeks


def view(state: State) -> View:
    shown, deck = state.board_with_build, state.deck
    return View(
        step=state.step,
        expert=state.expert,
        status=state.status,
        note=state.note,
        cheer=state.cheer,
        other_ways=len(state.ways[1:]),
        foundations=_cards(deck, "".join(map(shown.face, FOUNDATIONS))),
        columns=tuple(Column(shown.down[pile], _cards(deck, shown.face(pile))) for pile in COLUMNS),
        waste_top=_card(deck, shown.face(WASTE)) if shown.piles[WASTE] else None,
        waste=len(shown.piles[WASTE]),
        stock=len(shown.stock),
        left=shown.left(state.expert),
        cleared=cards_to_clear(state.expert) - shown.left(state.expert),
        building=_building(state, state.build) if state.build else None,
        can_undo=bool(state.history) and not state.over,
        words=state.words,
        hints=state.hints,
        undos=state.undos,
        peeks=state.peeks,
    )


def _building(state: State, build: Build) -> Building:
    piles = state.board_with_build.piles
    return Building(
        target=build.target,
        cards=_cards(state.deck, state.board.spelling(build.target, build.sources)),
        next=tuple((pile, _card(state.deck, piles[pile][-1])) for pile in build.next),
        can_finish=build.complete,
    )


def _card(deck: Deck, card: str) -> Card:
    return Card(card.upper(), deck.colour(card))


def _cards(deck: Deck, cards: str) -> tuple[Card, ...]:
    return tuple(_card(deck, card) for card in cards)
