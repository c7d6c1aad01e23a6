"""Makes a player's exchange or bet from what they said, and answers it."""

from bot.commands import Detour
from bot.phrases import tidy
from bot.screen import Screen, notice
from bot.table import flow
from bot.table.model import Seat
from bot.woker import hands, seats, showdown, steps, typed
from bot.woker.seats import Woker
from games.common import Refusal
from games.woker import Bet, Exchange, Happening, Stage, apply, view
from games.woker.deck import lacking, spaced
from games.woker.moves import NOT_NOW


def look(sitting: Woker, player: str, *, in_dm: bool) -> Screen:
    if sitting.state.is_settled:
        return showdown.private(sitting, player)
    return steps.private(sitting, player, in_dm=in_dm)


async def hear(sitting: Woker, seat: Seat, text: str) -> Screen | None:
    """A DM during an exchange or a betting round. Every mistake is answered, since a clock is running."""
    step = sitting.state.step
    try:
        _check_not_words(sitting, seat, text)
        made = await make(sitting, seat, text)
    except Refusal as refusal:
        buttons = refusal.buttons if isinstance(refusal, Detour) else [steps.my_cards(sitting)]
        return notice(tidy(str(refusal), sitting.lexicon), buttons=buttons)
    return None if is_told(sitting, seat, step) else answer_in_dm(sitting, seat, made)


async def make(sitting: Woker, seat: Seat, text: str) -> str:
    """Makes the move, and says what it was."""
    state = sitting.state
    seen = view(state, seat.id)
    own = hands.own(seen)
    action: Exchange | Bet
    if not seen.seats[own.seat].live:
        raise Refusal(steps.waiting(sitting, seen))
    if own.may_exchange and any(map(sitting.lexicon.hides_slur, typed.words(text).split())):
        raise Refusal("Name the cards one by one, with spaces between, or say keep.")
    if own.may_exchange:
        action = Exchange(seat.id, typed.discards(text, own.cards))
    elif own.may_bet:
        action = Bet(seat.id, *typed.bet(text, own.may_bet, max(other.bet for other in seen.seats)))
    else:
        why = "Your hand has had its exchange." if state.stage is Stage.EXCHANGE else "It is not your turn."
        raise Refusal(f"{why} {steps.waiting(sitting, seen)}")
    after = apply(state, action, sitting.lexicon)
    await flow.play(sitting, after)
    return f"You {seats.did(view(after, None).news[0])}."


def check_stage(sitting: Woker, wanted: Stage) -> None:
    state = sitting.state
    if state.stage is wanted:
        return
    if wanted is Stage.BETTING and not state.options.betting:
        raise Refusal("This game has no betting.")
    raise Detour(NOT_NOW[state.stage], steps.my_cards(sitting))


def _check_not_words(sitting: Woker, seat: Seat, text: str) -> None:
    """Someone who sends `cat` too early must not lose their C, A and T."""
    own = hands.own(view(sitting.state, seat.id))
    if not own.may_exchange or typed.is_order(text):
        return
    if typed.is_bet(text):
        check_stage(sitting, Stage.BETTING)
    if cards := typed.doubtful(text, sitting.lexicon):
        buttons = [sitting.button("Keep all", "keep", this_step=True)]
        if len(cards) <= own.may_exchange and not lacking(own.cards, cards):
            buttons.append(
                sitting.button(f"Exchange {spaced(cards)}", f"exchange {spaced(cards)}", this_step=True)
            )
        raise Detour(
            "Words come later. First type the cards to give up, with spaces between, or keep.", *buttons
        )


def is_told(sitting: Woker, seat: Seat, step: int) -> bool:
    """Whether a new step has begun that will DM them anyway."""
    return sitting.state.step != step and seat.id in sitting.phase.players and not seat.dm_closed


def answer_in_dm(sitting: Woker, seat: Seat, made: str) -> Screen:
    """The answer to a move, which shows the cards again if they have changed."""
    seen = view(sitting.state, seat.id)
    if seat.id in sitting.phase.players or (seen.stage is Stage.EXCHANGE and hands.own(seen).discards):
        return look(sitting, seat.id, in_dm=True)
    mine = seen.news[0]
    new = f" Your cards: {hands.in_brief(seen)}." if mine.what is Happening.EXCHANGE and mine.amount else ""
    return notice(f"{made}{new} Waiting for {seats.awaited(sitting, seen)}.")
