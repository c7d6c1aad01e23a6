"""Many tables of WOW on the real core, with a platform that answers at once."""

import asyncio
import os
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import asynccontextmanager, contextmanager
from itertools import count
from random import Random
from tempfile import TemporaryDirectory
from typing import Any
from urllib.parse import urlsplit

import asyncpg

from adapters.settings import Settings
from adapters.wiring import open_parlor
from bot.chat.events import Message, Person, Reply, Request
from bot.chat.platform import Capabilities, Post
from bot.chat.screen import Form
from bot.core.job import Job
from bot.core.open_table import OpenTable
from bot.parlor import Parlor
from bot.support.clock import Clock, SystemClock

POSTGRES = os.environ.get("TEST_POSTGRES_URL")


class StubPlatform:
    capabilities = Capabilities("slack", max_length=2000, misses_dms=False)

    def __init__(self) -> None:
        self.awaited: dict[str, asyncio.Future[None]] = {}
        self.watch: Callable[[Post], None] = lambda _: None

    async def send(self, post: Post, nonce: str, parent: str | None) -> str:
        await self.edit(post, nonce)
        return nonce

    async def edit(self, post: Post, message: str) -> None:
        self.watch(post)
        if post.low_priority and (receipt := self.awaited.pop(post.to, None)):
            receipt.set_result(None)

    def person_id(self, name: str) -> str:
        return f"@{name}"

    def channel_id(self, name: str) -> str:
        return f"#{name}"

    async def history(self, person: Person, since: float) -> None:
        return None

    def person_named(self, text: str) -> None:
        return None

    def role_named(self, text: str) -> None:
        return None


class Hall:
    def __init__(self, parlor: Parlor, platform: StubPlatform, name: str) -> None:
        self.parlor = parlor
        self.platform = platform
        self.name = name
        self._ids = count()

    async def ask(self, person: Person, line: str, channel: str) -> Reply | Form:
        key, now = f"{self.name}{next(self._ids)}", self.parlor.clock.now()
        return await self.parlor.request(
            Request(key=key, at=now, person=person, line=line, server=f"server {channel}", channel=channel)
        )

    async def fill_lobby(self, number: int, players: int, options: str) -> tuple[list[Person], str]:
        """Gives the players, with the host first, and their channel."""
        name, platform = f"{self.name}{number}", self.platform
        people = [Person(platform.person_id(f"{name}-{seat}"), f"Player {seat}") for seat in range(players)]
        channel = platform.channel_id(name)
        await self.ask(people[0], f"wow start {options}", channel)
        for person in people[1:]:
            await self.ask(person, "wow join", channel)
        return people, channel

    async def open_table(self, number: int, players: int, options: str) -> list[Person]:
        people, channel = await self.fill_lobby(number, players, options)
        await self.ask(people[0], "wow go", channel)
        return people

    async def words_for(self, person: Person, how_many: int, random: Random) -> list[str]:
        """Words that fit their cards."""
        open_table = await sitting_of(self.parlor, person.id)
        words = open_table.state.judge(open_table.lexicon).familiar()
        picked = (
            random.sample(words, how_many) if len(words) >= how_many else random.choices(words, k=how_many)
        )
        return [typed(word, random) for word in picked]

    async def dm(self, person: Person, text: str, at: float | None = None) -> None:
        sent = at or self.parlor.clock.now()
        await self.parlor.message(Message(person, f"{self.name}{next(self._ids)}", sent, text))

    async def say(self, person: Person, text: str) -> None:
        """Returns once the DM is saved and its receipt has been sent."""
        receipt = self.platform.awaited[person.id] = asyncio.get_running_loop().create_future()
        await self.dm(person, text)
        await receipt


def typed(word: str, random: Random) -> str:
    """One word in ten is misspelt."""
    if random.random() >= 0.1:
        return word
    place = random.randrange(1, len(word) - 1)
    return word[:place] + random.choice("aeiou") + word[place + 1 :]


@asynccontextmanager
async def open_hall(
    url: str, name: str = "a", clock: Clock | None = None, platform: StubPlatform | None = None
) -> AsyncIterator[Hall]:
    settings, platform = Settings(), platform or StubPlatform()
    settings.database.url = url
    async with open_parlor(settings, platform, clock or SystemClock(), sharing="together") as parlor:
        await parlor.start()
        await parlor.connected()
        yield Hall(parlor, platform, name)


@contextmanager
def scratch_sqlite() -> Iterator[str]:
    with TemporaryDirectory() as folder:
        yield f"sqlite:///{folder}/bench.db"


@asynccontextmanager
async def scratch_postgres() -> AsyncIterator[str]:
    assert POSTGRES
    name, admin = f"wordparlor_bench_{os.getpid()}", await asyncpg.connect(POSTGRES)
    await admin.execute(f"CREATE DATABASE {name}")
    try:
        yield urlsplit(POSTGRES)._replace(path=f"/{name}").geturl()
    finally:
        await admin.execute(f"DROP DATABASE {name} WITH (FORCE)")
        await admin.close()


async def sitting_of(parlor: Parlor, person: str) -> OpenTable[Any] | None:
    """A look at their table, as it is now."""

    async def look(job: Job) -> OpenTable[Any] | None:
        table = await job.tables.of_person(person)
        return table and OpenTable(job, table)

    return await parlor.engine.run(look)
