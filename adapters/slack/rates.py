"""What each workspace has spent of Slack's rates, and what it can spare."""

from collections import deque

from cachetools import LRUCache, TTLCache

from bot.chat.platform import TryLater
from bot.support.clock import Clock

POST, EDIT = "chat.postMessage", "chat.update"

_REMEMBERED = 20_000
# Slack caps a workspace's posts at "several hundred" a minute. This stands until a 429 gives the figure.
ASSUMED_CAP = 300
_LOWEST_CAP = 100
_CAP_SECONDS = 3600
_FREE_SHARE = 1 / 3  # Of the cap. Up to here, nothing waits.
_PLAYING_SHARE = 2 / 3  # The rest is for tables that have yet to open.
_KEPT_FOR_EACH = 2  # Posts a minute to each channel or DM: a flip, and the receipt that has waited for it.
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
        """How long patient posts wait. Channels and DMs have even shares of what their flips leave."""
        cap, posts = self._caps.get(team, ASSUMED_CAP), self._last_minute(team, POST)
        if len(posts) < cap * _FREE_SHARE:
            return 0
        latest = {to: at for at, to in posts}
        if channel not in latest:
            return 0
        each_a_minute = max(1, cap * _PLAYING_SHARE / len(latest) - _KEPT_FOR_EACH)
        wait = latest[channel] + 60 / each_a_minute - self._clock.now()
        return min(max(wait, 0), _ASK_AGAIN_SECONDS)

    def _last_minute(self, team: str, method: str) -> deque[tuple[float, str]]:
        calls = self._taken.setdefault((team, method), deque())
        while calls and calls[0][0] <= self._clock.now() - 60:
            calls.popleft()
        return calls


def _limit(team: str, method: str, channel: str) -> tuple[str, str, str]:
    return team, method, channel if method == POST else ""
