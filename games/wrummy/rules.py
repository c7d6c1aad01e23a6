"""Whether a move is legal, and if not, why. No refusal here depends on a hidden card."""

from collections.abc import Sequence

from games.common import Refusal
from games.words.lexicon import Lexicon
from games.wrummy.actions import Play, Stack
from games.wrummy.board import Board
from games.wrummy.deck import WILD
from games.wrummy.piles import COLUMNS, SOURCES, TARGETS, Pile
from games.wrummy.state import Build
from games.wrummy.vocabulary import LONGEST_WORD, Vocabulary, accepted
from games.wrummy.wording import quote

NEEDS_RARE = "An empty column takes only a rare letter or a wild, or a word that starts with one."


def check_word(word: str, lexicon: Lexicon) -> None:
    if not 2 <= len(word) <= LONGEST_WORD:
        raise Refusal(f"A word has 2 to {LONGEST_WORD} letters, counting the cards already there.")
    if flaw := lexicon.judge(word):
        raise Refusal(f"That is {flaw}.")


def check_target(target: Pile) -> None:
    if target not in TARGETS:
        raise Refusal("Cards go on a foundation or a column, never on the waste.")


class Rules:
    """The rules on one board."""

    def __init__(self, board: Board, openers: str, lexicon: Lexicon) -> None:
        self._board = board
        self._openers = openers
        self._lexicon = lexicon

    def stack(self, move: Stack) -> Stack:
        """The move with its word filled in, if it is legal."""
        if move.source not in COLUMNS or move.target not in COLUMNS or move.source is move.target:
            raise Refusal("A stack moves from one column to another.")
        self._check_supply(move.target, [move.source])
        face, moved = self._board.face(move.target), self._board.face(move.source)
        self._check_opener(face, moved)
        return Stack(move.target, move.source, self._spelled(face + moved, move.word))

    def play(self, move: Play, laid: int = 0) -> Play | Build:
        """The move with its word filled in, if it is legal. The player has already laid `laid` of its cards.

        A move that counts on a hidden card is never refused because of that card. If the guess is
        wrong, the result is the word built as far as it goes, with the wrong card turned up.
        """
        check_target(move.target)
        if not move.sources:
            raise Refusal("Add a card first.")
        self._check_supply(move.target, move.sources)
        face = self._board.face(move.target)
        cards = self._board.spelling(move.target, move.sources)
        self._check_opener(face, cards)
        seen = len(face) + laid + self._count_in_sight(move, laid)
        if seen == len(cards):
            return Play(move.target, move.sources, self._spelled(cards, move.word))
        words = self._allowed(cards, move.word)
        fitting = next((n for n in range(len(cards)) if cards[n] not in words[cards[:n]].follows), len(cards))
        if fitting < seen:
            raise self._dead_end(cards[:seen], move.word)
        if word := words[cards].word:
            return Play(move.target, move.sources, word)
        return self.build(move.target, move.sources[: fitting - len(face)])

    def build(self, target: Pile, sources: tuple[Pile, ...]) -> Build:
        """A word in progress, whose cards are already known to start one."""
        shown = self._board.lay(target, sources)
        cards = self._board.spelling(target, sources)
        word, follows, _ = accepted(self._lexicon)[cards]
        wanted = follows if cards else self._openers
        ends = {pile: shown.piles[pile][-1] for pile in SOURCES if shown.piles[pile] and pile is not target}
        onward = tuple(pile for pile, card in ends.items() if card in wanted)
        return Build(target, sources, onward, complete=bool(sources and (word or len(cards) == 1)))

    def lay(self, build: Build, source: Pile) -> Build:
        sources = (*build.sources, source)
        self._check_supply(build.target, sources)
        cards = self._board.spelling(build.target, sources)
        self._check_opener(self._board.face(build.target), cards)
        if source not in build.next:
            raise self._dead_end(cards, "")
        return self.build(build.target, sources)

    def _count_in_sight(self, move: Play, laid: int) -> int:
        """How many of the cards still to lay come before the first hidden one."""
        shown, rest = self._board.lay(move.target, move.sources[:laid]), move.sources[laid:]
        hidden = (n for n, pile in enumerate(rest) if rest[:n].count(pile) >= len(shown.face(pile)))
        return next(hidden, len(rest))

    def _check_supply(self, target: Pile, sources: Sequence[Pile]) -> None:
        for source in dict.fromkeys(sources):
            if source not in SOURCES:
                raise Refusal("Foundation cards never come back.")
            if source is target:
                raise Refusal("A column cannot take its own cards.")
            if (held := len(self._board.piles[source])) < sources.count(source):
                lack = "has too few cards for that" if held else "is empty"
                raise Refusal(f"{source.phrase.capitalize()} {lack}.")

    def _check_opener(self, face: str, cards: str) -> None:
        if not face and cards[0] not in self._openers:
            raise Refusal(NEEDS_RARE)

    def _allowed(self, cards: str, named: str) -> Vocabulary:
        """The words that the cards are allowed to spell: the one named, or else any."""
        if not named:
            return accepted(self._lexicon)
        check_word(named, self._lexicon)
        if len(named) != len(cards):
            raise Refusal(f"That word has {len(named)} letters, and the move makes {len(cards)}.")
        return Vocabulary([named])

    def _spelled(self, cards: str, named: str) -> str:
        word = self._allowed(cards, named)[cards].word
        if word or len(cards) == 1:  # One card alone is opening an empty column.
            return word
        if named:
            raise self._dead_end(cards, named)
        wilds = ", whatever stands for ?" if WILD in cards else ""
        raise Refusal(f"{quote(cards, self._lexicon, 'That')} is not a word{wilds}.")

    def _dead_end(self, cards: str, named: str) -> Refusal:
        shown = quote(cards, self._lexicon, "those letters")
        return Refusal(
            f"The cards read {shown}, not that word." if named else f"No word starts with {shown}."
        )
