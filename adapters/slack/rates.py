"""What each workspace has spent of Slack's rates, and what it can spare."""

from collections import deque

from cachetools import LRUCache, TTLCache

from bot.clock import Clock
from bot.courier import TryLater

POST, EDIT = "chat.postMessage", "chat.update"

_REMEMBERED = 20_000
# Slack caps a workspace's posts at "several hundred" a minute, so the figure is learnt from a 429.
_LOWEST_CAP = 100
_CAP_SECONDS = 3600
_PATIENT_SHARE = 0.5
_ASK_AGAIN_SECONDS = 3
_BURST, _BURST_SECONDS = 3, 5  # With this many posts to one channel, a 429 may be for that channel alone.


class Rates:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._held_until: LRUCache[tuple[str, str, str], float] = LRUCache(_REMEMBERED)
        self._taken: LRUCache[tuple[str, str], deque[tuple[float, str]]] = LRUCache(_REMEMBERED)
        self._caps: TTLCache[str, int] = TTLCache(_REMEMBERED, _CAP_SECONDS, clock.now)

    def check(self, team: str, method: str, channel: str) -> None:
        """After a 429 the method is left alone in that workspace (or for posts, that channel) as asked."""
        if (wait := self._held_until.get(_limit(team, method, channel), 0) - self._clock.now()) > 0:
            raise TryLater(wait)

    def taken(self, team: str, method: str, channel: str) -> None:
        if method in (POST, EDIT):
            self._last_minute(team, method).append((self._clock.now(), channel))

    def refused(self, team: str, method: str, channel: str, seconds: float) -> None:
        now = self._clock.now()
        self._held_until[_limit(team, method, channel)] = now + seconds
        if method == POST and len(posts := self._last_minute(team, POST)) >= _LOWEST_CAP:
            its_own = sum(to == channel and at > now - _BURST_SECONDS for at, to in posts)
            if its_own < _BURST:
                self._caps[team] = len(posts)

    def in_last_minute(self, team: str, method: str) -> int:
        return len(self._last_minute(team, method))

    def spare_in(self, team: str, channel: str) -> float:
        """How long patient posts wait. Well short of the cap, a channel or DM gets only one a minute."""
        cap, posts = self._caps.get(team), self._last_minute(team, POST)
        scarce = cap and len(posts) >= cap * _PATIENT_SHARE
        return _ASK_AGAIN_SECONDS if scarce and any(to == channel for _, to in posts) else 0

    def _last_minute(self, team: str, method: str) -> deque[tuple[float, str]]:
        calls = self._taken.setdefault((team, method), deque())
        while calls and calls[0][0] <= self._clock.now() - 60:
            calls.popleft()
        return calls


def _limit(team: str, method: str, channel: str) -> tuple[str, str, str]:
    return team, method, channel if method == POST else ""
