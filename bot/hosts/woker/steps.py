"""The screens of a hand in play: what the channel is asked, and each player's own look at it."""

from collections import Counter

from bot.chat.screen import Button, Item, Picker, Screen, bold, code, note
from bot.hosts.woker import bets, hands, seats
from bot.hosts.woker.seats import Woker
from bot.storage.table_model import Seat
from bot.table.screens import done_button, writing_buttons
from games.woker import JOKER, Stage, View, view
from games.woker.deck import spaced
from games.words.wordlist import WordList

_STAGES = {Stage.EXCHANGE: "Exchange", Stage.BETTING: "Betting", Stage.WRITING: "Words"}


def title(seen: View) -> str:
    return f"{seats.heading(seen)} · {_STAGES[seen.stage]}"


def my_cards(open_table: Woker) -> Button:
    return open_table.button("My cards", "cards", "primary")


def in_channel(open_table: Woker) -> Screen:
    state, seen = open_table.state, seats.public(open_table)
    body = [*hands.community(seen.community), *seats.around(open_table, seen)]
    buttons = [[my_cards(open_table)]]
    if seen.stage is Stage.EXCHANGE:
        body.append(
            (f"Look at your cards, and exchange up to {state.most_exchanged}.", *seats.clock(open_table))
        )
    elif seen.stage is Stage.WRITING:
        body.append(
            ("Make words from your cards. DM them to me, or press Enter words.", *seats.clock(open_table))
        )
        buttons[0] += writing_buttons(open_table)
    elif seen.choices:
        owed = f": {seen.choices.call} to call" if seen.choices.call else ""
        body.append((bold(seats.awaited(open_table, seen)), f" to act{owed}.", *seats.clock(open_table)))
        buttons.insert(0, bets.buttons(open_table, seen, seen.choices, in_place=False))
    return Screen(title(seen), body, buttons, picture=seats.picture(open_table, seen))


def private(open_table: Woker, player: str, *, in_dm: bool) -> Screen:
    """A player's cards, and whatever they may do with them now."""
    seen = view(open_table.state, player)
    own = hands.own(seen)
    if not own.cards:
        chips = seen.seats[own.seat].chips
        why = "You are out of chips." if chips == 0 else "You are sitting out."
        back = [[open_table.button("I'm back", "cards", "primary")]] if chips != 0 else []
        return Screen(title(seen), [(why,), *seats.around(open_table, seen)], back)
    body = [*hands.cards(seen), *_exchanged(seen), *seats.around(open_table, seen)]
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
        body += _words_prompt(open_table, seen, in_dm=in_dm)
    else:
        buttons = [] if in_dm else [open_table.button("Refresh", "cards", in_place=True)]
        body.append((waiting(open_table, seen),))
    return Screen(title(seen), body, [buttons] if buttons else [], picker, hands.picture(seen))


def waiting(open_table: Woker, seen: View) -> str:
    folded = "" if seen.seats[hands.own(seen).seat].live else "You are out of this hand. "
    return f"{folded}Waiting for {seats.awaited(open_table, seen)}."


def receipt(open_table: Woker, seen: View, *, by_form: bool) -> Screen:
    reminder = (bold(hands.in_brief(seen)), " · time is up ", open_table.ends)
    buttons = writing_buttons(open_table) if by_form else [done_button(open_table)]
    return Screen(body=[reminder, *hands.receipt(seen, open_table.lexicon)], buttons=[buttons])


def form(open_table: Woker, seat: Seat) -> tuple[str, WordList]:
    seen = view(open_table.state, seat.id)
    return hands.in_brief(seen), hands.own(seen).written


def _exchanged(seen: View) -> list[Item]:
    own = hands.own(seen)
    if not own.discards:
        return []
    return [note(f"Exchanged {spaced(own.discards)} for {spaced(own.cards[-len(own.discards) :])}.")]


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


def _words_prompt(open_table: Woker, seen: View, *, in_dm: bool) -> list[Item]:
    own, options = hands.own(seen), seen.options
    if own.written.parts or (own.play and own.play.words):
        return [
            *hands.receipt(seen, open_table.lexicon),
            ("Send more words, or press Done.", *seats.clock(open_table)),
        ]
    aim = "Each card in a word scores"
    aim += (
        ", and each unused card counts against you." if options.subtracts else ", and the rest cost nothing."
    )
    aim += " Each word needs one of your own cards." if seen.community else ""
    ask = bold("Type your words here." if in_dm else "Press Enter words."), " Then press Done."
    lines: list[Item] = [(*ask, *seats.clock(open_table)), note(aim)]
    return [*lines, hands.example(options, open_table.lexicon)] if _is_first_hand(open_table, seen) else lines


def _is_first_hand(open_table: Woker, seen: View) -> bool:
    own = hands.own(seen)
    return open_table.seat(own.player).newcomer and all(
        score is None for score in seen.seats[own.seat].scores
    )
