"""Time, which the core only ever learns from a clock that it is given."""

import asyncio
import math
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import Any, Protocol


class Alarm(Protocol):
    def cancel(self) -> None: ...


class Clock(Protocol):
    runs: bool  # Whether time passes by itself.

    def now(self) -> float:
        """Seconds since the epoch."""

    def call_at(self, when: float, callback: Callable[[], object]) -> Alarm: ...


async def sleep(clock: Clock, seconds: float) -> None:
    woken = asyncio.Event()
    alarm = clock.call_at(clock.now() + seconds, woken.set)
    try:
        await woken.wait()
    finally:
        alarm.cancel()


class within:  # noqa: N801
    """Raises TimeoutError if the `async with` block takes longer."""

    def __init__(self, clock: Clock, seconds: float) -> None:
        self._clock, self._seconds, self._limit = clock, seconds, asyncio.Timeout(None)

    def __aenter__(self) -> Awaitable[object]:
        self._alarm = self._clock.call_at(
            self._clock.now() + self._seconds, partial(self._limit.reschedule, 0)
        )
        return self._limit.__aenter__()

    def __aexit__(self, *failure: Any) -> Awaitable[None]:  # noqa: ANN401
        self._alarm.cancel()
        return self._limit.__aexit__(*failure)


class TimeLimit:
    """As `within`, for many calls that have the same limit. One alarm serves them all."""

    def __init__(self, clock: Clock, seconds: float) -> None:
        self._clock, self._seconds = clock, seconds
        self._ends: dict[asyncio.Task[Any], float] = {}  # The earliest first.
        self._alarm: Alarm | None = None

    async def on[T](self, call: Awaitable[T]) -> T:
        task = asyncio.current_task()
        assert task
        self._ends[task] = end = self._clock.now() + self._seconds
        self._alarm = self._alarm or self._clock.call_at(end, partial(self._ring, end))
        try:
            return await call
        except asyncio.CancelledError:
            if task in self._ends or task.uncancel():
                raise
            raise TimeoutError from None
        finally:
            self._ends.pop(task, None)

    def _ring(self, now: float) -> None:
        self._alarm = None
        for task, end in list(self._ends.items()):
            if end > now:
                self._alarm = self._clock.call_at(end, partial(self._ring, end))
                return
            del self._ends[task]
            task.cancel()


async def at_most(clock: Clock, seconds: float, *futures: asyncio.Future[Any]) -> None:
    """Returns when any of the futures is done, or the time is up. It cancels none of them."""
    if not any(future.done() for future in futures):
        with suppress(TimeoutError):
            async with within(clock, seconds):
                await asyncio.wait(futures, return_when=asyncio.FIRST_COMPLETED)


class SystemClock:
    runs = True

    def now(self) -> float:
        return time.time()

    def call_at(self, when: float, callback: Callable[[], object]) -> Alarm:
        return asyncio.get_running_loop().call_later(max(0, when - time.time()), callback)


class PlatformClock:
    """The machine's clock, corrected to agree with the platform that stamps the players' messages."""

    def __init__(self, machine: Clock) -> None:
        self.machine = machine
        self.runs = machine.runs
        self.offset = 0.0  # How many seconds the platform is ahead of the machine.

    def now(self) -> float:
        return self.machine.now() + self.offset

    def call_at(self, when: float, callback: Callable[[], object]) -> Alarm:
        return self.machine.call_at(when - self.offset, callback)

    def observe(self, stamp: float, asked_at: float = -math.inf, precision: float = 0) -> None:
        """Takes a time that the platform has just reported, and moves as little as agrees with it.

        For the answer to a call, `asked_at` is `machine.now()` from before the call. An event may be of any
        age, so it shows only that its stamp has passed. `precision` is 1 for a stamp cut to whole seconds.
        """
        least, most = stamp - self.machine.now(), stamp + precision - asked_at
        self.offset = min(max(self.offset, least), most)


@dataclass(eq=False)
class _ManualAlarm:
    when: float
    callback: Callable[[], object]
    pending: list[_ManualAlarm]

    def cancel(self) -> None:
        if self in self.pending:
            self.pending.remove(self)


class ManualClock:
    """Moves only when told to, for scripts and tests."""

    runs = False

    def __init__(self, start: float) -> None:
        self._now = start
        self._alarms: list[_ManualAlarm] = []

    def now(self) -> float:
        return self._now

    def call_at(self, when: float, callback: Callable[[], object]) -> Alarm:
        self._alarms.append(_ManualAlarm(when, callback, self._alarms))
        return self._alarms[-1]

    async def advance(self, seconds: float, settle: Callable[[], Awaitable[object]]) -> None:
        """Fires each alarm on the way at its own time, and lets its work settle before the next."""
        end = self._now + seconds
        await settle()
        while due := [alarm for alarm in self._alarms if alarm.when <= end]:
            alarm = min(due, key=lambda alarm: alarm.when)
            alarm.cancel()
            self._now = max(self._now, alarm.when)
            alarm.callback()
            await settle()
        self._now = end
