"""Actions as short lines of text, for typing, for buttons and for the saved history.

    cat 3w to f2        CAT on foundation F2, with the end of column 3 and then the top of the waste
    3w to f2            the same, as whatever word the cards spell
    w to 5              one card, which may go to an empty column
    stack 3 to 5        all the face-up cards of column 3 onto column 5; a word may lead here too
    !draw, !draw 4      draw once, or four times (`!d` or `d` for short)
    !next               draw until something plays
    !build f2, !lay 3, !finish, !back       a word card by card; `f2` and `3` are short for the first two
    !undo, !undo 4, !resign
    !way 2              the word that has just been typed, in its second way
    cat, cat f2, cat on 5       a `Typed` word, whose cards the game finds

No action is a bare word, so DRAW and UNDO can be played like any others.
"""

import re
from collections.abc import Iterable
from functools import lru_cache

from msgspec.structs import replace

from games.common import Refusal
from games.words.lexicon import Lexicon
from games.words.load import load_lexicon
from games.wrummy.actions import (
    Begin,
    Command,
    Draw,
    DrawUntilPlay,
    Finish,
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
from games.wrummy.piles import FOUNDATIONS, Pile

_PILES = {str(pile): pile for pile in Pile}
_PLAIN: dict[str, Command] = {
    "!draw": Draw(),
    "!next": DrawUntilPlay(),
    "!finish": Finish(),
    "!back": TakeBack(),
    "!undo": Undo(),
    "!resign": Resign(),
}
_PLAIN_TEXT = {command: text for text, command in _PLAIN.items()}

_MARKUP = re.compile(r"```\w+\n(?=\s*[^\s`])|&gt;|[`*_|~,>]")
_WRAPPING = " .;'\"“”()•#-"  # Punctuation that a line may come in.
_PILE = r"(f[0-9]|[0-9w])"
_ONTO = r" (?:to|on|onto) " + _PILE
_STACK = re.compile(r"(?:([^\W\d_]+) )?stack " + _PILE + _ONTO)
_PLAY = re.compile(r"(?:(?!w+ )([^\W\d_]+) )?((?:(?:f?[0-9]|w) ?)+)" + _ONTO)
_TYPED = re.compile(r"([^ !0-9]+)(?:(?: to| on| onto)? " + _PILE + ")?")
_REPEATED = re.compile(r"(d$|!d|!draw|!undo)(?: ([0-9]{1,9}))?")
_WAY = re.compile(r"!way ([0-9]{1,9})")
_BUILD = re.compile(r"(?:!(build|lay) )?" + _PILE)

_ANY_MOVE = "Type one word (cat), a word and its pile (cat f2), or the cards to move (3w to f2)."
_USAGE = {
    **{text: f"Type {text} with nothing after it." for text in (*_PLAIN, "!hint")},
    **{text: f"Type {text} alone, or with a number: {text} 4." for text in ("!d", "!draw", "!undo")},
    "!build": "Name one pile to build on: !build f2.",
    "!way": "Name the way by its number: !way 2.",
    "!lay": "Name one pile to take a card from: !lay 3.",
}


def notate(command: Command) -> str:
    """The line that `parse` reads back as this command. A legal one has at most 60 characters."""
    match command:
        case Play(target, sources, word):
            return f"{word} {''.join(map(str, sources))} to {target!s}".lstrip()
        case Stack(target, source, word):
            return f"{word} stack {source!s} to {target!s}".lstrip()
        case Draw(times) if times != 1:
            return f"!draw {times}"
        case Undo(times) if times != 1:
            return f"!undo {times}"
        case OtherWay(number):
            return f"!way {number}"
        case Begin(target):
            return f"!build {target!s}"
        case Lay(source):
            return f"!lay {source!s}"
    return _PLAIN_TEXT[command]


def parse(text: str, lexicon: Lexicon | None = None) -> Command | Typed:
    """Read a line, in any case and with any spacing. Its word is read in the lexicon's language."""
    lexicon = lexicon or load_lexicon()
    bare = " ".join(_MARKUP.sub(" ", lexicon.language.fold(text)).split())
    command = _parse(bare.strip(_WRAPPING).rstrip("!" + _WRAPPING))
    if isinstance(command, Play | Stack | Typed):
        return replace(command, word=lexicon.read(command.word))
    return command


def _parse(line: str) -> Command | Typed:
    if line in _PLAIN:
        return _PLAIN[line]
    if found := _REPEATED.fullmatch(line):
        return (Undo if found[1] == "!undo" else Draw)(int(found[2] or 1))
    if found := _WAY.fullmatch(line):
        return OtherWay(int(found[1]))
    if found := _BUILD.fullmatch(line):
        pile = _pile(found[2])
        return Begin(pile) if found[1] == "build" or (not found[1] and pile in FOUNDATIONS) else Lay(pile)
    if found := _STACK.fullmatch(line):
        return Stack(_pile(found[3]), _pile(found[2]), found[1] or "")
    if found := _PLAY.fullmatch(line):
        return Play(_pile(found[3]), tuple(map(_pile, re.findall(_PILE, found[2]))), found[1] or "")
    if found := _TYPED.fullmatch(line):
        return Typed(found[1], _pile(found[2]) if found[2] else None)
    raise Refusal(_USAGE.get(line.partition(" ")[0], _ANY_MOVE))


@lru_cache(maxsize=4096)
def read_move(line: str) -> Move:
    """A move that the game wrote down itself."""
    move = _parse(line)
    if not isinstance(move, Move):
        raise ValueError(f"Not a move: {line!r}")
    return move


def words_of(lines: Iterable[str]) -> list[str]:
    """The words that such moves spell."""
    return [move.word for move in map(read_move, lines) if not isinstance(move, Draw) and move.word]


def _pile(name: str) -> Pile:
    if name not in _PILES:
        raise Refusal("The columns are 1 to 7, the foundations are F1 to F4, and the waste is W.")
    return _PILES[name]
