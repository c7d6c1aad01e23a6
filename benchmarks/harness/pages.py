"""Thousands of open pages at tables of WOW, on the real clock, with the players in another process."""

import asyncio
import gc
import resource
from concurrent.futures import ProcessPoolExecutor
from itertools import batched, count
from multiprocessing import get_context
from os import getpid
from random import Random
from time import time
from typing import NamedTuple

import aiohttp
from msgspec import json

from benchmarks.harness.crowd import PLAYERS, ROUND_SECONDS, fitting
from benchmarks.harness.hall import Hall, open_hall, scratch_sqlite, sitting_of, typed
from benchmarks.harness.memory import memory
from benchmarks.harness.report import fresh
from bot.chat.events import Person, Role
from bot.core.links import Ticket
from tests.rigs.page import on_loopback

PACE = 5  # Seconds between one player's words.
_TOGETHER = 20  # Lobbies or pages that open at once.


class Figures(NamedTuple):
    verdicts: list[float]  # In ms, from when each word was due to be sent.
    unanswered: int
    megabytes: float  # The bot's memory, with every page in play.


class _Player:
    def __init__(self, socket: aiohttp.ClientWebSocketResponse) -> None:
        self.socket = socket
        self.since = self.until = 0.0  # The time that is measured.
        self.frame = ""  # The latest that holds a view. It is parsed only when a word is due.
        self.sent: dict[str, float] = {}
        self.verdicts: list[float] = []

    async def listen(self) -> None:
        async for message in self.socket:
            if '"view":' in message.data:
                self.frame = message.data
            if '"answer":' in message.data:  # Without the colon, a player's word could match.
                due = self.sent.pop(json.decode(message.data)["answer"]["key"], 0)
                if due >= self.since:
                    self.verdicts.append((time() - due) * 1000)

    async def play(self, begins: float, random: Random, *, is_host: bool) -> None:
        await asyncio.sleep(begins - time())
        if is_host:
            buttons = json.decode(self.frame)["view"]["buttons"]
            go = next(button["action"] for button in buttons if button["label"] == "Go")
            await self.socket.send_json({"key": "go", "action": go})
        first = begins + random.uniform(0, PACE)
        for number in count():
            if (due := first + number * PACE) >= self.until:
                return
            await asyncio.sleep(due - time())
            view = json.decode(self.frame)["view"]
            if view.get("game", {}).get("may_write") and due < view["clock"]["ends"]:
                word = random.choice(fitting(*(face for face, *_ in view["game"]["cards"])))
                self.sent[str(number)] = due
                move = {"table": view["table"], "step": view["step"], "text": typed(word, random)}
                await self.socket.send_json({"key": str(number), **move})


async def _connected(session: aiohttp.ClientSession, url: str) -> _Player:
    address, _, token = url.partition("/#")
    player = _Player(await session.ws_connect(f"{address}/socket"))
    await player.socket.send_str(token)
    player.frame = await player.socket.receive_str()
    player.listening = asyncio.create_task(player.listen())
    return player


async def _play(urls: list[str], bot: int, spread: float, seconds: float) -> Figures:
    random, players = fresh("pages"), []
    fitting("S", "T")
    async with aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0)) as session:
        for some in batched(urls, _TOGETHER, strict=False):
            players += await asyncio.gather(*(_connected(session, url) for url in some))
        gc.disable()  # The players' own pauses would count against the bot.
        began = time()
        async with asyncio.TaskGroup() as group:
            for number, player in enumerate(players):
                player.since, player.until = began + spread, began + spread + seconds
                if is_host := number % PLAYERS == 0:
                    begins = began + random.uniform(0, spread)
                group.create_task(player.play(begins, random, is_host=is_host))
        megabytes = memory(bot)
        await asyncio.sleep(2)
        verdicts = [took for player in players for took in player.verdicts]
        return Figures(verdicts, sum(len(player.sent) for player in players), megabytes)


def _players(urls: list[str], bot: int, spread: float, seconds: float) -> Figures:
    return asyncio.run(_play(urls, bot, spread, seconds))


async def _lobby(hall: Hall, number: int) -> list[str]:
    """Gives each player's link."""
    channel, people = f"#{number}", [Person(f"@{number}-{seat}", f"Player {seat}") for seat in range(PLAYERS)]
    for person in people:
        await hall.ask(person, "wow start" if person is people[0] else "wow join", channel)
    table = (await sitting_of(hall.parlor, people[0].id)).table
    terms = Role.MEMBER, table.server, channel, table.game, time()
    return [hall.parlor.services.links.url(Ticket(p.id, p.name, *terms, table=table.id)) for p in people]


async def in_play(pages: int, seconds: float, spread: float = ROUND_SECONDS) -> tuple[Figures, float]:
    """The games begin over `spread` seconds, and are then timed. Also gives the memory with no page open."""
    most = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most, 65_536), most))
    with scratch_sqlite() as url, ProcessPoolExecutor(1, get_context("spawn")) as pool:
        async with on_loopback(), open_hall(url) as hall:
            for person in await hall.open_table(-1, PLAYERS, ""):  # The dictionary is read before it counts.
                await hall.say(person, " ".join(await hall.words_for(person, 9, fresh())))
            urls = []
            for some in batched(range(pages // PLAYERS), _TOGETHER, strict=False):
                urls += [*links for links in await asyncio.gather(*(_lobby(hall, each) for each in some))]
            before = memory()
            return await asyncio.wrap_future(pool.submit(_players, urls, getpid(), spread, seconds)), before
