"""Makes a player's exchange or bet from what they said, and answers it."""

from msgspec.structs import replace

from bot.for_games import MISTAKE, Detour, Heard, Refusal, Screen, Seat, tidy
from bot.hosts.woker import hands, steps, typed
from bot.hosts.woker.seats import Woker
from games.woker import Bet, Exchange, Stage, State, apply, view
from games.woker.deck import lacking, spaced
from games.woker.moves import NOT_NOW


def hear(open_table: Woker, seat: Seat, text: str) -> Heard[State]:
    """A DM during an exchange or a betting round. Every mistake is answered, since a clock is running."""
    before = open_table.state
    if not text.strip():
        return Heard.unchanged(before, None)
    try:
        _check_not_words(open_table, seat, text)
        after = after_move(open_table, seat, text)
    except Refusal as refusal:
        return Heard.unchanged(before, _refused(open_table, seat, refusal))
    return Heard(after, _no_answer)


def after_move(open_table: Woker, seat: Seat, text: str) -> State:
    """The state after the exchange or bet that `text` asks for."""
    state = open_table.state
    seen = view(state, seat.id)
    own = hands.own(seen)
    action: Exchange | Bet
    if not seen.seats[own.seat].live:
        raise Refusal(steps.waiting(open_table, seen))
    if own.may_exchange and any(
        map(open_table.lexicon.hides_slur, typed.words(text, open_table.lexicon.letters).split())
    ):
        raise Refusal("Name the cards one by one, with spaces between, or say keep.")
    if own.may_exchange:
        named = typed.respelt(text, own.cards, open_table.lexicon.language)
        action = Exchange(seat.id, typed.discards(named, own.cards, open_table.lexicon.letters))
    elif own.may_bet:
        action = Bet(seat.id, *typed.bet(text, own.may_bet, max(other.bet for other in seen.seats)))
    else:
        why = "Your hand has had its exchange." if state.stage is Stage.EXCHANGE else "It is not your turn."
        raise Refusal(f"{why} {steps.waiting(open_table, seen)}")
    return apply(state, action, open_table.lexicon)


def check_stage(open_table: Woker, wanted: Stage) -> None:
    state = open_table.state
    if state.stage is wanted:
        return
    if wanted is Stage.BETTING and not state.options.betting:
        raise Refusal("This game has no betting.")
    raise Detour(NOT_NOW[state.stage], steps.my_cards(open_table))


async def _no_answer() -> None:
    """A move needs none, since `dms` shows what came of it."""


def _refused(open_table: Woker, seat: Seat, refusal: Refusal) -> Screen:
    """The player's DM as it stands, with the reason under it, and any button that does what they meant."""
    screen = steps.private(open_table, seat.id, in_dm=True)
    offers = refusal.buttons if isinstance(refusal, Detour) else ()
    meant = [button for button in offers if button != steps.my_cards(open_table)]
    return replace(
        screen,
        body=[*screen.body, (MISTAKE, tidy(str(refusal), open_table.lexicon))],
        buttons=[*screen.buttons, meant] if meant else screen.buttons,
    )


def _check_not_words(open_table: Woker, seat: Seat, text: str) -> None:
    """Someone who sends `cat` too early must not lose their C, A and T.

    The dictionary is asked only about letters that would otherwise be exchanged, or the answer would be a
    way to try words at no cost.
    """
    own = hands.own(view(open_table.state, seat.id))
    if not own.may_exchange or typed.is_order(text):
        return
    if typed.is_bet(text):
        check_stage(open_table, Stage.BETTING)
    if not (cards := typed.doubtful(text, open_table.lexicon.letters)):
        return
    early = "Words come later. First type the cards to give up, with spaces between, or keep."
    if len(cards) > own.may_exchange or lacking(own.cards, cards):
        if set(cards) & set("aeiouy?"):  # Otherwise they meant cards, and are told what is wrong with those.
            raise Refusal(early)
    elif typed.are_words(text, open_table.lexicon):
        label, verb = f"Exchange {spaced(cards)}", f"exchange {spaced(cards)}"
        raise Detour(early, open_table.button(label, verb, this_step=True, in_place=True))
