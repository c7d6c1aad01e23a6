"""The jobs that wait for the engine, and which of them may share a transaction."""

import asyncio
from collections.abc import Awaitable, Callable, Iterable
from typing import Any

from msgspec import Struct

from bot.core.job import Job
from bot.storage.locks import WHOLE_PLATFORM

_LARGEST_BATCH = 200


class QueuedJob(Struct, eq=False):
    """`Engine.run` explains the first five fields."""

    run: Callable[[Job], Awaitable[Any]]
    key: str | None
    person: str | None
    shared_lock: bool
    about: tuple[str, ...]
    answer: asyncio.Future[Any]
    alone: bool = False  # Its batch failed, and no one job was to blame.
    waits_for: str | None = None  # A lock that it has found in use.

    @property
    def group(self) -> str:
        """Jobs of one group may share a transaction. So one that is slow holds up only its own server's."""
        if WHOLE_PLATFORM in self.about:
            return WHOLE_PLATFORM
        if self.waits_for or self.shared_lock:
            return self.waits_for or ""
        return self.about[0] if self.about else self.person or WHOLE_PLATFORM

    def finish(self, result: object) -> None:
        if self.answer.done():
            return
        if isinstance(result, Exception):
            self.answer.set_exception(result)
        else:
            self.answer.set_result(result)


class JobQueue:
    def __init__(self, *, in_groups: bool) -> None:
        self.waiting: list[QueuedJob] = []
        self.parked: dict[str, list[QueuedJob]] = {}  # By group, those that wait for a slow job's lock.
        self._in_groups = in_groups

    def take_batch(self) -> list[QueuedJob]:
        """The first job, and those that can go with it. It is empty if they have been parked instead."""
        first = self.waiting[0]
        size = 1 if first.alone else _LARGEST_BATCH
        if not self._in_groups:
            batch, self.waiting = self.waiting[:size], self.waiting[size:]
            return batch
        group, batch, others = first.group, [], list[QueuedJob]()
        for queued in self.waiting:
            (batch if len(batch) < size and queued.group == group else others).append(queued)
        self.waiting = others
        if group in self.parked:
            self.parked[group] += batch
            return []
        return batch

    def put_back(self, jobs: Iterable[QueuedJob]) -> None:
        self.waiting[:0] = jobs

    def take_all(self) -> list[QueuedJob]:
        """Without those that are parked."""
        jobs, self.waiting = self.waiting, []
        return jobs
