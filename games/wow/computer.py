"""Computer players, which see the cards and the timer and nothing else."""

from math import sqrt
from random import Random
from typing import NamedTuple

from games.common import Level
from games.wow.cards import LONG
from games.wow.judge import Judge


class _Skill(NamedTuple):
    pace: float  # Words in the first minute, on cards with plenty to find.
    vocabulary: int  # The rarest size level that they know.
    length_bias: float  # How much each extra letter scales a word's chance of coming to mind.
    longest: int


_SKILLS = {
    Level.EASY: _Skill(3.5, 20, 0.5, LONG - 1),
    Level.MEDIUM: _Skill(6.5, 35, 0.7, 11),
    Level.HARD: _Skill(10.5, 35, 0.95, 15),
}
_PLENTY = 60


def write_list(judge: Judge, seconds: int, level: Level, random: Random) -> tuple[str, ...]:
    """Like a person's: common and short words come first, and thin cards or a long timer run them dry."""
    skill, rank = _SKILLS[level], judge.lexicon.level
    known = [
        word for word in judge.familiar() if rank(word) <= skill.vocabulary and len(word) <= skill.longest
    ]
    expected = skill.pace * sqrt(seconds / 60 * min(1, len(judge.familiar()) / _PLENTY))

    def time_to_think_of(word: str) -> float:
        return random.expovariate(skill.length_bias ** len(word) / rank(word) ** 2)

    count = round(expected * random.uniform(0.7, 1.3))
    return tuple(sorted(known, key=time_to_think_of)[:count])
