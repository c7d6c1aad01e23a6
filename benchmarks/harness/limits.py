"""Platforms that answer at once, but refuse calls past Discord's and Slack's rate limits."""

import math
from collections import Counter, defaultdict, deque
from itertools import count
from typing import Any

from adapters.discord.platform import DiscordPlatform
from adapters.slack import ids
from adapters.slack.api import Api
from adapters.slack.platform import SlackPlatform
from benchmarks.harness.hall import StubPlatform
from bot.chat.platform import Post, TryLater
from bot.support.clock import Clock, PlatformClock
from bot.support.tasks import Tasks
from tests.rigs.slack_methods import METHODS

DISCORD_CALLS_A_SECOND = 50
BURST = 5  # Calls to one channel or DM, in as many seconds.


class Limits:
    """Sliding windows, which are stricter than fixed ones."""

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._recent: dict[str, deque[float]] = defaultdict(deque)
        self.calls: Counter[str] = Counter()

    def spend(self, *limits: tuple[str, float, float]) -> None:
        """Each limit is a name, and how many calls it allows in how many seconds."""
        now = self._clock.now()
        for name, most, seconds in limits:
            recent = self._recent[name]
            while recent and recent[0] + seconds <= now:
                recent.popleft()
            if len(recent) >= most:
                self.calls["refused"] += 1
                raise TryLater(recent[0] + seconds - now)
        self.calls["taken"] += 1
        for name, _, _ in limits:
            self._recent[name].append(now)


class LimitedDiscord(StubPlatform):
    capabilities = DiscordPlatform.capabilities  # Without reactions, which stop when the bot is busy.

    def __init__(self, clock: Clock) -> None:
        super().__init__()
        self.limits = Limits(clock)

    async def send(self, post: Post, nonce: str, parent: str | None) -> str:
        await self.edit(post, nonce)
        return nonce

    async def edit(self, post: Post, message: str) -> None:
        self.limits.spend(("bot", DISCORD_CALLS_A_SECOND, 1), (post.to, BURST, BURST))
        self.watch(post)


class _LimitedApi(Api):
    def __init__(self, limits: Limits, clock: Clock, posts_a_minute: float) -> None:
        super().__init__(None, "", PlatformClock(clock))
        self._limits, self._ids, self._posts_a_minute = limits, count(), posts_a_minute

    async def _as_workspace(self, team: str, method: str, arguments: dict[str, Any]) -> Any:  # noqa: ANN401
        channel, made = arguments.get("channel"), str(next(self._ids))
        limits = [(method, METHODS[method][1], 60)]
        if method == "chat.postMessage":
            limits = [(channel, BURST, BURST), (method, self._posts_a_minute, 60)]
        try:
            self._limits.spend(*limits)
        except TryLater as later:
            raise TryLater(math.ceil(later.seconds)) from None
        data = {
            "channel": {"id": arguments["users"]} if method == "conversations.open" else channel,
            "ts": made,
            "user": {"id": arguments.get("user"), "team_id": team},
        }
        return type("Response", (), {"data": data})


class LimitedSlack(StubPlatform):
    """The real platform, in one workspace."""

    def __init__(self, clock: Clock, posts_a_minute: float = math.inf) -> None:
        super().__init__()
        self.limits, self.tasks = Limits(clock), Tasks()
        self._platform = SlackPlatform(_LimitedApi(self.limits, clock, posts_a_minute), clock)
        self._platform.run_in(self.tasks)
        self.capabilities = self._platform.capabilities

    def person_id(self, name: str) -> str:
        return ids.person_id("T1", name)

    def channel_id(self, name: str) -> str:
        return ids.channel_id("T1", name)

    async def send(self, post: Post, nonce: str, parent: str | None) -> str:
        message = await self._platform.send(post, nonce, parent)
        self.watch(post)
        return message

    async def edit(self, post: Post, message: str) -> None:
        await self._platform.edit(post, message)
        self.watch(post)
