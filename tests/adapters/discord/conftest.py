"""`rig` is the bot under simcord. `run` and `live` put it on real sockets to `server`, on the loopback."""

import asyncio
import logging
from contextlib import suppress

import discord
import pytest

from adapters.discord import serve as serving
from adapters.discord.client import DiscordBot
from adapters.discord.settings import DiscordSettings
from bot.support.clock import ManualClock, sleep
from games.common import Refusal
from tests.rigs.base import START
from tests.rigs.discord_server import TOKEN, StandIn


@pytest.fixture
async def rig(open_rig):
    return await open_rig("discord")


class WatchedClock(ManualClock):
    def __init__(self):
        super().__init__(START)
        self._waits = asyncio.Queue()

    def call_at(self, when, callback):
        self._waits.put_nowait(when - self.now())
        return super().call_at(when, callback)

    async def pass_a_wait_of(self, seconds):
        async with asyncio.timeout(30):
            while await self._waits.get() != seconds:
                pass
        await self.advance(seconds, lambda: asyncio.sleep(0))


@pytest.fixture
def clock():
    return WatchedClock()


@pytest.fixture
async def server(clock, monkeypatch, caplog):
    caplog.set_level(logging.DEBUG, "discord")
    caplog.set_level(logging.DEBUG, "adapters")
    async with StandIn(clock).serving() as server:
        monkeypatch.setattr(discord.http.Route, "BASE", f"{server.url}/api")
        yield server
    assert TOKEN not in "".join(map(logging.Formatter().format, caplog.get_records("call")))


@pytest.fixture
async def run(settings, clock, server):
    tasks = []

    def run(token=TOKEN):
        settings.section(DiscordSettings).token = token
        tasks.append(asyncio.create_task(serving.serve(settings, clock)))
        return tasks[-1]

    yield run
    for task in tasks:
        task.cancel()
        with suppress(asyncio.CancelledError, Refusal):
            await task


class Live:
    """The bot on real sockets, with time that passes only when a test says so."""

    def __init__(self, server, run, clock):
        self._server, self._run, self._clock = server, run, clock
        self.bot = self._running = None

    async def start(self):
        self._running = self._run()
        await self._server.until("WS 2")
        await self.settle()

    async def stop(self):
        self._running.cancel()
        await asyncio.wait([self._running])
        while not self._server.calls.empty():
            self._server.calls.get_nowait()

    async def wait(self, seconds):
        await self._clock.advance(seconds, self.settle)

    async def settle(self):
        """Returns once the database has caught up, several times in a row, with no new call to Discord."""
        quiet = 0
        while quiet < 4:
            calls = self._server.calls.qsize()
            for _ in range(30):
                await asyncio.sleep(0)
            await self.bot.parlor.engine.run(lambda job: asyncio.sleep(0), shared_lock=True)
            quiet = quiet + 1 if self._server.calls.qsize() == calls else 0

    async def begin_round(self, name, channel=None):
        """Gives the player, who is alone at a table of one round."""
        player = self._server.member(name, channel)
        await self._server.slash(player, "wow start", channel, rounds=1)
        await self.settle()
        await self._server.slash(player, "wow go", channel)
        await self._server.until_posted(player, "Round 1")
        await self.settle()
        return player

    def shown(self, channel=None):
        messages = self._server.backend.messages[(channel or self._server.channel).id].values()
        return "\n".join(message.content for message in messages if not message.is_ephemeral)


@pytest.fixture
def live(server, run, clock, monkeypatch):
    live = Live(server, run, clock)

    def watched(host_clock):
        live.bot = DiscordBot(host_clock)
        return live.bot

    class OnTheClock:
        """asyncio as discord.py's rate limiter sees it."""

        def __getattr__(self, name):
            return getattr(asyncio, name)

        async def sleep(self, seconds):
            await (sleep(clock, seconds) if seconds else asyncio.sleep(0))

    monkeypatch.setattr(serving, "DiscordBot", watched)
    monkeypatch.setattr(discord.http, "asyncio", OnTheClock())
    return live
