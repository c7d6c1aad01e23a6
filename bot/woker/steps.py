"""The screens of a hand in play: what the channel is asked, and each player's own look at it."""

from collections import Counter

from bot.screen import Button, Item, Picker, Screen, bold, code, note
from bot.table.model import Seat
from bot.table.screens import done_button, writing_buttons
from bot.woker import bets, hands, seats
from bot.woker.seats import Woker
from games.woker import JOKER, Stage, View, view
from games.woker.deck import spaced
from games.words.wordlist import WordList

_STAGES = {Stage.EXCHANGE: "Exchange", Stage.BETTING: "Betting", Stage.WRITING: "Words"}


def title(seen: View) -> str:
    return f"{seats.heading(seen)} · {_STAGES[seen.stage]}"


def my_cards(sitting: Woker) -> Button:
    return sitting.button("My cards", "cards", "primary")


def in_channel(sitting: Woker) -> Screen:
    state, seen = sitting.state, seats.public(sitting)
    body = [*hands.community(seen.community), *seats.around(sitting, seen)]
    buttons = [[my_cards(sitting)]]
    if seen.stage is Stage.EXCHANGE:
        body.append(
            (f"Look at your cards, and exchange up to {state.most_exchanged}.", *seats.clock(sitting))
        )
    elif seen.stage is Stage.WRITING:
        body.append(
            ("Make words from your cards. DM them to me, or press Enter words.", *seats.clock(sitting))
        )
        buttons[0] += writing_buttons(sitting)
    elif seen.choices:
        owed = f": {seen.choices.call} to call" if seen.choices.call else ""
        body.append((bold(seats.awaited(sitting, seen)), f" to act{owed}.", *seats.clock(sitting)))
        buttons.insert(0, bets.buttons(sitting, seen, seen.choices, in_place=False))
    return Screen(title(seen), body, buttons, picture=seats.picture(sitting, seen))


def private(sitting: Woker, player: str, *, in_dm: bool) -> Screen:
    """A player's cards, and whatever they may do with them now."""
    seen = view(sitting.state, player)
    own = hands.own(seen)
    if not own.cards:
        chips = seen.seats[own.seat].chips
        why = "You are out of chips." if chips == 0 else "You are sitting out."
        back = [[sitting.button("I'm back", "cards", "primary")]] if chips != 0 else []
        return Screen(title(seen), [(why,), *seats.around(sitting, seen)], back)
    body = [*hands.cards(seen), *_exchanged(seen), *seats.around(sitting, seen)]
    picker = None
    if own.may_exchange:
        buttons = [sitting.button("Keep all", "keep", this_step=True, in_place=True)]
        picker = _picker(sitting, seen)
        body += _exchange_prompt(sitting, seen, in_dm=in_dm)
    elif own.may_bet:
        buttons = bets.buttons(sitting, seen, own.may_bet, in_place=True)
        body += bets.prompt(sitting, own.may_bet, in_dm=in_dm)
    elif own.may_write:
        buttons = [done_button(sitting)] if in_dm else writing_buttons(sitting)
        body += _words_prompt(sitting, seen, in_dm=in_dm)
    else:
        buttons = [] if in_dm else [sitting.button("Refresh", "cards", in_place=True)]
        body.append((waiting(sitting, seen),))
    return Screen(title(seen), body, [buttons] if buttons else [], picker, hands.picture(seen))


def waiting(sitting: Woker, seen: View) -> str:
    folded = "" if seen.seats[hands.own(seen).seat].live else "You are out of this hand. "
    return f"{folded}Waiting for {seats.awaited(sitting, seen)}."


def receipt(sitting: Woker, seen: View, *, by_form: bool) -> Screen:
    reminder = (bold(hands.in_brief(seen)), " · time is up ", sitting.ends)
    buttons = writing_buttons(sitting) if by_form else [done_button(sitting)]
    return Screen(body=[reminder, *hands.receipt(seen, sitting.lexicon)], buttons=[buttons])


def form(sitting: Woker, seat: Seat) -> tuple[str, WordList]:
    seen = view(sitting.state, seat.id)
    return hands.in_brief(seen), hands.own(seen).written


def _exchanged(seen: View) -> list[Item]:
    own = hands.own(seen)
    if not own.discards:
        return []
    return [note(f"Exchanged {spaced(own.discards)} for {spaced(own.cards[-len(own.discards) :])}.")]


def _exchange_prompt(sitting: Woker, seen: View, *, in_dm: bool) -> list[Item]:
    own, points = hands.own(seen), seen.options.deck.points
    then = " Betting comes next." if seen.options.betting else " Words come next."
    lines: list[Item] = [(bold(f"Exchange up to {own.may_exchange} cards."), then, *seats.clock(sitting))]
    if _is_first_hand(sitting, seen):
        lines.append(note("The aim is to spend every card on words, so give up those that do not fit."))
    if in_dm:
        costly = sorted(own.cards, key=lambda card: (card == JOKER, -points[card]))[:2]
        lines.append(
            note("Type the cards to give up, such as ", code(" ".join(costly)), ", or ", code("keep"), ".")
        )
    return lines


def _picker(sitting: Woker, seen: View) -> Picker:
    own = hands.own(seen)
    met: Counter[str] = Counter()
    options = []
    for card in own.cards:
        met[card] += 1  # Values must differ, so a second E is e2.
        options.append((card + (str(met[card]) if met[card] > 1 else ""), card.upper()))
    action = sitting.action("exchange", this_step=True, in_place=True)
    return Picker("Cards to exchange", action, tuple(options), own.may_exchange)


def _words_prompt(sitting: Woker, seen: View, *, in_dm: bool) -> list[Item]:
    own, options = hands.own(seen), seen.options
    if own.written.parts or (own.play and own.play.words):
        return [
            *hands.receipt(seen, sitting.lexicon),
            ("Send more words, or press Done.", *seats.clock(sitting)),
        ]
    aim = "Each card in a word scores"
    aim += (
        ", and each unused card counts against you." if options.subtracts else ", and the rest cost nothing."
    )
    aim += " Each word needs one of your own cards." if seen.community else ""
    ask = bold("Type your words here." if in_dm else "Press Enter words."), " Then press Done."
    lines: list[Item] = [(*ask, *seats.clock(sitting)), note(aim)]
    return [*lines, hands.example(options, sitting.lexicon)] if _is_first_hand(sitting, seen) else lines


def _is_first_hand(sitting: Woker, seen: View) -> bool:
    own = hands.own(seen)
    return sitting.seat(own.player).newcomer and all(score is None for score in seen.seats[own.seat].scores)
