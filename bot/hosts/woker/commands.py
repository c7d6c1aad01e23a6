"""The commands for a player's cards, exchanges and bets, by button, menu, form or `!` line."""

from functools import partial

from bot.for_games import (
    NO_ANSWER,
    Answer,
    Command,
    Detour,
    Form,
    Game,
    Invocation,
    Option,
    Refusal,
    Role,
    Screen,
    Seat,
    flow,
    writing,
)
from bot.hosts.woker import dms, hands, moves, showdown, steps, typed
from bot.hosts.woker.seats import Woker
from games.woker import Move, Stage, State, view

_Game = Game[State]
MOVES = ("exchange", "keep", "check", "call", "bet", "raise", "all-in", "fold", "done")


def move_commands(game: _Game) -> list[Command]:
    def command(verb: str, text: str, *options: Option) -> Command:
        return Command(verb, text, partial(_command, game, verb), options, listed=False, needs=Role.OUTSIDER)

    amount = Option("text", "Your whole bet for this round.", "text")
    return [
        Command("cards", "Look at your cards, and play them.", partial(_cards, game), needs=Role.OUTSIDER),
        command("exchange", "Give up these cards for new ones.", Option("text", "The cards.", "text")),
        command("keep", "Exchange nothing.", Option("text", "The cards to keep, if not all.", "text")),
        command("check", "Stay in without betting."),
        command("call", "Match the bet.", amount),
        command("bet", "Bet this many chips.", amount),
        command("raise", "Raise to this many chips.", amount),
        command("all-in", "Bet all your chips."),
        command("fold", "Give up this hand."),
    ]


async def done(game: _Game, invocation: Invocation) -> Answer:
    """Done during the exchange keeps the hand."""
    return await _command(game, "keep", invocation)


async def _cards(game: _Game, invocation: Invocation) -> Screen:
    table = await invocation.table()
    if table and table.over and not table.in_lobby and table.seat(invocation.person.id):
        open_table = await invocation.open_table(game, even_if_over=True)
        if open_table.state.is_settled:
            return showdown.private(open_table, invocation.person.id, in_dm=False)
    open_table, seat = await invocation.playing(game)
    if invocation.request.table and invocation.is_stale(open_table):
        raise Detour("The next hand has been dealt.", steps.my_cards(open_table))
    await flow.mark_active(open_table, seat)
    return dms.look(open_table, seat.id, in_dm=invocation.request.channel is None)


async def _command(game: _Game, verb: str, invocation: Invocation) -> Answer:
    open_table, seat = await invocation.playing(game)
    request = invocation.request
    if invocation.is_stale(open_table):
        raise Detour("Play has moved on since then, so that changed nothing.", steps.my_cards(open_table))
    await flow.mark_active(open_table, seat)
    moves.check_stage(open_table, Stage.EXCHANGE if verb in ("exchange", "keep") else Stage.BETTING)
    writing.check_in_time(open_table, max(request.at, open_table.table.began_at), request.at)
    if "text" not in invocation.options and verb == "exchange":
        return dms.look(open_table, seat.id, in_dm=request.channel is None)
    if "text" not in invocation.options and verb == "raise" and request.table:
        return _raise_form(open_table, seat)
    text = invocation.text("text")
    # The form's box may hold a whole move, such as `all in`.
    said = text if verb == "raise" and typed.is_bet(text) else f"{verb} {text}"
    after = moves.after_move(open_table, seat, said)
    open_table.follow(seat, invocation.surface)
    await flow.play(open_table, after)
    if request.table and not request.in_place:  # The message that was pressed is about to show the move.
        return NO_ANSWER
    return dms.look(open_table, seat.id, in_dm=request.channel is None)


def _raise_form(open_table: Woker, seat: Seat) -> Form:
    seen = view(open_table.state, seat.id)
    choices = hands.own(seen).may_bet
    if choices is None or Move.RAISE not in choices.moves:
        raise Refusal(
            f"It is not your turn. {steps.waiting(open_table, seen)}"
            if choices is None
            else "You cannot raise now."
        )
    label = f"Your whole bet, from {choices.least} to {choices.most}"
    return Form(hands.in_brief(seen), label, open_table.action("raise", this_step=True))
