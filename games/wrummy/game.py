"""The one way that a game changes."""

from msgspec.structs import replace

from games.common import Refusal
from games.words.lexicon import Lexicon
from games.wrummy.actions import (
    Action,
    Begin,
    Draw,
    DrawUntilPlay,
    Finish,
    Hint,
    Lay,
    Move,
    OtherWay,
    Play,
    Resign,
    Stack,
    TakeBack,
    Typed,
    Undo,
)
from games.wrummy.board import Board
from games.wrummy.finder import is_stuck, plays, plays_waste
from games.wrummy.history import boards, shortened
from games.wrummy.notation import notate, read_move
from games.wrummy.offers import ways_to_play
from games.wrummy.piles import WASTE, Pile
from games.wrummy.rules import NEEDS_RARE, Rules, check_target
from games.wrummy.state import MID_WORD, Build, State, Status
from games.wrummy.vocabulary import accepted, familiar
from games.wrummy.wording import cheer, describe

MOST_DRAWS = 99
_QUICK_POSITIONS = 30  # A move is answered at once, so a longer search for a way on is left to `settle`.


def apply(state: State, action: Action, lexicon: Lexicon) -> State:
    """The game after an action, or a `Refusal` that says what is wrong with it."""
    state.require_open()
    if isinstance(action, OtherWay):
        after = _other_way(state, action.number, lexicon)
    else:
        after = _act(replace(state, ways=(), cheer=""), action, lexicon)
    return replace(after, step=state.step + 1)


def settle(state: State, lexicon: Lexicon) -> Status:
    """Whether a doubtful game is stuck. Slow. One with too many arrangements to try plays on."""
    stuck = is_stuck(state.board, accepted(lexicon), state.deck.openers)
    return Status.STUCK if stuck else Status.PLAYING


def _act(state: State, action: Action, lexicon: Lexicon) -> State:
    if not isinstance(action, Lay | Finish | TakeBack | Undo | Typed):
        state = state.without_empty_build
    match action:
        case Resign():
            return replace(_take_back(state), status=Status.RESIGNED, note="Resigned.")
        case Play():
            return _play(state, action, lexicon)
        case Typed():
            ways = ways_to_play(state, action, lexicon)
            return replace(
                _record(state, ways[0], lexicon), ways=tuple(map(notate, ways)) if ways[1:] else ()
            )
    if state.build:
        return _act_in_mid_word(state, state.build, action, lexicon)
    return _act_between_words(state, action, lexicon)


def _act_between_words(state: State, action: Action, lexicon: Lexicon) -> State:
    match action:
        case Stack():
            return _record(state, _rules(state, lexicon).stack(action), lexicon)
        case Draw():
            return _draw(state, action, lexicon)
        case DrawUntilPlay():
            return _draw_until_play(state, lexicon)
        case Begin(target):
            return _begin(state, target, lexicon)
        case Undo(times):
            return _undo(state, times, lexicon)
        case Hint():
            return _take_hint(state, action)
    raise Refusal("You are not building a word. Press a pile to start one, or move one card: w to 5.")


def _act_in_mid_word(state: State, build: Build, action: Action, lexicon: Lexicon) -> State:
    match action:
        case Lay(source):
            return replace(state, build=_rules(state, lexicon).lay(build, source), note="")
        case Finish():
            return _play(state, Play(build.target, build.sources), lexicon)
        case TakeBack() | Undo():
            return _take_back(state)
    raise Refusal(MID_WORD)


def _rules(state: State, lexicon: Lexicon) -> Rules:
    return Rules(state.board, state.deck.openers, lexicon)


def _play(state: State, move: Play, lexicon: Lexicon) -> State:
    laid = state.build.sources if state.build else ()
    if state.build and (move.target is not state.build.target or move.sources[: len(laid)] != laid):
        raise Refusal(MID_WORD)
    result = _rules(state, lexicon).play(move, len(laid))
    if isinstance(result, Build):
        return replace(state, build=result, note="The cards that turned up do not make that word.")
    return _record(state, result, lexicon)


def _other_way(state: State, number: int, lexicon: Lexicon) -> State:
    """A word may be changed once, or going through its ways would show one hidden card after another."""
    if not state.ways:
        raise Refusal("Other ways are on offer only just after a typed word that has them, and only once.")
    if not 1 <= number <= len(state.ways):
        raise Refusal(f"That word has ways 1 to {len(state.ways)}.")
    if number == 1:
        return state
    before = replace(_without_last(state, 1, lexicon), ways=())
    return _record(before, read_move(state.ways[number - 1]), lexicon)


def _begin(state: State, target: Pile, lexicon: Lexicon) -> State:
    check_target(target)
    build = _rules(state, lexicon).build(target, ())
    if not build.next:
        raise Refusal(
            f"No card in sight can follow {target.phrase}." if state.board.piles[target] else NEEDS_RARE
        )
    return replace(state, build=build, note="")


def _take_back(state: State) -> State:
    shown, board = state.board_with_build, state.board
    under_waste = shown.piles[WASTE] != board.piles[WASTE] and len(board.piles[WASTE]) > 1
    peeked = under_waste or shown.down != board.down
    note = "Taken back. It showed a hidden card, so it counts as a peek." if peeked else "Taken back."
    return replace(state, build=None, peeks=state.peeks + peeked, note=note)


def _draw(state: State, move: Draw, lexicon: Lexicon) -> State:
    if not state.board.left(expert=False):
        raise Refusal("The stock and the waste are empty, so there is nothing to draw.")
    if not 1 <= move.times <= MOST_DRAWS:
        raise Refusal(f"You can draw 1 to {MOST_DRAWS} times at once.")
    note = "Drew once." if move.times == 1 else f"Drew {move.times} times."
    return replace(_record(state, move, lexicon), note=note)


def _draw_until_play(state: State, lexicon: Lexicon) -> State:
    """It goes by the cards in sight, so where it stops says nothing of the others."""
    for times, turn in enumerate(state.board.draw().turns(), start=1):
        if any(map(plays_waste, plays(turn, familiar(lexicon), state.deck.openers, in_sight=True))):
            return _draw(state, Draw(times), lexicon)
    note = "A whole pass of the stock, and no card plays in a familiar word from the cards in sight."
    return replace(_draw(state, Draw(times), lexicon), note=note)


def _undo(state: State, times: int, lexicon: Lexicon) -> State:
    if not state.history:
        raise Refusal("There is no move to undo.")
    most = len(state.history)
    if not 1 <= times <= most:
        raise Refusal(f"You can undo {'only 1 move' if most == 1 else f'1 to {most} moves'}.")
    before = _without_last(state, times, lexicon)
    what = describe(read_move(state.history[-1]), before.board, lexicon) if times == 1 else f"{times} moves"
    return replace(before, note=f"Undone: {what}.", undos=state.undos + times)


def _without_last(state: State, moves: int, lexicon: Lexicon) -> State:
    kept, dropped = state.history[:-moves], map(read_move, state.history[-moves:])
    board = boards(state.opening, kept)[-1]
    words = state.words - sum(map(_is_word, dropped))
    return replace(state, board=board, history=kept, status=_status(state, board, lexicon), words=words)


def _take_hint(state: State, hint: Hint) -> State:
    if hint.step != state.step:
        raise Refusal("The board has changed since you asked for that hint.")
    state = replace(state, note=hint.text, proof=hint.proof)
    if hint.move is None:
        return replace(state, hint_missed_at=state.step + 1)
    return replace(state, hints=state.hints + 1)


def _record(state: State, move: Move, lexicon: Lexicon) -> State:
    """Make a move that is known to be legal."""
    board = state.board.after(move)
    status = _status(state, board, lexicon)
    if status is Status.DOUBTFUL and state.status is Status.STUCK:
        status = Status.STUCK  # No move leads out of a dead end.
    state = shortened(state)
    return replace(
        state,
        board=board,
        history=(*state.history, notate(move)),
        build=None,
        status=status,
        note=f"{describe(move, state.board, lexicon)}.",
        cheer=cheer(move, state.board, lexicon),
        words=state.words + _is_word(move),
    )


def _is_word(move: Move) -> bool:
    return not isinstance(move, Draw) and bool(move.word)


def _status(state: State, board: Board, lexicon: Lexicon) -> Status:
    if not board.left(state.expert):
        return Status.WON
    stuck = is_stuck(board, accepted(lexicon), state.deck.openers, _QUICK_POSITIONS)
    return Status.DOUBTFUL if stuck is None else Status.STUCK if stuck else Status.PLAYING
