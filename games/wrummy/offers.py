"""Moves to offer as buttons, made from the cards in sight."""

from collections.abc import Hashable, Iterable, Iterator
from itertools import islice
from textwrap import shorten

from msgspec import Struct

from games.common import Refusal
from games.words.lexicon import Lexicon
from games.wrummy import finder
from games.wrummy.actions import Play, Stack
from games.wrummy.board import Board
from games.wrummy.deck import WILD
from games.wrummy.piles import FOUNDATIONS, TARGETS, Pile
from games.wrummy.rules import NEEDS_RARE, check_target, check_word
from games.wrummy.state import MID_WORD, State
from games.wrummy.vocabulary import Vocabulary, accepted, familiar
from games.wrummy.wording import describe

LONGEST_LABEL = 60
_MOST_EXAMPLES = 300
_MOST_WAYS = 2000  # To spell one word. Only a deck with extra wilds comes near it.


class Choice(Struct, frozen=True):
    move: Play | Stack
    label: str


def choices(state: State, word: str, lexicon: Lexicon, target: Pile | None = None) -> tuple[Choice, ...]:
    """One move for each different board that a typed word can leave, or a `Refusal` that says what it lacks.

    Those that play the waste come first, then those that spare the wilds. There can be dozens, so
    show the first few. While a word is being built, the typed word is the one that completes it.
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
    return _distinct(state.board, found, lexicon)


def stack_choices(state: State, lexicon: Lexicon) -> tuple[Choice, ...]:
    """The stacks that can move, for a player who uses only buttons."""
    state.require_open()
    state.require_no_build()
    found = finder.stacks(state.board, accepted(lexicon), state.deck.openers)
    return _distinct(state.board, (move for move in found if not lexicon.is_offensive(move.word)), lexicon)


def example(state: State, lexicon: Lexicon) -> Play | None:
    """A familiar word in sight that is easy to explain: short, on a foundation, and with no wild."""
    board, openers = state.board, state.deck.openers
    starts = {pile: board.face(pile) for pile in FOUNDATIONS}
    found = finder.plays(board, familiar(lexicon), openers, in_sight=True, starts=starts)
    plain = (
        move
        for move in islice(found, _MOST_EXAMPLES)
        if WILD not in board.spelling(move.target, move.sources)
    )
    return min(
        plain,
        key=lambda move: (abs(len(move.word) - 3), not finder.plays_waste(move), lexicon.level(move.word)),
        default=None,
    )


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


def _distinct(board: Board, moves: Iterable[Play | Stack], lexicon: Lexicon) -> tuple[Choice, ...]:
    """Boards are compared as the player sees them, or the number of choices would tell of hidden cards."""
    kept: dict[Hashable, Play | Stack] = {}
    seen = board.masked()
    for move in sorted(moves, key=lambda move: (not finder.plays_waste(move), _wilds_spent(board, move))):
        kept.setdefault(seen.after(move).shape(), move)
    labels = (
        shorten(describe(move, board, lexicon), LONGEST_LABEL, placeholder="…") for move in kept.values()
    )
    return tuple(map(Choice, kept.values(), labels))


def _wilds_spent(board: Board, move: Play | Stack) -> int:
    return board.after(move).piles[move.target].count(WILD) - board.piles[move.target].count(WILD)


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
