"""Starts a game, applies actions to it, and tells the table what it waits for and how it ended."""

from collections.abc import Sequence
from random import Random

from msgspec.structs import replace

from games.common import Outcome, Phase, PhaseKind, Refusal, Score, break_seconds
from games.woker.actions import Action, Bet, Exchange, NewWeek, TimeUp, Write
from games.woker.betting import STARTING_CHIPS, Move, choices
from games.woker.computer import decide
from games.woker.dealer import advance, open_writing
from games.woker.deck import STANDARD_DECK, Deck
from games.woker.moves import move
from games.woker.options import Options
from games.woker.state import Hand, Happening, Holding, Seat, Stage, State
from games.woker.views import view
from games.words.lexicon import Lexicon

_BETS = {Happening.CALL, Happening.BET, Happening.RAISE, Happening.ALL_IN}


def start(
    seats: Sequence[Seat], options: Options, seed: int, lexicon: Lexicon, weekly: Sequence[str] = ()
) -> State:
    """Deals the first hand. The first seat is the first dealer."""
    options.check()
    _check_seats(seats, options)
    before = Hand(number=0, dealer=len(seats) - 1, stock="", holdings=())
    chips = (STARTING_CHIPS,) * len(seats) if options.betting else ()
    state = State(seed, options, tuple(seats), before, Stage.BREAK, weekly=tuple(weekly), chips=chips)
    return _play_on(advance(state, lexicon), lexicon)


def start_given(
    player: str, cards: str, lexicon: Lexicon, weekly: Sequence[str] = (), deck: Deck = STANDARD_DECK
) -> State:
    """One tally hand of these cards, for the challenge or for practice: straight to words, then over."""
    hand = Hand(number=1, dealer=0, stock="", holdings=(Holding(cards),), weekly=tuple(weekly))
    state = State(0, Options(hands=1, deck=deck), (Seat((player,)),), hand, Stage.WRITING, given=True)
    return open_writing(state, lexicon)


def apply(state: State, action: Action, lexicon: Lexicon) -> State:
    """The game after an action, and after all that the computer players and absent seats then do."""
    if state.stage is Stage.OVER:
        raise Refusal("This game is over.")
    hand = replace(state.hand, old_news=len(state.hand.log), timed_out=isinstance(action, TimeUp))
    state = replace(state, hand=hand)
    if isinstance(action, NewWeek):
        return replace(state, weekly=action.words)
    if isinstance(action, TimeUp):
        return _play_on(_time_up(state, lexicon), lexicon)
    if isinstance(action, Exchange | Bet | Write) and action.player in state.away:
        raise Refusal("You have left this game. Join again to play on.")
    return _play_on(move(state, action, lexicon), lexicon)


def phase(state: State) -> Phase:
    match state.stage:
        case Stage.OVER:
            return Phase(state.step, PhaseKind.OVER)
        case Stage.BREAK:
            shown = state.showdown.hands if state.showdown else ()
            return Phase(state.step, PhaseKind.BREAK, break_seconds(len(shown)), state.everyone)
        case Stage.WRITING:
            return Phase(
                state.step, PhaseKind.WRITING, state.options.writing_seconds, state.people(state.awaited)
            )
        case _:
            return Phase(state.step, PhaseKind.TURN, state.options.turn_seconds, state.people(state.awaited))


def outcome(state: State) -> Outcome:
    """The scores as of the last showdown. Points are hand scores, but with betting it is chips that win."""
    totals = state.totals
    scores = []
    for number, seat in enumerate(state.seats):
        best = max((points for row in state.sheet if (points := row[number]) is not None), default=0)
        merit = (state.chips or totals)[number]
        bust = bool(state.chips) and not merit
        scores += [
            Score(each, totals[number], best, (merit,), seat.players[0], bust) for each in seat.players
        ]
    return Outcome(
        scores=tuple(scores),
        rounds=len(state.sheet),
        length=state.options.hands,
        past_halfway=state.is_played_out or 2 * len(state.sheet) >= state.options.hands,
        final=state.is_played_out,
        ranked=not (state.options.junior or state.given),
    )


def contestants(state: State) -> list[str]:
    """The players whose seat has made a word, or put chips in by choice, in this hand."""
    hand = state.hand
    betting = {event.seat for event in hand.log if event.what in _BETS}
    seats = [n for n, held in enumerate(hand.holdings) if n in betting or (held.play and held.play.words)]
    return [player for seat in seats for player in state.seats[seat].players]


def cut_short(state: State, lexicon: Lexicon) -> State:
    """Shows the open hand down at once. One for which nobody has written is left unscored."""
    lists = state.hand.lists
    written = any(lists[player].typed for player in state.people(state.hand.live) if player in lists)
    return apply(state, TimeUp(), lexicon) if state.stage is Stage.WRITING and written else state


def _check_seats(seats: Sequence[Seat], options: Options) -> None:
    players = [player for seat in seats for player in seat.players]
    if len(seats) > options.most_seats:
        raise Refusal(f"This game has room for {options.most_seats} seats, each one player or a team of two.")
    if options.betting and len(seats) < 2:
        raise Refusal("Betting needs at least two seats. Add a computer player, or play the tally version.")
    if not seats:
        raise Refusal("Nobody has joined.")
    if any(not 1 <= len(seat.players) <= (1 if seat.level else 2) for seat in seats):
        raise Refusal("A seat holds one person, a team of two people, or one computer player.")
    if len(set(players)) < len(players):
        raise Refusal("Nobody can have two seats.")


def _time_up(state: State, lexicon: Lexicon) -> State:
    """Silence keeps the hand, checks if that is free, and otherwise folds."""
    betting = state.hand.betting
    if state.stage is Stage.BETTING and betting and betting.turn is not None:
        silence = Move.FOLD if choices(betting, betting.turn).call else Move.CHECK
        return move(state, Bet(state.seats[betting.turn].players[0], silence), lexicon)
    if state.stage is Stage.EXCHANGE:
        for seat in state.awaited:
            state = move(state, Exchange(state.seats[seat].players[0]), lexicon)
    return advance(state, lexicon)


def _play_on(state: State, lexicon: Lexicon) -> State:
    """Goes on until the game waits for a person, or a hand ends."""
    while not state.is_settled:
        if action := _computer_move(state, lexicon):
            state = move(state, action, lexicon)
        elif state.people(state.awaited):
            break
        elif state.stage is Stage.BETTING and state.awaited:
            state = move(state, Bet(state.seats[state.awaited[0]].players[0], Move.FOLD), lexicon)
        else:
            state = advance(state, lexicon)
    return state


def _computer_move(state: State, lexicon: Lexicon) -> Exchange | Bet | Write | None:
    for number in state.awaited:
        seat = state.seats[number]
        player = seat.players[0]
        if seat.level and player not in state.hand.lists and not state.is_absent(number):
            random = Random(f"{state.seed} step {state.step} seat {number}")
            return decide(view(state, player), seat.level, lexicon, random)
    return None
