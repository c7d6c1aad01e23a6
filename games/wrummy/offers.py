"""The ways to play a typed word, and other moves to offer. All are judged from the cards in sight."""

from collections.abc import Hashable, Iterable, Iterator
from itertools import islice
from textwrap import shorten

from msgspec import Struct
from msgspec.structs import replace

from games.common import Refusal
from games.words.lexicon import Lexicon
from games.wrummy import finder
from games.wrummy.actions import Play, Stack, Typed
from games.wrummy.board import Board
from games.wrummy.deck import WILD
from games.wrummy.history import boards
from games.wrummy.notation import read_move
from games.wrummy.piles import COLUMNS, FOUNDATIONS, TARGETS, Pile
from games.wrummy.rules import NEEDS_RARE, check_target, check_word
from games.wrummy.state import MID_WORD, State
from games.wrummy.vocabulary import Vocabulary, accepted, familiar
from games.wrummy.wording import describe

LONGEST_LABEL = 60
MOST_OFFERED = 6
_MOST_EXAMPLES = 300
_MOST_WAYS = 2000  # To spell one word. Only a deck with extra wilds comes near it.


class Choice(Struct, frozen=True):
    move: Play | Stack
    label: str


def choices(state: State, word: str, lexicon: Lexicon, target: Pile | None = None) -> tuple[Choice, ...]:
    """One move for each different board that a typed word can leave, or a `Refusal` that says what it lacks.

    The best comes first. While a word is being built, the typed word is the one that completes it.
    """
    state.require_open()
    if len(word) == 1:
        raise Refusal("A word has 2 letters or more. To move one card, name its pile and another: w to 5.")
    check_word(word, lexicon)
    if target is not None:
        check_target(target)
    words, chosen, state = Vocabulary([word]), state.build, state.without_empty_build
    if state.build and target not in (None, state.build.target):
        raise Refusal(MID_WORD)
    # A pile that was only pressed is where the word goes if it can, and otherwise is forgotten.
    if chosen and target is None and (state.build or any(_spellings(state, words, chosen.target))):
        target = chosen.target
    found = list(islice(_spellings(state, words, target), _MOST_WAYS))
    if not found:
        raise Refusal(_lack(state, word, target))
    return _labelled(_distinct(state, found), state.board, lexicon)


def ways_to_play(state: State, typed: Typed, lexicon: Lexicon) -> list[Play | Stack]:
    """The best few of `choices`. The best way on each pile comes before the second best on any."""
    moves = [choice.move for choice in choices(state, typed.word, lexicon, typed.target)]
    best_on = {move.target: move for move in reversed(moves)}
    return sorted(moves, key=lambda move: move is not best_on[move.target])[:MOST_OFFERED]


def ways_on_offer(state: State, lexicon: Lexicon) -> tuple[Choice, ...]:
    """The ways of the word that has just been typed, starting with the one that was played."""
    moves = [move for move in map(read_move, state.ways) if isinstance(move, Play | Stack)]
    return _labelled(moves, boards(state.opening, state.history[:-1])[-1], lexicon)


def stack_choices(state: State, lexicon: Lexicon) -> tuple[Choice, ...]:
    """The stacks that can move, for a player who uses only buttons."""
    state.require_open()
    state.require_no_build()
    found = finder.stacks(state.board, accepted(lexicon), state.deck.openers)
    polite = (move for move in found if lexicon.may_bring_up(move.word))
    return _labelled(_distinct(state, polite)[:MOST_OFFERED], state.board, lexicon)


def example(state: State, lexicon: Lexicon) -> Play | None:
    """A familiar word in sight that is easy to explain: short, on a foundation, and with no wild."""
    board, openers = state.board, state.deck.openers
    starts = {pile: board.face(pile) for pile in FOUNDATIONS}
    found = finder.plays(board, familiar(lexicon), openers, in_sight=True, starts=starts)
    easiest_first = sorted(
        islice(found, _MOST_EXAMPLES),
        key=lambda move: (abs(len(move.word) - 3), not finder.plays_waste(move), lexicon.level(move.word)),
    )
    plain = (move for move in easiest_first if WILD not in board.spelling(move.target, move.sources))
    # Typing the word must do what the example says.
    return next((move for move in plain if ways_to_play(state, Typed(move.word), lexicon)[0] == move), None)


def _starts(state: State, target: Pile | None) -> dict[Pile, str]:
    """The piles that the word may go on, each with the cards that it would start from."""
    if build := state.build:
        return {build.target: state.board.spelling(build.target, build.sources)}
    return {pile: state.board.face(pile) for pile in TARGETS if target in (None, pile)}


def _spellings(state: State, words: Vocabulary, target: Pile | None) -> Iterator[Play | Stack]:
    openers, starts = state.deck.openers, _starts(state, target)
    laid = state.build.sources if state.build else ()
    for move in finder.plays(state.board_with_build, words, openers, in_sight=True, starts=starts):
        if move.word:
            yield Play(move.target, laid + move.sources, move.word)
    if not state.build:
        yield from (move for move in finder.stacks(state.board, words, openers) if move.target in starts)
    elif laid and (word := words[starts[state.build.target]].word):
        yield Play(state.build.target, laid, word)


def _distinct(state: State, moves: Iterable[Play | Stack]) -> list[Play | Stack]:
    """Best first. Boards are compared as the player sees them, or the choices would tell of hidden cards."""
    seen = replace(state, board=state.board.masked())
    kept: dict[Hashable, Play | Stack] = {}
    for move in sorted(moves, key=lambda move: _merit(seen, move), reverse=True):
        kept.setdefault(seen.board.after(move).shape(), move)
    return list(kept.values())


def _merit(state: State, move: Play | Stack) -> tuple[int, ...]:
    """What makes one way better than another, the weightiest first."""
    before, after = state.board, state.board.after(move)
    laid = after.piles[move.target][len(before.piles[move.target]) :]
    on_foundation = move.target in FOUNDATIONS
    return (
        not after.left(state.expert),
        finder.plays_waste(move),
        on_foundation,
        -laid.count(WILD),
        before.face(move.target) != WILD,
        sum(before.down) - sum(after.down),
        sum(not after.piles[column] for column in COLUMNS),
        sum(old for old, new in zip(before.down, after.down, strict=True) if new < old),  # Deep ones first.
    )


def _labelled(moves: Iterable[Play | Stack], board: Board, lexicon: Lexicon) -> tuple[Choice, ...]:
    return tuple(
        Choice(move, shorten(describe(move, board, lexicon), LONGEST_LABEL, placeholder="…"))
        for move in moves
    )


def _lack(state: State, word: str, target: Pile | None) -> str:
    """Why the word cannot be played, judged by the pile where it gets furthest."""
    beginnings = Vocabulary([word[:length] for length in range(1, len(word))], shortest=1)
    starts = _starts(state, target)
    reached = [len(cards) for cards in starts.values() if beginnings[cards].word]
    reached += [len(move.word) for move in _spellings(state, beginnings, target)]
    if reached:
        done = max(reached)
        return f"That word lacks a card: no {word[done].upper()} is free to be letter {done + 1}."
    first = word[0].upper()
    if target is None:
        return f"That word has no pile: no foundation shows {first}, and no column's face-up cards begin it."
    if state.build:
        return f"That word does not fit the cards laid so far. {MID_WORD}"
    if starts[target]:
        return f"The cards on {target.phrase} do not begin that word."
    return f"No {first} is free to start that word." if word[0] in state.deck.openers else NEEDS_RARE
