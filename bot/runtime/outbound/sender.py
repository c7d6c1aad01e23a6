"""Sends the outbox: in order within each channel or DM, and with none of them waiting on another."""

import logging
from collections.abc import Awaitable, Mapping
from contextlib import suppress
from functools import partial
from itertools import islice
from typing import TypeVar

from msgspec.structs import replace

from bot.chat.platform import MessageGone, Platform, Post, TryLater, Undeliverable
from bot.chat.screen import starting_at
from bot.core.job import Job
from bot.runtime.engine import Engine
from bot.runtime.health import broken
from bot.runtime.outbound.lanes import Lane, Parcel
from bot.runtime.outbound.pacer import Pacer
from bot.storage import outbox
from bot.storage.outage_reason import outage_reason
from bot.support.clock import Clock, within
from bot.support.tasks import Tasks
from bot.table import delivery

log = logging.getLogger(__name__)
T = TypeVar("T")

HANG_SECONDS = 30
GIVE_UP_SECONDS = 3600
_LONGEST_BACKOFF = 60
_SLOW_SECONDS = 2


class Sender:
    def __init__(self, engine: Engine, platform: Platform, clock: Clock, tasks: Tasks) -> None:
        self._engine = engine
        self._platform = platform
        self._clock = clock
        self._tasks = tasks
        self._lanes: dict[str, Lane] = {}
        self._held: set[str] = set()
        self._pacer = Pacer(platform.capabilities, clock, self._wake)
        engine.on_connect = self._held.intersection_update

    def add(self, posts: Mapping[str, Post]) -> None:
        """A post that it has already is left where it is."""
        for nonce, post in posts.items():
            if nonce in self._held:
                continue
            self._held.add(nonce)
            name = siding if (siding := _siding(post)) in self._lanes else post.to
            if name not in self._lanes:
                self._lanes[name] = Lane()
                self._wake(name)
            self._lanes[name].parcels.append(Parcel(nonce, post))
            if not post.low_priority:
                self._pacer.hurry(name)

    @property
    def backlog(self) -> int:
        return len(self._held)

    def _wake(self, name: str) -> None:
        self._tasks.spawn(self._drain(name))

    async def _drain(self, name: str) -> None:
        lane = self._lanes[name]
        while lane.parcels:
            parcel = lane.parcels[0]
            try:
                wait = await self._advance(name, lane, parcel)
            except Exception as error:
                wait = self._back_off(parcel, error)
            if wait is None:
                return
            if not wait:
                continue
            waiting = _siding(parcel.post) if parcel.edits_card else name
            self._clock.call_at(self._clock.now() + wait, partial(self._wake, waiting))
            if waiting == name:
                return
            self._lanes[waiting] = lane.split_off(parcel.post.slot)
        del self._lanes[name]

    async def _advance(self, name: str, lane: Lane, parcel: Parcel) -> float | None:
        """Deals with the first post of a lane, or says how long it has to wait. None: until its turn."""
        post = parcel.post
        if parcel.outcome is None:
            message = None if post.fresh else await self._message_in(post.to, post.slot)
            if parcel.nonce not in self._held:  # Another worker took it, while this one was cut off.
                lane.parcels.popleft()
                return 0
            parcel.edits_card = bool(
                message and self._platform.capabilities.threads and post.slot == post.table
            )
            # A slot's first post always goes, since the posts behind it may belong in its thread.
            replaceable = post.slot and (post.fresh or message) and post.opens is None
            if replaceable and any(later.post.slot == post.slot for later in islice(lane.parcels, 1, None)):
                lane.overtaken.append(lane.parcels.popleft().nonce)
                return 0
            # A receipt gives way, unless that would hold up a flip behind it.
            if not self._pacer.admits(
                name, post.to, low_priority=all(each.post.low_priority for each in lane.parcels)
            ):
                return None
            try:
                parcel.outcome = await self._deliver(parcel, message)
            except Undeliverable as shut:
                parcel.outcome = shut
        shared_lock = (
            post.opens is None and not isinstance(parcel.outcome, Undeliverable) and not parcel.faults
        )
        await self._engine.run(lambda job: _record(job, parcel, lane.overtaken), shared_lock=shared_lock)
        self._held.difference_update((parcel.nonce, *lane.overtaken))
        self._engine.tally[
            "posts_refused" if isinstance(parcel.outcome, Undeliverable) else "posts_sent"
        ] += 1
        lane.overtaken.clear()
        lane.parcels.popleft()
        return 0

    async def _deliver(self, parcel: Parcel, message: str | None) -> str:
        post = parcel.post
        if parcel.first_tried is None:
            parcel.first_tried = self._clock.now()
        if message:
            with suppress(MessageGone):
                await self._call(self._platform.edit(self._timed(post), message))
                return message
        parent = await self._message_in(post.to, post.parent if self._platform.capabilities.threads else None)
        message = await self._call(self._platform.send(self._timed(post), parcel.nonce, parent))
        if post.opens is not None and self._clock.now() - parcel.first_tried > _SLOW_SECONDS:
            # The clock starts only now, so the deadline that the message shows is too early.
            with suppress(Exception):
                await self._call(self._platform.edit(self._timed(post), message))
        return message

    async def _call(self, call: Awaitable[T]) -> T:
        async with within(self._clock, HANG_SECONDS):
            return await call

    async def _message_in(self, address: str, slot: str | None) -> str | None:
        if slot is None:
            return None
        return await self._engine.run(
            lambda job: outbox.message_in(job.connection, address, slot), shared_lock=True
        )

    def _timed(self, post: Post) -> Post:
        return replace(post, screen=starting_at(post.screen, self._clock.now()))

    def _back_off(self, parcel: Parcel, error: Exception) -> float:
        parcel.failures += 1
        self._engine.tally["post_retries"] += 1
        log.warning("A post to %s is held up: %s", parcel.post.to, error)
        tried_for = 0 if parcel.first_tried is None else self._clock.now() - parcel.first_tried
        if parcel.outcome is None and tried_for >= GIVE_UP_SECONDS:
            parcel.outcome = Undeliverable("My messages have not got through for an hour.")
        elif parcel.outcome is not None and not outage_reason(error):
            parcel.faults += 1
        if isinstance(error, TryLater):
            return max(error.seconds, 1)
        return float(min(2 ** (parcel.failures - 1), _LONGEST_BACKOFF))


def _siding(post: Post) -> str:
    """The lane in which the edits of a card wait, apart from its channel's."""
    return f"{post.to} {post.slot}"


async def _record(job: Job, parcel: Parcel, overtaken: list[str]) -> None:
    post = parcel.post
    job.sent += (parcel.nonce, *overtaken)
    if parcel.faults >= broken.MOST_FAULTS:
        if post.table:
            await broken.discard(post.table, job)
        return
    if isinstance(parcel.outcome, Undeliverable):
        await delivery.shut(job, post, str(parcel.outcome))
        if post.if_shut:
            chore, subject = post.if_shut
            await job.services.scheduled_jobs[chore](job, f"{subject}\n{parcel.outcome}")
        return
    if post.slot and not post.fresh and parcel.outcome:
        await outbox.fill_slot(job.connection, post.to, post.slot, parcel.outcome, job.now)
    await delivery.arrived(job, post)
