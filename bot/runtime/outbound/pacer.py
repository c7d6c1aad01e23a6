"""Shares out a platform's calls. The queues of posts take turns, the most urgent first."""

from collections import deque
from collections.abc import Callable
from enum import IntEnum
from functools import partial
from math import inf

from bot.chat.platform import Capabilities, Post
from bot.support.clock import Alarm, Clock


class Priority(IntEnum):
    BULK = 0
    LOW = 1
    URGENT = 2


def priority_of(post: Post) -> Priority:
    return Priority.BULK if post.bulk else Priority.LOW if post.low_priority else Priority.URGENT


class Pacer:
    """Knows each queue of posts by its name. `wake` is called with the name when a queue may try again."""

    def __init__(self, capabilities: Capabilities, clock: Clock, wake: Callable[[str], None]) -> None:
        self._capabilities = capabilities
        self._clock = clock
        self._wake = wake
        # The names of the queues that wait, most urgent first and then in the order that they came.
        self._waiting: dict[Priority, dict[str, None]] = {each: {} for each in reversed(Priority)}
        self._calls = deque[float](
            maxlen=max(capabilities.calls_a_second or 0, capabilities.most_calls_a_second or 0)
        )
        self._last_bulk_call = -inf
        self._granted: set[str] = set()  # Woken, with a call counted for them.
        self._alarm: Alarm | None = None
        self._resting: dict[str, Alarm] = {}  # Waiting for their own address to have a call to spare.

    def admits(self, name: str, post: Post, priority: Priority) -> bool:
        """Whether a call may go now. If not, the queue is woken when its turn comes."""
        if name in self._granted:
            self._granted.remove(name)
            return True
        now, spare_in = self._clock.now(), self._capabilities.spare_in
        if spare_in and priority < Priority.URGENT and (wait := spare_in(post)):
            self._resting[name] = self._clock.call_at(now + wait, partial(self._end_rest, name))
            return False
        ahead = self._alarm and any(names for each, names in self._waiting.items() if each >= priority)
        if ahead or self._free_at(priority) > now:
            self._waiting[priority][name] = None
            self._set_alarm()
            return False
        self._count(priority, now)
        return True

    def is_idle(self) -> bool:
        """Whether so few calls are being made that one more, which is not needed, holds nothing up."""
        half = (self._capabilities.calls_a_second or 0) // 2
        return not half or len(self._calls) < half or self._calls[-half] + 1 <= self._clock.now()

    def count_extra(self) -> None:
        self._count(Priority.LOW, self._clock.now())

    def hurry(self, name: str, priority: Priority) -> None:
        """The queue has gained a post of this priority, which must not wait behind a lower one."""
        if priority is Priority.URGENT:
            self._end_rest(name)
        for lower, names in self._waiting.items():
            if lower < priority and name in names:
                self._waiting[priority][name] = names.pop(name)
                self._set_alarm()

    def _end_rest(self, name: str) -> None:
        if alarm := self._resting.pop(name, None):
            alarm.cancel()
            self._wake(name)

    def _count(self, priority: Priority, now: float) -> None:
        self._calls.append(now)
        if priority is Priority.BULK:
            self._last_bulk_call = now

    def _free_at(self, priority: Priority) -> float:
        limits = self._capabilities
        limit = limits.most_calls_a_second if priority is Priority.URGENT else limits.calls_a_second
        free_at = self._calls[-limit] + 1 if limit and len(self._calls) >= limit else 0
        return (
            max(free_at, self._last_bulk_call + limits.bulk_seconds) if priority is Priority.BULK else free_at
        )

    def _set_alarm(self) -> None:
        if self._alarm:
            self._alarm.cancel()
        turns = [self._free_at(priority) for priority, names in self._waiting.items() if names]
        self._alarm = self._clock.call_at(turns[0], self._take_turns) if turns else None

    def _take_turns(self) -> None:
        now = self._clock.now()
        for priority, names in self._waiting.items():
            while names and self._free_at(priority) <= now:
                name = next(iter(names))
                del names[name]
                self._count(priority, now)
                self._granted.add(name)
                self._wake(name)
        self._set_alarm()
