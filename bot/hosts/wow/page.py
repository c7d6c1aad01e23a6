"""WOW on the page. adapters/web/static/wow.js draws it."""

from collections.abc import Sequence

from msgspec import Struct

from bot.chat.phrases import shown
from bot.chat.picture import Card
from bot.chat.screen import Button, Item, Line, Screen
from bot.hosts.wow import appeals, receipts, rounds, scores
from bot.hosts.wow.rounds import Wow
from bot.table.screens import list_is_shut
from games.wow.judge import Verdict
from games.wow.view import View, view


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
    seen = view(open_table.state, viewer, open_table.lexicon)
    own, order, alone = seen.own, list(seen.order), open_table.table.solo
    order += [player.id for player in seen.players if player.id not in order and not player.away]
    readings, notes = None, list_is_shut(own.written, seen.options.seconds) if own else []
    if seen.revealed:
        readings = [
            Reading(
                order.index(each.player),
                shown(each.word, open_table.lexicon),
                each.points,
                [order.index(player) for player in each.crossed],
            )
            for each in seen.readings
        ]
        notes = scores.worth_knowing(open_table, view(open_table.state, None, open_table.lexicon))
    return WowPage(
        heading=rounds.round_name(seen),
        cards=rounds.picture(seen.flip).rows[0].cards,
        rule=rounds.rule(seen),
        may_write=own is not None and not seen.revealed and not open_table.table.stop,
        entries=_entries(open_table, own.verdicts, own.appealed) if own else (),
        seats=[_seat(open_table, seen, player, viewer) for player in order if order[1:] or not alone],
        readings=readings,
        notes=notes,
        appeals=receipts.offered_appeals(open_table, own) if own and not alone else (),
        ballots=appeals.ballots_for(open_table, viewer),
    )


def _entries(open_table: Wow, verdicts: Sequence[Verdict], appealed: Sequence[str]) -> list[Entry]:
    lexicon = open_table.lexicon

    def entry(verdict: Verdict) -> Entry:
        typed = shown(verdict.entry, lexicon)
        if verdict.fault:
            return Entry(typed, 0, "appealed" if verdict.entry in appealed else verdict.fault)
        remark = "" if verdict.entry == verdict.word else f"for {typed}"
        return Entry(shown(verdict.word, lexicon), verdict.points, remark)

    return list(map(entry, verdicts))


def _seat(open_table: Wow, seen: View, player: str, viewer: str) -> Seat:
    state, seat, words = open_table.state, open_table.seat(player), None
    if not (seen.revealed or seat.level) and player in state.lists:
        verdicts = state.judge(open_table.lexicon).verdicts(state.lists[player].entries, {})
        words = sum(verdict.points > 0 for verdict in verdicts)
    return Seat(
        name=open_table.marked_name(player),
        total=rounds.total(seen, player),
        words=words,
        gained=seen.sheet[-1].get(player, 0) if seen.revealed else 0,
        you=player == viewer,
        done=seat.done,
    )
