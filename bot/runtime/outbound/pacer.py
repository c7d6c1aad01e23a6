"""Shares out a platform's calls. Channels and DMs take turns, and those with only patient posts go last."""

from collections import deque
from collections.abc import Callable
from functools import partial

from bot.chat.platform import Capabilities
from bot.support.clock import Alarm, Clock


class Pacer:
    def __init__(self, capabilities: Capabilities, clock: Clock, wake: Callable[[str], None]) -> None:
        self._clock = clock
        self._wake = wake
        # Both are by whether the posts are patient. A queue is a dict, which keeps its order.
        self._limits = {False: capabilities.most_calls_a_second, True: capabilities.calls_a_second}
        self._queues: dict[bool, dict[str, None]] = {False: {}, True: {}}
        self._calls: deque[float] = deque(maxlen=max(limit or 0 for limit in self._limits.values()))
        self._woken: set[str] = set()
        self._alarm: Alarm | None = None
        self._spare_in = capabilities.spare_in
        self._resting: dict[str, Alarm] = {}

    def admits(self, lane: str, address: str, *, low_priority: bool) -> bool:
        """Whether a call may go now. If not, the lane is woken when its turn comes."""
        if lane in self._woken:
            self._woken.remove(lane)
            return True
        now = self._clock.now()
        if low_priority and self._spare_in and (wait := self._spare_in(address)):
            self._resting[lane] = self._clock.call_at(now + wait, partial(self._rouse, lane))
            return False
        if self._queues[False] or self._queues[low_priority] or self._free_at(low_priority) > now:
            self._queues[low_priority][lane] = None
            self._set_alarm()
            return False
        self._calls.append(now)
        return True

    def hurry(self, lane: str) -> None:
        """It has gained a post that should not wait."""
        self._rouse(lane)
        if lane in self._queues[True]:
            self._queues[False][lane] = self._queues[True].pop(lane)
            self._set_alarm()

    def _rouse(self, lane: str) -> None:
        if alarm := self._resting.pop(lane, None):
            alarm.cancel()
            self._wake(lane)

    def _free_at(self, low_priority: bool) -> float:
        limit = self._limits[low_priority]
        return self._calls[-limit] + 1 if limit and len(self._calls) >= limit else 0

    def _set_alarm(self) -> None:
        if self._alarm:
            self._alarm.cancel()
        turns = [self._free_at(low_priority) for low_priority, queue in self._queues.items() if queue]
        self._alarm = self._clock.call_at(turns[0], self._take_turns) if turns else None

    def _take_turns(self) -> None:
        now = self._clock.now()
        for low_priority, queue in self._queues.items():
            while queue and self._free_at(low_priority) <= now:
                lane = next(iter(queue))
                del queue[lane]
                self._calls.append(now)
                self._woken.add(lane)
                self._wake(lane)
        self._set_alarm()
