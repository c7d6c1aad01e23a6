"""A server's records in one game: the best round, the longest word and the longest winning streak."""

from collections.abc import Mapping, Sequence

from bot.chat.phrases import counted
from bot.storage.rankings.profiles import Profile


def fallen(before: Mapping[str, Profile], players: Sequence[Profile]) -> dict[str, Profile]:
    """Given each record's former holder, the records that these players have beaten, and who did."""
    broken = {}
    for figure, holder in before.items():
        best = max(players, key=lambda player: getattr(player, figure), default=holder)
        if getattr(best, figure) > getattr(holder, figure):
            broken[figure] = best
    return broken


def described(figure: str, profile: Profile, unit: str) -> str:
    return {
        "best": f"best {unit}, {counted(profile.best, 'point')}",
        "letters": f"longest word, {profile.longest_word}",
        "best_streak": f"longest streak, {counted(profile.best_streak, 'win')}",
    }[figure]
