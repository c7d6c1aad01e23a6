"""The DMs that an outage kept from the database, and commands on their way. A person's next DM waits."""

import asyncio
from collections.abc import Awaitable, Callable, Iterable, Iterator
from weakref import WeakValueDictionary

from bot.chat.events import Message
from bot.chat.platform import Platform
from bot.runtime.engine import Engine
from bot.runtime.health.outages import RETRY_SECONDS, Outages
from bot.runtime.health.owed import Owed
from bot.runtime.health.peers import Peers
from bot.runtime.inbound import history
from bot.runtime.inbound.dms import is_plain
from bot.storage import floods
from bot.support.clock import Clock
from bot.support.tasks import Tasks

HISTORY_TRIES = 8
_MOST_WAITING = 10_000


class Backlog:
    """A DM stays here until it is saved, so two tasks may both take it. Its key gives it one effect."""

    def __init__(
        self,
        engine: Engine,
        platform: Platform,
        clock: Clock,
        tasks: Tasks,
        outages: Outages,
        owed: Owed,
        peers: Peers,
        take: Callable[[Message], Awaitable[None]],
    ) -> None:
        """`take` raises only if the database fails, and so do the methods here."""
        self._engine = engine
        self._platform = platform
        self._clock = clock
        self._tasks = tasks
        self._outages = outages
        self._owed = owed
        self._peers = peers
        self._take = take
        self._waiting: dict[str, dict[str, Message]] = {}  # By person, and then by key.
        self._unread: dict[str, str] = {}  # Whose history is yet to be read, and their table.
        self._gaps, self._gaps_listed = 1, 0  # While these differ, anyone's may be.
        self._patience = 0.0
        self._listing = asyncio.Lock()
        self._reading: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    def expect_missed(self) -> None:
        """Call it when a gap ends, before any DM that follows."""
        self._gaps += 1

    def holds_up(self, person: str) -> bool:
        return person in self._waiting or person in self._unread or self._gaps != self._gaps_listed

    def keep(self, message: Message) -> None:
        """For one that could not be saved. Past a limit, it is left to the history."""
        self._add(message)
        if sum(map(len, self._waiting.values())) > _MOST_WAITING:
            self._remove(message)

    async def take_in_turn(self, message: Message) -> None:
        self._add(message)
        if not self._peers.alive:  # Another worker could fire its deadline while the DM waited.
            await self._read_once(message.person.id)
        await self._take_waiting([message.person.id])

    async def take_all(self) -> None:
        await asyncio.gather(*map(self._read_once, await self._listed()))
        if self._gaps == self._gaps_listed:
            await self._take_waiting(self._waiting.keys() - self._unread.keys())

    async def _listed(self) -> dict[str, str]:
        async with self._listing:
            if (gaps := self._gaps) != self._gaps_listed:
                with self._outages.containing_faults():
                    self._unread = await self._engine.run(history.players)
                self._gaps_listed, self._patience = gaps, history.patience(len(self._unread))
        return self._unread

    async def _read_once(self, person: str) -> None:
        async with self._reading.setdefault(person, asyncio.Lock()):
            while person in (unread := await self._listed()):
                with self._outages.containing_faults():
                    await self._read(person, unread[person], tries=1)
                del unread[person]

    async def _read(self, person: str, table_id: str, tries: int) -> None:
        """One that the platform fails to give is asked for again later, and nothing waits for that."""
        if not (table := await self._engine.run(lambda job: job.tables.get(table_id))):
            return
        found = await history.read(self._platform, self._clock, table, person, self._patience)
        if found:
            await self._owed.run()  # It may hold the record of a refusal.
            missed = await self._engine.run(
                lambda job: floods.leave_out(job.connection, found), shared_lock=True
            )
            if missed:
                self._waiting[person] = {dm.key: dm for dm in missed} | self._waiting.get(person, {})
        elif found is None and tries < HISTORY_TRIES:
            again = self._clock.now() + RETRY_SECONDS**tries
            self._clock.call_at(
                again, lambda: self._tasks.spawn(self._read_again(person, table_id, tries + 1))
            )

    async def _read_again(self, person: str, table_id: str, tries: int) -> None:
        try:
            await self._read(person, table_id, tries)
            await self._take_waiting([person])
        except Exception as error:
            self._outages.failed(error)

    async def _take_waiting(self, people: Iterable[str]) -> None:
        async def take(message: Message) -> None:
            await self._take(message)
            self._remove(message)

        theirs = [message for person in people for message in self._waiting.get(person, {}).values()]
        for together in _in_batches(sorted(theirs, key=lambda message: message.at)):
            await asyncio.gather(*map(take, together))

    def _add(self, message: Message) -> None:
        self._waiting.setdefault(message.person.id, {})[message.key] = message

    def _remove(self, message: Message) -> None:
        theirs = self._waiting.get(message.person.id, {})
        theirs.pop(message.key, None)
        if not theirs:
            self._waiting.pop(message.person.id, None)


def _in_batches(messages: Iterable[Message]) -> Iterator[list[Message]]:
    """A command may stop to ask the platform about its sender, so their next DM begins another batch."""
    batch: list[Message] = []
    commanding: set[str] = set()
    for message in messages:
        if message.person.id in commanding:
            yield batch
            batch, commanding = [], set()
        batch.append(message)
        if not is_plain(message):
            commanding.add(message.person.id)
    yield batch
