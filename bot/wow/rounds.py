"""The screens of an open round: the flip, and the receipt for a list."""

from collections import defaultdict

from bot.phrases import counted, shown
from bot.screen import Button, Item, Line, Screen, bold, joined, note, struck
from bot.table.screens import done_button, seat_name, writing_buttons
from bot.table.sitting import Sitting
from games.wow.cards import LONG, SHORTEST, Flip, either
from games.wow.state import State
from games.wow.view import OwnList, View

Wow = Sitting[State]
_OFFERED_ON_RECEIPT = 2


def cards(flip: Flip) -> str:
    first, last = ("/".join(card.upper()) for card in (flip.first, flip.last))
    return f"🟦 {first} … 🟥 {last}" + (" letters" if flip.length else "")


def heading(view: View) -> str:
    of = "" if view.options.race else f" of {view.options.rounds}"
    return f"Round {view.number}{of} · {cards(view.flip)}"


def rule(view: View) -> Line:
    flip = view.flip
    start = ("Words that start with ", bold(either(flip.first)))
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


def flip_in_channel(sitting: Wow, view: View) -> Screen:
    reader = seat_name(sitting.seat(view.order[0]))
    body: list[Item] = [
        rule(view),
        ("Time is up ", sitting.ends, ". DM me your words, or press Enter words."),
    ]
    return Screen(heading(view), [*body, note(f"{reader} reads first.")], [writing_buttons(sitting)])


def flip_in_dm(sitting: Wow, view: View, player: str) -> Screen:
    body: list[Item] = [rule(view), ("Time is up ", sitting.ends, ". Type your words here.")]
    if view.sheet and player in view.sheet[-1]:
        body += _last_round(sitting, view, player)
    return Screen(heading(view), body, [[done_button(sitting)]])


def receipt(sitting: Wow, view: View, own: OwnList, *, by_form: bool) -> Screen:
    lexicon = sitting.work.house.lexicon
    good = [verdict for verdict in own.verdicts if verdict.points]
    body: list[Item] = []
    if own.overflows:
        body.append((bold(f"Your list is full at {own.limit} entries,"), " so I have not taken the rest."))
    if good:
        worth = counted(sum(verdict.points for verdict in good), "point")
        words = (
            scored(shown(v.word, lexicon), v.points) + (f" (for {v.entry})" if v.entry != v.word else "")
            for v in good
        )
        body.append(("✅ ", bold(f"{counted(len(good), 'word')}, up to {worth}: "), ", ".join(words)))
    refused = defaultdict(list)
    for verdict in own.verdicts:
        if verdict.fault:
            refused[verdict.fault].append(shown(verdict.entry, lexicon))
    for fault, entries in refused.items():
        body.append(("❌ ", ", ".join(entries), f": {fault}"))
    if not own.verdicts:
        body.append(("Your list is empty.",))
    if view.appeals:
        appealed = ", ".join(shown(appeal.entry, lexicon) for appeal in view.appeals)
        body.append(note(f"The table will vote after the reveal on: {appealed}"))
    reminder = (cards(view.flip), " · time is up ", sitting.ends)
    buttons = [writing_buttons(sitting) if by_form else [done_button(sitting)]]
    if offers := appeal_buttons(sitting, own.appealable[-_OFFERED_ON_RECEIPT:]):
        more = [sitting.button("Appeal another", "appeal", this_step=True)]
        buttons.append(offers + (more if len(own.appealable) > _OFFERED_ON_RECEIPT else []))
    return Screen(body=[reminder, *body], buttons=buttons)


def appeal_buttons(sitting: Wow, entries: list[str]) -> list[Button]:
    lexicon = sitting.work.house.lexicon
    judge = sitting.state.judge(lexicon)
    buttons = []
    for entry in entries:
        for word in judge.offers(entry):
            label = f"Appeal {shown(entry, lexicon)}" + (f" as {word}" if word != entry else "")
            verb = f"appeal {entry}" + (f" {word}" if word != entry else "")
            buttons.append(sitting.button(label, verb, this_step=True))
    return buttons


def scored(word: str, points: int) -> str:
    return f"{word} ({points})" if points > 1 else word


def crossed_out(sitting: Wow, view: View, player: str) -> list[Line]:
    """Each word of theirs that another read first, and who that was."""
    lexicon = sitting.work.house.lexicon
    return [
        (struck(shown(reading.crossed[player], lexicon)), f" by {sitting.name(reading.player)}")
        for reading in view.readings
        if player in reading.crossed
    ]


def read_by(sitting: Wow, view: View, player: str) -> list[str]:
    lexicon = sitting.work.house.lexicon
    return [scored(shown(r.word, lexicon), r.points) for r in view.readings if r.player == player]


def total(view: View, player: str) -> str:
    target = next(seat.target for seat in view.players if seat.id == player)
    return f"{view.totals[player]} of {target}" if target else str(view.totals[player])


def _last_round(sitting: Wow, view: View, player: str) -> list[Item]:
    words = ", ".join(read_by(sitting, view, player))
    lines: list[Item] = [
        note(f"Last round you scored {view.sheet[-1][player]}", f": {words}." if words else ".")
    ]
    if crossed := crossed_out(sitting, view, player):
        lines.append(note("Crossed out: ", *joined(crossed)))
    leaders = sorted(view.totals, key=lambda other: -view.totals[other])[:3]
    shown_players = leaders if player in leaders else [*leaders, player]
    scores = (
        f"{'you' if other == player else sitting.name(other)} {total(view, other)}" for other in shown_players
    )
    return [*lines, note(f"Totals: {', '.join(scores)}")]
