"""A bot, as `wordparlor run` starts one. It is forked from a server that has imported this module."""

import asyncio
import gc
import os
import random
import sqlite3
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import discord
import sqlalchemy.ext.asyncio.engine

from adapters import serving
from adapters.config import AllSettings
from adapters.discord import serve as discord_serve
from adapters.slack.serve import open_slack
from adapters.web.site import SITE
from bot.storage.sql import prepared
from bot.support.searches import SearchPool
from tests.chaos import facts
from tests.chaos.bots.clock import SharedClock, WorkerLoop

_LOCK_SECONDS = 0.3  # Real ones. While the database is away, the clock makes them about the usual 5.


@dataclass
class Orders:
    settings: AllSettings
    slot: int
    discord_url: str
    slack_url: str
    tags: Path
    log: Path


def main(orders, shared, pipe, fast_by):
    os.setpgid(0, 0)  # So that its search processes can be found after its death.
    os.dup2(os.open(orders.log, os.O_WRONLY | os.O_APPEND | os.O_CREAT), 2)
    gc.freeze()
    random.seed()
    loop, slot = WorkerLoop(shared, orders.slot, pipe), shared.slots[orders.slot]
    queries = sqlalchemy.ext.asyncio.engine
    queries.greenlet_spawn = loop.counting("query", queries.greenlet_spawn)
    _replace(prepared, "_on_driver", loop.counting("query", prepared._on_driver))
    discord.http.Route.BASE = f"{orders.discord_url}/api"
    _replace(serving, "SystemClock", partial(SharedClock, shared, fast_by))
    _replace(SearchPool, "run", loop.counting("search", SearchPool.run))
    facts.tag_screens(orders.tags)
    _replace(sqlite3, "connect", partial(sqlite3.connect, timeout=_LOCK_SECONDS))
    _replace(discord_serve, "DiscordBot", _telling(slot))

    async def slack(settings, clock):
        slot.page_port = SITE.get().port
        async with open_slack(settings, clock, orders.slack_url) as bot:
            slot.port = bot.port or 0
            await bot.run()

    with asyncio.Runner(loop_factory=lambda: loop) as runner:
        runner.run(serving.serve(orders.settings, {"discord": discord_serve.serve, "slack": slack}))


def _replace(module, name, value):
    assert hasattr(module, name), f"{module.__name__} no longer has {name}"
    setattr(module, name, value)


def _telling(slot):
    class Bot(discord_serve.DiscordBot):
        async def on_shard_connect(self, shard_id):
            slot.on_discord = True
            await super().on_shard_connect(shard_id)

        async def close(self):
            slot.on_discord = False
            await super().close()

    return Bot
