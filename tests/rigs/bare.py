"""The core with nothing around it: events made by hand, and a platform that fails on cue."""

import asyncio
from collections import defaultdict
from contextlib import AsyncExitStack
from itertools import count

from sqlalchemy import text as sql

from adapters.terminal.render import as_text
from adapters.wiring import open_parlor
from bot.chat.events import Message, Person, Request
from bot.chat.platform import Capabilities
from bot.support.clock import ManualClock
from bot.support.seeds import SeedsFrom
from tests.rigs.base import START
from tests.rigs.storage import dump


class StubPlatform:
    """`hook`, if set, is awaited before each call, and may raise or hang."""

    def __init__(self, clock, **capabilities):
        self.capabilities = Capabilities("slack", max_length=100_000, **capabilities)
        self.hook = None
        self.calls = []  # When, to whom, the text, and the nonce of a send.
        self.dms = defaultdict(list)
        self._clock = clock

    async def send(self, post, nonce, parent):
        await self._call(post, nonce)
        return nonce

    async def edit(self, post, message):
        await self._call(post, None)

    async def history(self, person, since):
        return [dm for dm in self.dms[person.id] if dm.sent_at >= since]

    def role_named(self, text):
        return None

    def person_named(self, text):
        return None

    def texts(self, to):
        return [text for _, address, text, _ in self.calls if address == to]

    async def _call(self, post, nonce):
        if self.hook:
            await self.hook(post)
        now = self._clock.now()
        self.calls.append((now, post.to, as_text(post.screen, now), nonce))


class Bare:
    """Any number of workers on one database. Events go to the newest, unless another is named."""

    def __init__(self, settings, **capabilities):
        self.settings = settings
        self.clock = ManualClock(START)
        self.platform = StubPlatform(self.clock, **capabilities)
        self.workers = {}
        self._seeds = SeedsFrom(1)
        self._ids = count()
        self._hanging = set()
        self._hung = asyncio.Event()

    @property
    def parlor(self):
        return list(self.workers)[-1]

    async def open(self):
        """A worker that has started, and is not yet connected."""
        running = AsyncExitStack()
        parlor = await running.enter_async_context(
            open_parlor(self.settings, self.platform, self.clock, self._seeds, sharing="together")
        )
        self.workers[parlor] = running
        await parlor.start()
        return parlor

    async def start(self):
        parlor = await self.open()
        await parlor.connected()
        await self.wait(0)
        return parlor

    async def kill(self, parlor=None):
        await self.workers.pop(parlor or self.parlor).aclose()

    async def hang_up(self, parlor):
        """Closes its connections to PostgreSQL, which takes a moment to notice."""
        await parlor.engine.disconnect()
        alive = sql("SELECT count(*) FROM pg_locks WHERE locktype = 'advisory' AND objid = :worker")
        async with self.parlor.database.connect() as connection:
            while await connection.scalar(alive, {"worker": parlor.engine.workers.me}):
                pass

    async def close(self):
        while self.workers:
            await self.kill()

    async def wait(self, seconds):
        await self.clock.advance(seconds, self.settle)

    async def settle(self):
        """A call that hangs is waited for by the clock alone."""
        await asyncio.sleep(0)
        await asyncio.sleep(0)  # An alarm's timeout takes two turns of the loop to reach its task.
        while busy := [t for parlor in self.workers for t in parlor.tasks._running if not self._hangs(t)]:
            self._hung.clear()
            woken = asyncio.ensure_future(self._hung.wait())
            await asyncio.wait([*busy, woken], return_when=asyncio.FIRST_COMPLETED)
            woken.cancel()

    async def hang(self, _post=None):
        """For a hook: never returns."""
        self._hanging.add(task := asyncio.current_task())
        self._hung.set()
        try:
            await asyncio.Event().wait()
        finally:
            self._hanging.discard(task)

    def _hangs(self, task):
        return task in self._hanging and not task.cancelling()

    def request(self, name, line, channel="#games", server="one"):
        key, person = str(next(self._ids)), Person(name, name)
        return Request(key=key, at=self.clock.now(), person=person, line=line, server=server, channel=channel)

    async def ask(self, name, line, *, worker=None, **where):
        reply = await (worker or self.parlor).request(self.request(name, line, **where))
        await self.wait(0)
        return as_text(reply.screen, self.clock.now())

    def message(self, name, text):
        """A DM that the platform has, whether or not the bot hears of it."""
        self.platform.dms[name].append(
            Message(Person(name, name), str(next(self._ids)), self.clock.now(), text)
        )
        return self.platform.dms[name][-1]

    async def dm(self, name, text, *, worker=None):
        await (worker or self.parlor).message(self.message(name, text))
        await self.wait(0)

    async def points(self):
        """Each person's points in the games that have ended."""
        return {row.person: row.points for row in (await dump(self.parlor)).get("results", ())}

    async def begin(self, *names, options="rounds:1", channel="#games"):
        await self.ask(names[0], f"wow start {options}", channel=channel)
        for name in names[1:]:
            await self.ask(name, "wow join", channel=channel)
        await self.ask(names[0], "wow go", channel=channel)
