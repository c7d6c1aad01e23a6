"""Sends the outbox: in order within each channel or DM, and with none of them waiting on another.

Each address with unsent posts has a queue, named by that address. A post leaves the outbox in a job, which
tells its table if it needs to know, and the queue goes on once that job is committed. An edit that has to
wait for a rate limit moves to a side queue, so that it holds up no round. A table's card is sent from there.
Any other edit may turn into a new message, so when its wait ends it rejoins its address's queue.
"""

import asyncio
import logging
from collections.abc import Mapping
from contextlib import suppress
from functools import partial
from itertools import count

from cachetools import LRUCache
from msgspec import Struct
from msgspec.structs import replace

from bot.chat.platform import MessageGone, Post, TryLater, Undeliverable
from bot.chat.screen import Item, is_fixed, mentioned, mentioning_only, starting_at
from bot.core.job import Job
from bot.runtime import broken
from bot.runtime.engine import Engine
from bot.runtime.outbound.pacer import Pacer, Priority, priority_of
from bot.runtime.outbound.verdicts import Receipts, with_mistakes
from bot.storage import outbox
from bot.storage.sql.outage_reason import outage_reason
from bot.support.backoff import backoff
from bot.support.clock import Alarm, TimeLimit, within
from bot.table import delivery

log = logging.getLogger(__name__)

HANG_SECONDS = 30
GIVE_UP_SECONDS = 3600
_LONGEST_BACKOFF = 60
_SLOW_SECONDS = 2
_REMEMBERED = 20_000


class _QueuedPost(Struct):
    nonce: str
    post: Post
    priority: Priority
    position: int  # Among all the posts that this worker has queued.
    first_tried: float | None = None
    failures: int = 0
    faults: int = 0  # The bot's own, in recording the outcome.
    edits: str | None = None  # The message in its slot.
    # The message's id, or why there is none. It is kept so that a failure to record it sends nothing again.
    outcome: str | Undeliverable | None = None
    unsaid: dict[str, tuple[Item, ...]] = {}  # The mistakes in the verdicts that it has replaced, by DM.
    replaced: list[str] = []  # The nonces of the earlier posts in its slot, which it has made needless.

    @property
    def fills_slot(self) -> bool:
        """Whether the post's message is to be recorded, so that later posts can edit it."""
        only_a_verdict = self.post.verdict and self.outcome == self.edits
        return bool(not only_a_verdict and self.post.slot and not self.post.fresh and self.outcome)

    def take_over(self, earlier: _QueuedPost) -> None:
        self.replaced += [*earlier.replaced, earlier.nonce]
        verdict = earlier.post.verdict
        self.unsaid = earlier.unsaid | ({verdict.message: verdict.mistakes} if verdict else {})
        if self.post.verdict:  # If that DM was edited, only its new verdict holds.
            self.unsaid.pop(self.post.verdict.message, None)


class _ChannelQueue(Struct):
    posts: list[_QueuedPost] = []

    def replace_first(self) -> bool:
        """Drops the first post, if a later one in its slot can take its place."""
        first, *behind = self.posts
        for later in behind:
            if (later.post.slot, later.post.fresh) == (first.post.slot, first.post.fresh):
                later.take_over(self.posts.pop(0))
                return True
        return False

    def split_off(self, slot: str | None) -> _ChannelQueue:
        taken = _ChannelQueue([queued for queued in self.posts if queued.post.slot == slot])
        self.posts = [queued for queued in self.posts if queued.post.slot != slot]
        return taken


class Sender:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._platform = engine.services.platform
        self._clock = engine.clock
        self._queues: dict[str, _ChannelQueue] = {}
        self._held: set[str] = set()  # The nonces of the posts that are this worker's to send.
        self._pacer = Pacer(self._platform.capabilities, self._clock, self._wake)
        self._receipts = Receipts()
        self._positions = count()
        self._newest = LRUCache[str, int](_REMEMBERED)  # The position of each address's newest message.
        self._held_edits: dict[str, Alarm] = {}  # The side queues that are waiting for a rate limit.
        self._in_time = TimeLimit(self._clock, HANG_SECONDS).on
        self._gone: list[str] = []  # The nonces of posts that are waiting for `_removal` to begin.
        self._removal: asyncio.Future[None] | None = None
        engine.on_connect = self._held.intersection_update

    def add(self, posts: Mapping[str, Post], *, maybe_sent: bool = False) -> None:
        """Takes posts by their nonces. One that is queued already is left where it is."""
        for nonce, post in posts.items():
            if nonce in self._held:
                continue
            self._held.add(nonce)
            name = side if (side := _side_queue(post)) in self._queues else post.to
            sent_as = replace(post, maybe_sent=True) if maybe_sent else post
            self._append(name, _QueuedPost(nonce, sent_as, priority_of(post), next(self._positions)))
            self._end_hold(name, post)

    @property
    def backlog(self) -> int:
        return len(self._held)

    def _append(self, name: str, queued: _QueuedPost) -> None:
        if name in self._queues:
            self._pacer.hurry(name, queued.priority)
        else:
            self._queues[name] = _ChannelQueue()
            self._wake(name)
        self._queues[name].posts.append(queued)

    def _wake(self, name: str) -> None:
        if self._held_edits.pop(name, None) and not self._is_card(self._queues[name].posts[0].post):
            for queued in self._queues.pop(name).posts:
                self._append(queued.post.to, queued)
        else:
            self._engine.tasks.spawn(self._drain(name))

    def _end_hold(self, name: str, post: Post) -> None:
        """Wakes a side queue for a new post, which may have a way round the limit that the held one lacks."""
        alarm = self._held_edits.get(name)
        if alarm and not (post.verdict and self._queues[name].posts[0].post.verdict):
            alarm.cancel()
            self._wake(name)

    async def _drain(self, name: str) -> None:
        queue = self._queues[name]
        while queue.posts:
            queued = queue.posts[0]
            try:
                if not await self._send_first(name, queue):
                    return
            except Exception as error:
                waiting = _side_queue(queued.post) if self._steps_aside(queued, error) else name
                is_replaceable = queued.outcome is None and queued.post.opens is None
                if waiting != name and is_replaceable and queue.replace_first():
                    continue  # A later post has come meanwhile, and has to keep its place.
                retry_at = self._clock.now() + self._back_off(queued, error)
                alarm = self._clock.call_at(retry_at, partial(self._wake, waiting))
                if waiting != queued.post.to and isinstance(error, TryLater):
                    self._held_edits[waiting] = alarm
                if waiting == name:
                    return
                self._queues[waiting] = queue.split_off(queued.post.slot)
        del self._queues[name]

    async def _send_first(self, name: str, queue: _ChannelQueue) -> bool:
        """Deals with the queue's first post. False if the queue has to wait for the pacer to wake it."""
        queued = queue.posts[0]
        post, capabilities = queued.post, self._platform.capabilities
        if queued.outcome is None:
            message = queued.edits = await self._message_to_edit(post)
            if queued.nonce not in self._held:  # Another worker took it, while this one was cut off.
                queue.posts.pop(0)
                return True
            priority = queued.priority
            if len(queue.posts) > 1:
                # A slot's first post always goes, since the posts behind it may belong in its thread.
                if post.slot and (post.fresh or message) and post.opens is None and queue.replace_first():
                    return True
                # A receipt gives way, unless that would hold up a flip behind it.
                priority = max(each.priority for each in queue.posts)
            is_free = post.screen.is_empty or (post.secret and capabilities.free_secrets)
            if not (is_free or self._pacer.admits(name, post, priority)):
                return False
            try:
                queued.outcome = await self._deliver(queued, message)
            except Undeliverable as refusal:
                queued.outcome = refusal
            else:
                await self._note_receipt(post, queued.outcome, is_new=queued.outcome != message)
        refused, nonces = isinstance(queued.outcome, Undeliverable), [queued.nonce, *queued.replaced]
        if refused or queued.faults or post.opens is not None:
            await self._engine.run(partial(_record, queued, nonces), about=None if refused else post.table)
        elif queued.fills_slot:
            await self._engine.run(partial(_record, queued, nonces), shared_lock=True)
        else:
            await self._remove(nonces)
        self._held.difference_update(nonces)
        self._engine.tally["posts_refused" if refused else "posts_sent"] += 1
        queue.posts.pop(0)
        return True

    def _remove(self, nonces: list[str]) -> asyncio.Future[None]:
        """Takes posts out of the outbox, in one job with any others that leave nothing else to record."""
        if not self._removal or self._removal.done():
            self._gone = []
            self._removal = self._engine.run(partial(self._remove_together, self._gone), shared_lock=True)
        self._gone += nonces
        return self._removal

    async def _remove_together(self, gone: list[str], job: Job) -> None:
        if gone is self._gone:
            self._removal = None  # Any more need another job.
        job.sent += gone

    async def _message_to_edit(self, post: Post) -> str | None:
        if post.fresh or post.renews or (post.verdict and not self._platform.capabilities.edits_verdicts):
            return None
        if post.verdict and (known := self._receipts.message_for(post)):
            return known
        if message := await self._message_in(post.to, post.slot):
            self._receipts.shown_in(post, message)
        return message

    async def _note_receipt(self, post: Post, message: str, *, is_new: bool) -> None:
        """Remembers a slot's message, and reacts to a DM whose receipt has scrolled out of view."""
        if not (post.slot and message) or post.fresh:
            return
        if is_new:
            self._receipts.shown_in(post, message)
        react = self._platform.capabilities.react
        if react and (reaction := self._receipts.reaction_for(post, spare_call=self._pacer.is_idle())):
            self._pacer.count_extra()
            with suppress(Exception):  # The receipt has said it already.
                async with within(self._clock, _SLOW_SECONDS):
                    await react(reaction)

    def _steps_aside(self, queued: _QueuedPost, error: Exception) -> bool:
        """Whether the posts behind a failed edit go on without it."""
        is_held = isinstance(error, TryLater) and queued.post.opens is None
        return bool(queued.edits) and (is_held or self._is_card(queued.post))

    def _is_card(self, post: Post) -> bool:
        return self._platform.capabilities.threads and post.slot == post.table

    async def _deliver(self, queued: _QueuedPost, message: str | None) -> str:
        """Edits the message if there is one, and otherwise sends a new one."""
        if queued.post.screen.is_empty:  # The answer to a `!` command that needs none.
            return ""
        post = queued.post
        for mistakes in queued.unsaid.values():
            post = with_mistakes(post, mistakes, self._platform.capabilities.max_length)
        if queued.first_tried is None:
            queued.first_tried = self._clock.now()
        if message:
            # A held edit that later messages have overtaken would be out of order as a message of its own.
            overtaken = self._newest.get(post.to, -1) > queued.position
            only_edits = overtaken and post.opens is None and post.slot != post.table
            edit = replace(post, copy=False, verdict=None, low_priority=True) if only_edits else post
            try:
                await self._in_time(self._platform.edit(self._prepared(edit), message))
            except MessageGone:
                if only_edits:
                    return ""
            else:
                return message
        in_thread = post.parent and (post.threaded or self._platform.capabilities.threads)
        parent = await self._message_in(post.to, post.parent) if in_thread else None
        message = await self._in_time(self._platform.send(self._prepared(post), queued.nonce, parent))
        self._newest[post.to] = queued.position
        if message and post.opens is not None and self._clock.now() - queued.first_tried > _SLOW_SECONDS:
            # The clock starts only now, so the deadline that the message shows is too early.
            with suppress(Exception):
                await self._in_time(self._platform.edit(self._prepared(post), message))
        return message

    async def _message_in(self, address: str, slot: str | None) -> str | None:
        if slot is None:
            return None
        return await self._engine.run(
            lambda job: outbox.message_in(job.connection, address, slot), shared_lock=True
        )

    def _prepared(self, post: Post) -> Post:
        """The post as the platform gets it: with its times fixed, and one mention at most."""
        silent = post.silent or bool(post.verdict)
        if silent == post.silent and is_fixed(post.screen):
            return post
        screen = starting_at(post.screen, self._clock.now())
        if first := mentioned(screen):
            screen = mentioning_only(screen, None if silent else first)
        return replace(post, screen=screen, silent=silent)

    def _back_off(self, queued: _QueuedPost, error: Exception) -> float:
        """Notes a failure, and says how long to wait before the next try."""
        queued.failures += 1
        self._engine.tally["post_retries"] += 1
        level = logging.INFO if isinstance(error, TryLater) else logging.WARNING
        log.log(level, "A post to %s is held up: %s", queued.post.to, error)
        tried_for = 0 if queued.first_tried is None else self._clock.now() - queued.first_tried
        if queued.outcome is None and tried_for >= GIVE_UP_SECONDS:
            queued.outcome = Undeliverable("My messages have not got through for an hour.")
        elif queued.outcome is not None and not outage_reason(error):
            queued.faults += 1
        if isinstance(error, TryLater):
            return max(error.seconds, 1)
        queued.post = replace(queued.post, maybe_sent=True)
        return backoff(self._clock, queued.failures, longest=_LONGEST_BACKOFF)


def _side_queue(post: Post) -> str:
    return f"{post.to} {post.slot}"


async def _record(queued: _QueuedPost, nonces: list[str], job: Job) -> None:
    post = queued.post
    job.sent += nonces
    if queued.faults >= broken.MOST_FAULTS:
        if post.table:
            await broken.discard(post.table, job)
    elif isinstance(queued.outcome, Undeliverable):
        await delivery.undeliverable(job, post, str(queued.outcome))
        if post.if_undeliverable:
            name, subject = post.if_undeliverable
            await job.services.scheduled_jobs[name](job, f"{subject}\n{queued.outcome}")
    else:
        if post.slot and queued.outcome and queued.fills_slot:
            await outbox.fill_slot(job.connection, post.to, post.slot, queued.outcome, job.now)
        await delivery.arrived(job, post)
