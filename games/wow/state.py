"""All that there is to a game of WOW."""

from functools import lru_cache

from msgspec import Struct

from games.common import Level
from games.words.lexicon import Lexicon
from games.words.wordlist import WordList
from games.wow.cards import Flip
from games.wow.judge import Judge
from games.wow.reveal import Reading

QUICK_ROUNDS = 10
RACE_ROUNDS = 48

_judge = lru_cache(maxsize=4096)(
    Judge
)  # Its verdicts are looked up faster by the same object than an equal one.


class Options(Struct, frozen=True, omit_defaults=True):
    rounds: int
    race: bool = False  # The handicap game, in which each player has a target.
    seconds: int = 60
    advanced: bool = False
    lenient: bool = False


class Player(Struct, frozen=True, omit_defaults=True):
    id: str
    target: int = 0
    level: Level | None = None  # Set for a computer player.
    away: bool = False
    resting: bool = False  # Sat out for silence: may write, but is not asked to vote.
    kicked: bool = False  # Away, but any list that they had written is still read out.


class Appeal(Struct, frozen=True):
    player: str
    entry: str
    word: str
    agree: tuple[str, ...] = ()
    passed: bool | None = None  # None while the vote is open.


class State(Struct, frozen=True):
    options: Options
    seed: int
    flips: tuple[Flip, ...]
    players: tuple[Player, ...]  # In the order of joining.
    lists: dict[str, WordList]  # Of those in this round, starting with its first reader.
    number: int = 1
    appeals: tuple[Appeal, ...] = ()
    sheet: tuple[dict[str, int], ...] = ()  # The points of each revealed round.
    readings: tuple[Reading, ...] = ()  # Of the last revealed round.
    over: bool = False

    @property
    def revealed(self) -> bool:
        return len(self.sheet) == self.number

    @property
    def flip(self) -> Flip:
        return self.flips[self.number - 1]

    def player(self, player_id: str) -> Player:
        return next(player for player in self.players if player.id == player_id)

    def total(self, player_id: str) -> int:
        return sum(points.get(player_id, 0) for points in self.sheet)

    def judge(self, lexicon: Lexicon, number: int | None = None) -> Judge:
        """For the round of that number, or else for this one."""
        flip = self.flips[(number or self.number) - 1]
        return _judge(lexicon, flip, self.options.advanced, self.options.lenient)

    def agreed(self) -> dict[str, str]:
        """The entries that the table voted in, and the word that each stands for."""
        return {appeal.entry: appeal.word for appeal in self.appeals if appeal.passed}
