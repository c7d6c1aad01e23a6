"""What goes wrong between a platform and the bot."""

import asyncio
import math
from contextlib import asynccontextmanager, contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field

HANG_SECONDS = 40
_AIM_SECONDS = 1800
_BUSTLE_SECONDS = 8  # Every game is in full play again for this long before a blow.
_DOUBT_SECONDS = 60  # The longest that a post waits for its next try.
_JOURNEY = ContextVar("journey", default=None)
# For a Slack event that is caused while it is set: whether its first try may go to the worker on a port.
ROUTE = ContextVar("route", default=None)


@dataclass
class Journey:
    punctual: bool = True  # The platform did not hold the DM up, so the bot has no excuse for missing it.


@dataclass
class Blow:
    """One that is aimed at a WOW word."""

    port: int | None = None  # Of the only Slack worker that it hits, which is sent the word.
    before_done: bool = False  # The word comes just before the Done that ends its round, not the deadline.
    due: asyncio.Event = field(default_factory=asyncio.Event)
    over: asyncio.Event = field(default_factory=asyncio.Event)


class Weather:
    def __init__(self, random, ledger):
        self.calm = False
        self.history_fails = False
        self.lull_until = 0
        self.traffic = asyncio.Event()  # Set by each event on its way to a bot, and each call from one.
        self._random, self._ledger = random, ledger
        self._aimed = {}  # By platform, the blow that waits for a last-moment word. None is any platform.
        self._doubts = []  # The times at which a post may come out of order: see `doubting_order`.

    async def call(self, answer, refusal, *, for_history=False):
        """`answer` acts on a call, and `refusal` makes a 429 or a 500. A call may act and still fail."""
        self.traffic.set()
        if for_history and self.history_fails:
            self._ledger.counts["failed histories"] += 1
            return refusal(500, 0)
        fault = self._draw({"429s": 0.015, "500s": 0.02, "hangs": 0.003})
        if fault is None:
            return await answer()
        if fault == "429s":
            return refusal(429, self._random.randint(1, 5))
        if self._random.random() < 0.5:
            await answer()
        if fault == "hangs":
            await asyncio.sleep(HANG_SECONDS)
        return refusal(500, 0)

    def delays(self, *, lasting):
        """When each copy of an event arrives. A command or a press, unlike a DM, is good for 3 seconds."""
        fault = self._draw({"repeated events": 0.08, "late events": 0.04})
        if fault == "late events" and (journey := _JOURNEY.get()):
            journey.punctual = False
        late = self._random.choice([0, 0.5, 2, 5, 20, 70] if lasting else [0, 0.5, 1])
        return {None: [0], "repeated events": [0, late], "late events": [late or 1]}[fault]

    @contextmanager
    def tracking(self):
        """For the DM that is sent inside the block."""
        with _JOURNEY.set(journey := Journey()):
            yield journey

    @asynccontextmanager
    async def at_last_moment(self, platform=None, **manner):
        """Enters the block just before a WOW player sends a word in the last seconds of a round.

        If the blow hits every worker, that player sends another some time after it. Each word has to count.
        """
        blow = self._aimed[platform] = Blow(**manner)
        self.lull()
        await asyncio.wait_for(blow.due.wait(), _AIM_SECONDS)
        yield
        blow.over.set()

    def take_aim(self, platform, moment):
        """`moment` is that of the round's last word."""
        if blow := self._aimed.pop(platform, None) or self._aimed.pop(None, None):
            self.lull(until=0 if blow.before_done else moment)
        return blow

    def lull(self, until=math.inf):
        """Moves that have no deadline rest until shortly before the next blow, which is due then."""
        self.lull_until = until - _BUSTLE_SECONDS

    @contextmanager
    def doubting_order(self):
        """A worker that is cut off from the database may still send a post that another has taken over."""
        now = asyncio.get_running_loop().time
        self._doubts.append(doubt := [now(), math.inf])
        yield
        doubt[1] = now() + _DOUBT_SECONDS

    def in_doubt(self, moment):
        return any(began <= moment <= ended for began, ended in self._doubts)

    def _draw(self, odds):
        if self.calm:
            return None
        (fault,) = self._random.choices([*odds, None], [*odds.values(), 1 - sum(odds.values())])
        if fault:
            self._ledger.counts[fault] += 1
        return fault
