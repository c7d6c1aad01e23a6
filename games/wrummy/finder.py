"""Finds the moves that a board allows with a vocabulary, and whether any of them leads anywhere."""

from collections.abc import Iterator, Mapping

from games.wrummy.actions import Play, Stack
from games.wrummy.board import Board
from games.wrummy.piles import COLUMNS, FOUNDATIONS, SOURCES, TARGETS, Pile
from games.wrummy.vocabulary import Vocabulary

_NO_CARD = "."
_MOST_POSITIONS = 5000


def plays(
    board: Board, words: Vocabulary, openers: str, *, in_sight: bool, starts: Mapping[Pile, str] | None = None
) -> Iterator[Play]:
    """Each way to lay cards on a target. Unless `in_sight`, a word may go on with a card that it uncovers.

    `starts` names the targets to try and the cards that each begins with, in place of every pile's face.
    """
    supplies = [(board.face(pile) if in_sight else board.piles[pile])[::-1] + _NO_CARD for pile in SOURCES]
    ends = [supply[0] for supply in supplies]
    taken = [0] * len(SOURCES)

    def extend(target: Pile, cards: str, follows: str, sources: tuple[Pile, ...]) -> Iterator[Play]:
        for source in SOURCES:
            card = ends[source]
            if card not in follows or source is target:
                continue
            word, onward, _ = words[cards + card]
            laid = (*sources, source)
            if word or not cards:
                yield Play(target, laid, word)
            if onward:
                taken[source] += 1
                ends[source] = supplies[source][taken[source]]
                yield from extend(target, cards + card, onward, laid)
                taken[source] -= 1
                ends[source] = card

    for target, face in (starts or {pile: board.face(pile) for pile in TARGETS}).items():
        if follows := words[face].follows if face else openers:
            yield from extend(target, face, follows, ())


def stacks(board: Board, words: Vocabulary, openers: str) -> Iterator[Stack]:
    """Each stack that can move. A single card is left to `plays`."""
    faces = [board.face(column) for column in COLUMNS]
    for source, moved in zip(COLUMNS, faces, strict=True):
        if len(moved) < 2:
            continue
        for target, face in zip(COLUMNS, faces, strict=True):
            if target is not source and (face or moved[0] in openers) and (word := words[face + moved].word):
                yield Stack(target, source, word)


def moves(board: Board, words: Vocabulary, openers: str, *, in_sight: bool = False) -> Iterator[Play | Stack]:
    """Every move but a draw, with those on the foundations first."""
    yield from plays(board, words, openers, in_sight=in_sight)
    yield from stacks(board, words, openers)


def plays_waste(move: Play | Stack) -> bool:
    return isinstance(move, Play) and Pile.WASTE in move.sources


def is_stuck(board: Board, words: Vocabulary, openers: str, most: int = _MOST_POSITIONS) -> bool | None:
    """Whether no draws and column moves lead to a waste card played, a card turned up or a foundation word.

    None if that is still unknown after trying `most` positions.
    """
    layouts, seen, tried = [board], {board.shape()}, 0
    for layout in layouts:
        for turn in layout.turns():
            tried += 1
            if tried > most:
                return None
            for move in moves(turn, words, openers):
                if move.target in FOUNDATIONS or plays_waste(move):
                    return False
                if turn is not layout:
                    continue  # It has no waste card, so it was also found before the draw.
                after = layout.after(move)
                if after.down != layout.down:
                    return False
                if after.shape() not in seen:
                    seen.add(after.shape())
                    layouts.append(after)
    return True
