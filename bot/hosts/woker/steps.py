"""The screens of a hand in play: what the channel is asked, and each player's own look at it."""

from collections import Counter
from collections.abc import Collection

from msgspec.structs import replace

from bot.for_games import (
    Button,
    Item,
    Picker,
    Screen,
    Seat,
    WordList,
    bold,
    code,
    done_button,
    note,
    rows_of,
    writing_buttons,
)
from bot.hosts.woker import bets, hands, seats
from bot.hosts.woker.seats import Woker
from games.woker import JOKER, Event, Happening, Stage, View, view
from games.woker.deck import spaced

_PHONE_ROW = 3  # Buttons.
_STAGES = {Stage.EXCHANGE: "Exchange", Stage.BETTING: "Betting", Stage.WRITING: "Words"}


def title(seen: View) -> str:
    return f"{seats.heading(seen)} · {_STAGES[seen.stage]}"


def my_cards(open_table: Woker) -> Button:
    return open_table.button("My cards", "cards", "primary")


def in_channel(open_table: Woker) -> Screen:
    state, seen = open_table.state, seats.public(open_table)
    shared = [*hands.community(seen.community), *seats.face_up(open_table, seen)]
    only_watched = bets.are_all_by_dm(open_table)
    body = [*shared, *seats.around(open_table, seen, marks_turn=not only_watched)]
    buttons = [my_cards(open_table)]
    if seen.stage is Stage.EXCHANGE:  # This message is never edited, so it has no clock to grow old.
        body.append((f"Look at your cards, and exchange up to {state.most_exchanged}.",))
        body.append(note(f"The exchange lasts {seen.options.turn_seconds} seconds at most."))
    elif seen.stage is Stage.WRITING:
        body.append(
            ("Make words from your cards. DM them to me, or press Enter words.", *seats.clock(open_table))
        )
        buttons += writing_buttons(open_table)
    elif seen.choices and not only_watched:
        owed = f": {seen.choices.call} to call" if seen.choices.call else ""
        body.append((bold(seats.awaited(open_table, seen)), f" to act{owed}.", *seats.clock(open_table)))
        buttons = [*bets.buttons(open_table, seen, seen.choices, in_place=False), *buttons]
    rows = rows_of(buttons, _PHONE_ROW)
    return Screen(title(seen), body, rows, picture=seats.picture(open_table, seen), pictured=len(shared))


def private(open_table: Woker, player: str, *, in_dm: bool, latest: Collection[str] = ()) -> Screen:
    """A player's cards, and whatever they may do with them now. `latest` is entries to give verdicts on."""
    seen = view(open_table.state, player)
    own = hands.own(seen)
    # A DM is not edited for every check, so it does not say whose turn it is.
    table = [*seats.face_up(open_table, seen), *seats.around(open_table, seen, marks_turn=not in_dm)]
    if not own.cards:
        chips = seen.seats[own.seat].chips
        why = "You are out of chips." if chips == 0 else "You are sitting out."
        back = [[open_table.button("I'm back", "cards", "primary")]] if chips != 0 else []
        return Screen(title(seen), [(why,), *hands.community(seen.community), *table], back)
    body = [*hands.cards(seen, open_table.lexicon), *_exchanged(seen), *table]
    picker = None
    if own.may_exchange:
        buttons = [open_table.button("Keep all", "keep", this_step=True, in_place=True)]
        picker = _picker(open_table, seen)
        body += _exchange_prompt(open_table, seen, in_dm=in_dm)
    elif own.may_bet:
        buttons = bets.buttons(open_table, seen, own.may_bet, in_place=True)
        body += bets.prompt(open_table, own.may_bet, in_dm=in_dm)
    elif own.may_write:
        buttons = [done_button(open_table)] if in_dm else writing_buttons(open_table)
        buttons = [b for b in buttons if not (open_table.seat(player).done and b == done_button(open_table))]
        body += _words_prompt(open_table, seen, latest, in_dm=in_dm)
    else:
        buttons = [] if in_dm else [open_table.button("Refresh", "cards", in_place=True)]
        body.append((waiting(open_table, seen, by_name=not in_dm),))
    screen = Screen(title(seen), body, rows_of(buttons, _PHONE_ROW), picker)
    is_receipt = own.may_write and _has_words(seen)  # It changes with every word: an upload would slow it.
    if is_receipt or open_table.seat(player).text_only:
        return screen
    return replace(screen, picture=hands.picture(seen), pictured=len(hands.held(seen)))


def waiting(open_table: Woker, seen: View, *, by_name: bool = True) -> str:
    folded = "" if seen.seats[hands.own(seen).seat].live else "You are out of this hand. "
    return f"{folded}Waiting for {seats.awaited(open_table, seen) if by_name else 'the others'}."


def form(open_table: Woker, seat: Seat) -> tuple[str, WordList]:
    seen = view(open_table.state, seat.id)
    return hands.in_brief(seen), hands.own(seen).written


def _exchanged(seen: View) -> list[Item]:
    own = hands.own(seen)
    if seen.stage is Stage.WRITING and _has_words(seen):
        return []
    if own.discards:
        return [note(f"Exchanged {spaced(own.discards)} for {spaced(own.cards[-len(own.discards) :])}.")]
    has_kept = seen.stage is Stage.EXCHANGE and Event(Happening.EXCHANGE, own.seat) in seen.log
    return [note("Kept every card.")] if has_kept else []


def _exchange_prompt(open_table: Woker, seen: View, *, in_dm: bool) -> list[Item]:
    own, points = hands.own(seen), seen.options.deck.points
    then = " Betting comes next." if seen.options.betting else " Words come next."
    lines: list[Item] = [(bold(f"Exchange up to {own.may_exchange} cards."), then, *seats.clock(open_table))]
    if _is_first_hand(open_table, seen):
        lines.append(note("The aim is to spend every card on words, so give up those that do not fit."))
    if in_dm:
        costly = sorted(own.cards, key=lambda card: (card == JOKER, -points[card]))[:2]
        lines.append(
            note("Type the cards to give up, such as ", code(" ".join(costly)), ", or ", code("keep"), ".")
        )
    return lines


def _picker(open_table: Woker, seen: View) -> Picker:
    own = hands.own(seen)
    met: Counter[str] = Counter()
    options = []
    for card in own.cards:
        met[card] += 1  # Values must differ, so a second E is e2.
        options.append((card + (str(met[card]) if met[card] > 1 else ""), card.upper()))
    action = open_table.action("exchange", this_step=True, in_place=True)
    return Picker("Cards to exchange", action, tuple(options), own.may_exchange)


def _has_words(seen: View) -> bool:
    own = hands.own(seen)
    return bool(own.written.parts or (own.play and own.play.words))


def _words_prompt(open_table: Woker, seen: View, latest: Collection[str], *, in_dm: bool) -> list[Item]:
    options = seen.options
    if _has_words(seen):
        invitation = [] if hands.own(seen).written.closed else ["You can send more words."]
        more = note(*invitation, *seats.clock(open_table))
        return [*hands.receipt(seen, open_table.lexicon, latest), more]
    aim = "Each card in a word scores"
    aim += (
        ", and each unused card counts against you." if options.subtracts else ", and the rest cost nothing."
    )
    aim += " Each word needs one of your own cards." if seen.community else ""
    ask = bold("Type your words here." if in_dm else "Press Enter words."), " Then press Done."
    lines: list[Item] = [(*ask, *seats.clock(open_table)), note(aim)]
    return (
        [*lines, *hands.example(options, open_table.lexicon)] if _is_first_hand(open_table, seen) else lines
    )


def _is_first_hand(open_table: Woker, seen: View) -> bool:
    own = hands.own(seen)
    return open_table.seat(own.player).newcomer and all(
        score is None for score in seen.seats[own.seat].scores
    )
