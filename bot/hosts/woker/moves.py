"""Makes a player's exchange or bet from what they said, and answers it."""

from bot.chat.phrases import tidy
from bot.chat.screen import Screen, notice
from bot.commands.declaration import Detour
from bot.core.game import Heard
from bot.hosts.woker import hands, seats, showdown, steps, typed
from bot.hosts.woker.seats import Woker
from bot.storage.table_model import Seat
from games.common import Refusal
from games.woker import Bet, Exchange, Happening, Stage, State, apply, view
from games.woker.deck import lacking, spaced
from games.woker.moves import NOT_NOW


def look(open_table: Woker, player: str, *, in_dm: bool) -> Screen:
    if open_table.state.is_settled:
        return showdown.private(open_table, player)
    return steps.private(open_table, player, in_dm=in_dm)


def hear(open_table: Woker, seat: Seat, text: str) -> Heard[State]:
    """A DM during an exchange or a betting round. Every mistake is answered, since a clock is running."""
    before = open_table.state
    if not text.strip():
        return Heard.unchanged(before, None)
    try:
        _check_not_words(open_table, seat, text)
        after = after_move(open_table, seat, text)
    except Refusal as refusal:
        buttons = refusal.buttons if isinstance(refusal, Detour) else [steps.my_cards(open_table)]
        return Heard.unchanged(before, notice(tidy(str(refusal), open_table.lexicon), buttons=buttons))

    async def answer() -> Screen | None:
        if is_told(open_table, seat, before.step):
            return None
        return answer_in_dm(open_table, seat, described(after))

    return Heard(after, answer)


def after_move(open_table: Woker, seat: Seat, text: str) -> State:
    """The state after the exchange or bet that `text` asks for."""
    state = open_table.state
    seen = view(state, seat.id)
    own = hands.own(seen)
    action: Exchange | Bet
    if not seen.seats[own.seat].live:
        raise Refusal(steps.waiting(open_table, seen))
    if own.may_exchange and any(map(open_table.lexicon.hides_slur, typed.words(text).split())):
        raise Refusal("Name the cards one by one, with spaces between, or say keep.")
    if own.may_exchange:
        action = Exchange(seat.id, typed.discards(text, own.cards))
    elif own.may_bet:
        action = Bet(seat.id, *typed.bet(text, own.may_bet, max(other.bet for other in seen.seats)))
    else:
        why = "Your hand has had its exchange." if state.stage is Stage.EXCHANGE else "It is not your turn."
        raise Refusal(f"{why} {steps.waiting(open_table, seen)}")
    return apply(state, action, open_table.lexicon)


def described(after: State) -> str:
    """Tells a player the move of theirs that led to this state."""
    return f"You {seats.did(view(after, None).news[0])}."


def check_stage(open_table: Woker, wanted: Stage) -> None:
    state = open_table.state
    if state.stage is wanted:
        return
    if wanted is Stage.BETTING and not state.options.betting:
        raise Refusal("This game has no betting.")
    raise Detour(NOT_NOW[state.stage], steps.my_cards(open_table))


def _check_not_words(open_table: Woker, seat: Seat, text: str) -> None:
    """Someone who sends `cat` too early must not lose their C, A and T."""
    own = hands.own(view(open_table.state, seat.id))
    if not own.may_exchange or typed.is_order(text):
        return
    if typed.is_bet(text):
        check_stage(open_table, Stage.BETTING)
    if cards := typed.doubtful(text, open_table.lexicon):
        buttons = [open_table.button("Keep all", "keep", this_step=True)]
        if len(cards) <= own.may_exchange and not lacking(own.cards, cards):
            buttons.append(
                open_table.button(f"Exchange {spaced(cards)}", f"exchange {spaced(cards)}", this_step=True)
            )
        raise Detour(
            "Words come later. First type the cards to give up, with spaces between, or keep.", *buttons
        )


def is_told(open_table: Woker, seat: Seat, step: int) -> bool:
    """Whether a new step has begun that will DM them anyway."""
    return open_table.state.step != step and seat.id in open_table.phase.players and not seat.dm_closed


def answer_in_dm(open_table: Woker, seat: Seat, made: str) -> Screen:
    """The answer to a move, which shows the cards again if they have changed."""
    seen = view(open_table.state, seat.id)
    if seat.id in open_table.phase.players or (seen.stage is Stage.EXCHANGE and hands.own(seen).discards):
        return look(open_table, seat.id, in_dm=True)
    mine = seen.news[0]
    new = f" Your cards: {hands.in_brief(seen)}." if mine.what is Happening.EXCHANGE and mine.amount else ""
    return notice(f"{made}{new} Waiting for {seats.awaited(open_table, seen)}.")
