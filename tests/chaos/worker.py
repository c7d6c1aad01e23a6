"""A bot, as `wordparlor run` starts one. It is forked from a server that has imported this module."""

import asyncio
import gc
import os
import random
import sqlite3
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from types import SimpleNamespace

import discord
import sqlalchemy.ext.asyncio.engine
import yarl

from adapters import serving, wiring
from adapters.config import Settings
from adapters.discord import serve as discord_serve
from adapters.slack.serve import open_slack
from bot import errands, parlor
from tests.chaos.clock import SharedClock, WorkerLoop

_LOCK_SECONDS = 0.3  # Real ones. While the database is away, the clock makes them about the usual 5.


@dataclass
class Orders:
    settings: Settings
    slot: int
    discord_url: str
    slack_url: str
    shuffles: range  # The seeds that games may have: few, so that the players can know each Wrummy deal.
    log: Path


def main(orders, shared):
    os.dup2(os.open(orders.log, os.O_WRONLY | os.O_APPEND | os.O_CREAT), 2)
    gc.freeze()
    random.seed()
    loop, slot = WorkerLoop(shared, orders.slot), shared.slots[orders.slot]
    engine = sqlalchemy.ext.asyncio.engine
    engine.greenlet_spawn = loop.counting(engine.greenlet_spawn)
    discord.http.Route.BASE = f"{orders.discord_url}/api"
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(orders.discord_url)
    _replace(serving, "SystemClock", partial(SharedClock, shared))
    _replace(parlor, "secrets", _seeded(orders.shuffles))
    _replace(wiring, "SearchPool", errands.SearchInPlace)  # A pool would seldom be up before the next kill.
    _replace(sqlite3, "connect", partial(sqlite3.connect, timeout=_LOCK_SECONDS))
    _replace(discord_serve, "DiscordBot", _telling(slot))

    async def slack(settings, clock):
        async with open_slack(settings, clock, orders.slack_url) as bot:
            slot.port = bot.port or 0
            await bot.run()

    with asyncio.Runner(loop_factory=lambda: loop) as runner:
        runner.run(serving.serve(orders.settings, {"discord": discord_serve.serve, "slack": slack}))


def _replace(module, name, value):
    assert hasattr(module, name), f"{module.__name__} no longer has {name}"
    setattr(module, name, value)


def _seeded(shuffles):
    return SimpleNamespace(**vars(parlor.secrets) | {"randbits": lambda _: random.choice(shuffles)})


def _telling(slot):
    class Bot(discord_serve.DiscordBot):
        async def on_connect(self):
            slot.on_discord = True
            await super().on_connect()

        async def close(self):
            slot.on_discord = False
            await super().close()

    return Bot
