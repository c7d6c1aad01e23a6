"""Computer players, which see the cards and the timer and nothing else."""

from itertools import accumulate
from math import sqrt
from random import Random
from typing import NamedTuple

from games.common import Level
from games.wow.cards import LONG
from games.wow.judge import Judge


class _Skill(NamedTuple):
    thinking: float  # Seconds to think of a first word, on cards with plenty to find.
    vocabulary: int  # The rarest size level that they know.
    length_bias: float  # How much each extra letter scales a word's chance of coming to mind.
    longest: int


_SKILLS = {
    Level.EASY: _Skill(13, 20, 0.5, LONG - 1),
    Level.MEDIUM: _Skill(6.5, 35, 0.65, 11),
    Level.HARD: _Skill(3, 35, 0.8, 13),
}
_PLENTY = 60
_SECONDS_A_LETTER = 0.4
_TIRING = 0.12  # How much longer each word takes to think of than the first.


def write_list(judge: Judge, seconds: int, level: Level, random: Random) -> tuple[str, ...]:
    """Like a person's: common and short words come first, each takes time, and thin cards run them dry."""
    skill, rank, familiar = _SKILLS[level], judge.lexicon.level, judge.familiar()
    known = [word for word in familiar if rank(word) <= skill.vocabulary and len(word) <= skill.longest]
    known.sort(key=lambda word: random.expovariate(skill.length_bias ** len(word) / rank(word) ** 2))
    scarcity = sqrt(max(1, _PLENTY / max(1, len(familiar))))
    thinking = skill.thinking * scarcity * random.uniform(0.6, 1.4)  # People have good and bad rounds.
    finished = accumulate(
        thinking * (1 + _TIRING * place) + _SECONDS_A_LETTER * len(word) for place, word in enumerate(known)
    )
    return tuple(word for word, at in zip(known, finished, strict=True) if at <= seconds)
