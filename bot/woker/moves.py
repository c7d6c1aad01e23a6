"""A player's exchanges and bets, by button, menu, form or DM."""

from functools import partial

from bot.commands import Answer, Command, Detour, Option
from bot.phrases import tidy
from bot.screen import Form, Screen, notice
from bot.table import flow, writing
from bot.table.game import Game
from bot.table.model import Seat
from bot.turn import Turn
from bot.woker import hands, seats, showdown, steps, typed
from bot.woker.seats import Woker
from games.common import Refusal
from games.woker import Bet, Exchange, Happening, Move, Stage, State, apply, view
from games.woker.deck import lacking, spaced
from games.woker.moves import NOT_NOW

_Game = Game[State]


def move_commands(game: _Game) -> list[Command]:
    def command(verb: str, text: str, *options: Option) -> Command:
        return Command(verb, text, partial(_command, game, verb), options, listed=False)

    amount = Option("text", "Your whole bet for this round.", "text")
    return [
        Command("cards", "Look at your cards, and play them.", partial(_cards, game)),
        command("exchange", "Give up these cards for new ones.", Option("text", "The cards.", "text")),
        command("keep", "Exchange nothing.", Option("text", "The cards to keep, if not all.", "text")),
        command("check", "Stay in without betting."),
        command("call", "Match the bet.", amount),
        command("bet", "Bet this many chips.", amount),
        command("raise", "Raise to this many chips.", amount),
        command("all-in", "Bet all your chips."),
        command("fold", "Give up this hand."),
    ]


def look(sitting: Woker, player: str, *, in_dm: bool) -> Screen:
    if sitting.state.stage in (Stage.BREAK, Stage.OVER):
        return showdown.private(sitting, player)
    return steps.private(sitting, player, in_dm=in_dm)


async def hear(sitting: Woker, seat: Seat, text: str) -> Screen | None:
    """A DM during an exchange or a betting round. Every mistake is answered, since a clock is running."""
    step = sitting.state.step
    try:
        _check_not_words(sitting, seat, text)
        made = await _move(sitting, seat, text)
    except Refusal as refusal:
        buttons = refusal.buttons if isinstance(refusal, Detour) else [steps.my_cards(sitting)]
        return notice(tidy(str(refusal), sitting.lexicon), buttons=buttons)
    return None if _is_told(sitting, seat, step) else _in_dm(sitting, seat, made)


async def done(game: _Game, turn: Turn) -> Answer:
    """Done during the exchange keeps the hand."""
    return await _command(game, "keep", turn)


async def _cards(game: _Game, turn: Turn) -> Screen:
    table = await turn.table()
    if table and table.over and not table.in_lobby and table.seat(turn.person.id):
        sitting = await turn.sitting(game, even_if_over=True)
        if sitting.state.stage in (Stage.BREAK, Stage.OVER):
            return showdown.private(sitting, turn.person.id)
    sitting, seat = await turn.playing(game)
    if turn.request.table and turn.is_stale(sitting):
        raise Detour("The next hand has been dealt.", steps.my_cards(sitting))
    await flow.stir(sitting, seat)
    return look(sitting, seat.id, in_dm=turn.request.channel is None)


async def _command(game: _Game, verb: str, turn: Turn) -> Answer:
    sitting, seat = await turn.playing(game)
    request, step = turn.request, sitting.state.step
    if turn.is_stale(sitting):
        raise Detour("Play has moved on since then, so that changed nothing.", steps.my_cards(sitting))
    await flow.stir(sitting, seat)
    _check_stage(sitting, Stage.EXCHANGE if verb in ("exchange", "keep") else Stage.BETTING)
    writing.check_in_time(sitting, max(request.at, sitting.table.began_at), request.at)
    if "text" not in turn.options and verb == "exchange":
        return look(sitting, seat.id, in_dm=request.channel is None)
    if "text" not in turn.options and verb == "raise" and request.table:
        return _raise_form(sitting, seat)
    text = turn.text("text")
    # The form's box may hold a whole move, such as `all in`.
    made = await _move(sitting, seat, text if verb == "raise" and typed.is_bet(text) else f"{verb} {text}")
    if sitting.table.over or (request.channel is None and _is_told(sitting, seat, step)):
        return notice(made)
    if request.channel is None:
        return _in_dm(sitting, seat, made)
    if request.in_place or verb in ("exchange", "keep"):
        return look(sitting, seat.id, in_dm=False)
    return notice(made)


async def _move(sitting: Woker, seat: Seat, text: str) -> str:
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


def _check_stage(sitting: Woker, wanted: Stage) -> None:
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
        _check_stage(sitting, Stage.BETTING)
    if cards := typed.doubtful(text, sitting.lexicon):
        buttons = [sitting.button("Keep all", "keep", this_step=True)]
        if len(cards) <= own.may_exchange and not lacking(own.cards, cards):
            buttons.append(
                sitting.button(f"Exchange {spaced(cards)}", f"exchange {spaced(cards)}", this_step=True)
            )
        raise Detour(
            "Words come next. First type the cards to give up, with spaces between, or keep.", *buttons
        )


def _raise_form(sitting: Woker, seat: Seat) -> Form:
    seen = view(sitting.state, seat.id)
    choices = hands.own(seen).may_bet
    if choices is None or Move.RAISE not in choices.moves:
        raise Refusal(
            f"It is not your turn. {steps.waiting(sitting, seen)}"
            if choices is None
            else "You cannot raise now."
        )
    label = f"Your whole bet, from {choices.least} to {choices.most}"
    return Form(hands.in_brief(seen), label, sitting.action("raise", this_step=True))


def _is_told(sitting: Woker, seat: Seat, step: int) -> bool:
    """Whether a new step has begun that will DM them anyway."""
    return sitting.state.step != step and seat.id in sitting.phase.players and not seat.dm_closed


def _in_dm(sitting: Woker, seat: Seat, made: str) -> Screen:
    """The answer to a move, which shows the cards again if they have changed."""
    seen = view(sitting.state, seat.id)
    if seat.id in sitting.phase.players or (seen.stage is Stage.EXCHANGE and hands.own(seen).discards):
        return look(sitting, seat.id, in_dm=True)
    mine = seen.news[0]
    new = f" Your cards: {hands.in_brief(seen)}." if mine.what is Happening.EXCHANGE and mine.amount else ""
    return notice(f"{made}{new} Waiting for {seats.awaited(sitting, seen)}.")
