"""Skill ratings, by openskill's Plackett-Luce model."""

from collections.abc import Sequence

from openskill.models import PlackettLuce

from bot.storage.profiles import Profile

FIRST_RATING = 1000
_POINTS_A_UNIT = 20  # Of the model's skill.
_MODEL = PlackettLuce()


def rating(profile: Profile) -> int:
    return FIRST_RATING if profile.skill is None else rating_of(profile.skill)


def rating_of(skill: float) -> int:
    return FIRST_RATING + round((skill - _MODEL.mu) * _POINTS_A_UNIT)


def rate(field: Sequence[Profile], ranks: Sequence[int]) -> None:
    """Updates the profiles after a game in which they came in these places."""
    rated = _MODEL.rate([[_MODEL.rating(each.skill, each.doubt)] for each in field], ranks=list(ranks))
    for profile, (new,) in zip(field, rated, strict=True):
        profile.skill, profile.doubt = new.mu, new.sigma
