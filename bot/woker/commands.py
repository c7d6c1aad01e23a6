"""The commands for a player's cards, exchanges and bets, by button, menu, form or `!` line."""

from functools import partial

from bot.commands import Answer, Command, Detour, Option
from bot.screen import Form, Screen, notice
from bot.table import flow, writing
from bot.table.game import Game
from bot.table.model import Seat
from bot.turn import Turn
from bot.woker import hands, moves, showdown, steps, typed
from bot.woker.seats import Woker
from games.common import Refusal
from games.woker import Move, Stage, State, view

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


async def done(game: _Game, turn: Turn) -> Answer:
    """Done during the exchange keeps the hand."""
    return await _command(game, "keep", turn)


async def _cards(game: _Game, turn: Turn) -> Screen:
    table = await turn.table()
    if table and table.over and not table.in_lobby and table.seat(turn.person.id):
        sitting = await turn.sitting(game, even_if_over=True)
        if sitting.state.is_settled:
            return showdown.private(sitting, turn.person.id)
    sitting, seat = await turn.playing(game)
    if turn.request.table and turn.is_stale(sitting):
        raise Detour("The next hand has been dealt.", steps.my_cards(sitting))
    await flow.stir(sitting, seat)
    return moves.look(sitting, seat.id, in_dm=turn.request.channel is None)


async def _command(game: _Game, verb: str, turn: Turn) -> Answer:
    sitting, seat = await turn.playing(game)
    request, step = turn.request, sitting.state.step
    if turn.is_stale(sitting):
        raise Detour("Play has moved on since then, so that changed nothing.", steps.my_cards(sitting))
    await flow.stir(sitting, seat)
    moves.check_stage(sitting, Stage.EXCHANGE if verb in ("exchange", "keep") else Stage.BETTING)
    writing.check_in_time(sitting, max(request.at, sitting.table.began_at), request.at)
    if "text" not in turn.options and verb == "exchange":
        return moves.look(sitting, seat.id, in_dm=request.channel is None)
    if "text" not in turn.options and verb == "raise" and request.table:
        return _raise_form(sitting, seat)
    text = turn.text("text")
    # The form's box may hold a whole move, such as `all in`.
    made = await moves.make(
        sitting, seat, text if verb == "raise" and typed.is_bet(text) else f"{verb} {text}"
    )
    if sitting.table.over or (request.channel is None and moves.is_told(sitting, seat, step)):
        return notice(made)
    if request.channel is None:
        return moves.answer_in_dm(sitting, seat, made)
    if request.in_place or verb in ("exchange", "keep"):
        return moves.look(sitting, seat.id, in_dm=False)
    return notice(made)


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
