"""How a way of playing that keeps its own results, such as a contest, shows in leaderboards and stats."""

from bot.chat.screen import Item
from bot.core.job import Job, Services


class ExtraRankings:
    """Mixed into a `Game`, offered or not, that has lines to add under an offered game's own."""

    shown_under: str  # The offered game's name.

    async def stats_lines(self, job: Job, server: str, person: str) -> list[Item]:
        return []

    async def leaderboard_lines(self, job: Job, server: str, person: str, period: str) -> list[Item]:
        """`period` is "week", "month" or "all"."""
        return []


def extras_of(services: Services, game: str) -> list[ExtraRankings]:
    hosts = services.games.values()
    return [host for host in hosts if isinstance(host, ExtraRankings) and host.shown_under == game]
