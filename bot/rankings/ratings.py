"""Elo ratings. A game of several people is rated as a match between each two of them.

Everyone's rating moves at the same speed, so among equal ratings a better place always gains more, and
a tie moves everyone in it alike.
"""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from bot.storage.rankings.profiles import Profile

FIRST_RATING = 1000
_MOST_A_GAME = 48  # At the largest table, of 20, half a place is still worth a whole point.
_TENFOLD_ODDS = 400  # The lead in rating at which a player is expected to win ten games for each loss.
# A profile stores its rating as `skill`, on this scale.
_FIRST_SKILL, _POINTS_A_UNIT = 25, 20


class Entrant(NamedTuple):
    profile: Profile
    place: int
    may_rise: bool = True
    opponent: bool = True  # Whether finishing ahead of them earns anything.
    lost_to: Collection[str] = ()  # People who beat them whatever the places say.
    rated: bool = True  # False for someone who is there only to be lost to.
    stayed: bool = True  # Someone who dropped out earns nothing from those placed below them.


def rating(profile: Profile) -> int:
    return FIRST_RATING if profile.skill is None else rating_of(profile.skill)


def rating_of(skill: float) -> int:
    return FIRST_RATING + round((skill - _FIRST_SKILL) * _POINTS_A_UNIT)


def rate(field: Sequence[Entrant]) -> None:
    """Updates the profiles after a game. For a duel, give two entrants and their places."""
    changes = [(entrant.profile, _change(entrant, field)) for entrant in field if entrant.rated]
    for profile, change in changes:
        profile.skill = _FIRST_SKILL + (rating(profile) + change - FIRST_RATING) / _POINTS_A_UNIT


def _change(entrant: Entrant, field: Sequence[Entrant]) -> int:
    surprises = [_surprise(entrant, other) for other in field if other is not entrant]
    change = round(_MOST_A_GAME * sum(surprises) / max(1, len(surprises)))
    return change if entrant.may_rise else min(0, change)


def _surprise(entrant: Entrant, other: Entrant) -> float:
    """How much better than expected `entrant` did against `other`, from -1 to 1."""
    lost = other.place < entrant.place or other.profile.person in entrant.lost_to
    scored = 0 if lost else 0.5 if other.place == entrant.place else 1
    expected: float = 1 / (1 + 10 ** ((rating(other.profile) - rating(entrant.profile)) / _TENFOLD_ODDS))
    return scored - expected if other.opponent and entrant.stayed else min(0, scored - expected)
