"""Wrummy on the page. adapters/web/static/wrummy.js draws it."""

from collections.abc import Sequence
from functools import cache

from msgspec import Struct

from bot.for_games import Button, Card, OpenTable, counted
from bot.hosts.wrummy import layout, screens
from bot.hosts.wrummy.solo import Solo
from games import wrummy
from games.wrummy import COLUMNS, FOUNDATIONS, OtherWay, Play, Stack, Status, Undo, View, notate
from games.wrummy.notation import read_move
from games.wrummy.piles import WASTE
from games.wrummy.wording import quote

_pictured = cache(layout.pictured)  # A deck has few different cards.


class Pile(Struct, frozen=True, array_like=True):
    id: str  # As it is typed.
    name: str
    hidden: int
    cards: Sequence[Card]  # Face up, with the one that can leave last.


class Offer(Struct, frozen=True, array_like=True):
    label: str
    line: str  # The move, as it is typed.


class Building(Struct, frozen=True):
    target: str
    cards: Sequence[Card]
    next: Sequence[str]  # The piles whose card may be laid now.
    finish: str | None  # The word, once it can be played.


class WrummyPage(Struct, frozen=True, omit_defaults=True, tag="wrummy", tag_field="kind"):
    heading: str
    said: str
    cheer: str = ""
    figures: str = ""
    left: int = 0
    cleared: int = 0
    stock: int = 0
    piles: Sequence[Pile] = ()  # The waste, the foundations and the columns. Empty until the deal.
    building: Building | None = None
    hint: str = ""  # The move that a hint offers, as it is typed.
    hinted: Sequence[str] = ()  # Its target, and then the pile of each of its cards.
    offers: Sequence[Offer] = ()
    can_undo: bool = False
    won: bool = False
    menu: Sequence[Button] = ()


def page(open_table: OpenTable[Solo]) -> WrummyPage:
    solo = open_table.state
    heading = screens.title(solo, open_table.lexicon.language.code)
    if solo.game is None:
        return WrummyPage(heading, "Shuffling until I have a deal that can be won…")
    seen, hint = wrummy.view(solo.game), read_move(solo.hinted) if solo.hinted else None
    hinted = (hint.target, *hint.sources) if isinstance(hint, Play) else ()
    return WrummyPage(
        heading=heading,
        said=_said(solo, seen),
        cheer=seen.cheer,
        figures=" · ".join([counted(seen.words, "word"), *screens.helps(seen)]),
        left=seen.left,
        cleared=seen.cleared,
        stock=seen.stock,
        piles=_piles(seen),
        building=_building(open_table, seen),
        hint=solo.hinted,
        hinted=list(map(str, (hint.target, hint.source) if isinstance(hint, Stack) else hinted)),
        offers=_offers(open_table, seen),
        menu=[open_table.button("2-letter words", "twos")],
        can_undo=seen.can_undo,
        won=seen.status is Status.WON,
    )


def _said(solo: Solo, seen: View) -> str:
    if solo.wants_hint:
        return "Looking for a win from here…"
    if seen.status is Status.STUCK and not (seen.building or solo.hinted):
        return "You are stuck: no draw or move leads anywhere. Undo, or resign."
    if seen.step == 0:
        goal = "play every card onto the foundations" if solo.expert else "use up the stock and the waste"
        return f"To win, {goal}. Tap a foundation (F1 to F4), then the cards that make it a word."
    return seen.note


def _piles(seen: View) -> list[Pile]:
    waste = _faces([seen.waste_top] if seen.waste_top else [])
    tops = zip(FOUNDATIONS, seen.foundations, strict=True)
    columns = zip(COLUMNS, seen.columns, strict=True)
    return [
        Pile(str(WASTE), "waste", seen.waste - len(waste), waste),
        *(Pile(str(pile), pile.phrase, 0, _faces([card])) for pile, card in tops),
        *(Pile(str(pile), pile.phrase, column.hidden, _faces(column.cards)) for pile, column in columns),
    ]


def _building(open_table: OpenTable[Solo], seen: View) -> Building | None:
    if (build := seen.building) is None:
        return None
    word = quote("".join(card.letter for card in build.cards).lower(), open_table.lexicon, "•••")
    following = [str(pile) for pile, _ in build.next]
    return Building(str(build.target), _faces(build.cards), following, word if build.can_finish else None)


def _offers(open_table: OpenTable[Solo], seen: View) -> list[Offer]:
    solo = open_table.state
    if solo.way_back > 1:
        return [Offer(f"Undo {solo.way_back} moves", notate(Undo(solo.way_back)))]
    ways = wrummy.ways_on_offer(solo.dealt, open_table.lexicon) if seen.other_ways else []
    return [Offer(way.label, notate(OtherWay(number))) for number, way in enumerate(ways[1:], start=2)]


def _faces(cards: Sequence[wrummy.Card]) -> list[Card]:
    return list(map(_pictured, cards))
