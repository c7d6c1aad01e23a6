"""What a finished game does to its players' profiles: ratings, streaks, bests and the server's records."""

from collections.abc import Collection, Sequence
from typing import Any, NamedTuple

from bot.chat.screen import Line, bold
from bot.core.open_table import OpenTable
from bot.rankings import records
from bot.rankings.ratings import rate, rating
from bot.storage import profiles
from bot.storage.profiles import Profile
from bot.table.podium import Finisher


class Honours(NamedTuple):
    ratings: dict[str, str]  # Each rated player's new rating and its change.
    records: list[Line]


async def award(
    open_table: OpenTable[Any], server: str, finishers: Sequence[Finisher], rated: Collection[str]
) -> Honours:
    """`rated` is those whose result counts, if the game is ranked."""
    connection, game = open_table.job.connection, open_table.game
    people = [finisher for finisher in finishers if not finisher.seat.level]
    kept = await profiles.of(connection, server, game.name, [finisher.seat.id for finisher in people])
    played = [(_with_bests(kept.get(f.seat.id) or Profile(f.seat.id, ""), f), f) for f in people]
    held = await profiles.leaders(connection, server, game.name)
    ratings = _rate([(profile, finisher) for profile, finisher in played if profile.person in rated])
    changed = [profile for profile, _ in played]
    await profiles.save(connection, server, game.name, changed)
    news: list[Line] = [
        ("🏅 Server record for ", bold(holder.name), f": {records.described(figure, holder, game.unit)}.")
        for figure, holder in records.fallen(held, changed).items()
    ]
    return Honours(ratings, news)


def _with_bests(profile: Profile, finisher: Finisher) -> Profile:
    profile.name, profile.best = finisher.seat.name, max(profile.best, finisher.best)
    profile.longest_word = max(profile.longest_word, finisher.seat.longest_word, key=len)
    profile.letters = len(profile.longest_word)
    return profile


def _rate(field: Sequence[tuple[Profile, Finisher]]) -> dict[str, str]:
    if not field:
        return {}
    before = [rating(profile) for profile, _ in field]
    rate([profile for profile, _ in field], [finisher.rank for _, finisher in field])
    for profile, finisher in field:
        profile.streak = profile.streak + 1 if finisher.won else 0
        profile.best_streak = max(profile.best_streak, profile.streak)
    return {
        profile.person: f"{rating(profile)} ({rating(profile) - old:+})"
        for (profile, _), old in zip(field, before, strict=True)
    }
