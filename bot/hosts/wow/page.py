"""WOW on the page. adapters/web/static/wow.js draws it."""

from collections.abc import Sequence
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from bot.for_games import Button, Card, Item, Lexicon, Line, Screen, list_limit_lines, shown
from bot.hosts.wow import appeals, receipts, rounds, scores
from bot.hosts.wow.rounds import Wow
from games.wow.judge import Judge, Verdict
from games.wow.view import OwnList, View, own_list, view


class Entry(Struct, frozen=True, array_like=True):
    """One of the viewer's own."""

    text: str
    points: int
    remark: str  # Why it does not count, or what was typed if it counts as another word.


class Seat(Struct, frozen=True, omit_defaults=True):
    name: str
    total: str
    words: int | None = None  # How many valid words they have. None if they are not writing.
    gained: int = 0  # In the round revealed.
    you: bool = False
    done: bool = False


class Reading(Struct, frozen=True, array_like=True):
    seat: int
    word: str
    points: int
    crossed: list[int]  # The other seats that had it.


class WowPage(Struct, frozen=True, omit_defaults=True, tag="wow", tag_field="kind"):
    heading: str
    cards: Sequence[Card]
    rule: Line
    may_write: bool = False
    entries: Sequence[Entry] = ()
    seats: Sequence[Seat] = ()  # In the order of reading.
    readings: Sequence[Reading] | None = None  # None until the reveal.
    notes: Sequence[Item] = ()
    appeals: Sequence[Button] = ()
    onward: Sequence[Button] = ()  # For a game whose next round waits for a press.
    ballots: Sequence[Screen] = ()


def page(open_table: Wow, viewer: str) -> WowPage:
    state, table, lexicon = open_table.state, open_table.table, open_table.lexicon
    public, order = _public(open_table)
    seats = [
        replace(seat, you=True) if each == viewer else seat
        for each, seat in zip(order, public.seats, strict=True)
    ]
    drawn = replace(public, seats=seats, ballots=appeals.ballots_for(open_table, viewer))
    if viewer not in state.lists or state.player(viewer).away:
        return drawn
    own = own_list(state, viewer, lexicon)
    return replace(
        drawn,
        may_write=not (state.revealed or table.stop),
        entries=[_entry(verdict, own, lexicon) for verdict in own.verdicts],
        notes=public.notes or list_limit_lines(own.written, state.options.seconds),
        appeals=() if table.solo or not own.appealable else receipts.offered_appeals(open_table, own),
    )


@lru_cache(maxsize=64)
def _public(open_table: Wow) -> tuple[WowPage, list[str]]:
    """What every page at the table shows, and the player in each of its seats."""
    lexicon = open_table.lexicon
    seen = view(open_table.state, None, lexicon, with_example=False)
    order = [*seen.order, *(p.id for p in seen.players if p.id not in seen.order and not p.away)]
    judge = open_table.state.judge(lexicon)
    drawn = WowPage(
        heading=rounds.round_name(seen),
        cards=rounds.picture(seen.flip).rows[0].cards,
        rule=rounds.rule(seen, lexicon.language),
        seats=[_seat(open_table, seen, judge, player) for player in order],
    )
    if not seen.revealed:
        return drawn, order
    readings = [
        Reading(order.index(r.player), shown(r.word, lexicon), r.points, list(map(order.index, r.crossed)))
        for r in seen.readings
    ]
    return replace(drawn, readings=readings, notes=scores.worth_knowing(open_table, seen)), order


def _entry(verdict: Verdict, own: OwnList, lexicon: Lexicon) -> Entry:
    typed = shown(verdict.entry, lexicon)
    if verdict.fault:
        return Entry(typed, 0, "appealed" if verdict.entry in own.appealed else verdict.fault)
    if verdict.entry != verdict.word:
        return Entry(shown(verdict.word, lexicon), verdict.points, f"for {typed}")
    likelier = own.likelier.get(verdict.word)
    return Entry(typed, verdict.points, f"did you mean {lexicon.written(likelier)}?" if likelier else "")


def _seat(open_table: Wow, seen: View, judge: Judge, player: str) -> Seat:
    state, seat, words = open_table.state, open_table.seat(player), None
    if not (seen.revealed or seat.level) and player in state.lists:
        verdicts = judge.verdicts(state.lists[player].entries, {})
        words = sum(verdict.points > 0 for verdict in verdicts)
    return Seat(
        name=open_table.marked_name(player),
        total=rounds.total(seen, player),
        words=words,
        gained=seen.sheet[-1].get(player, 0) if seen.revealed else 0,
        done=seat.done,
    )
