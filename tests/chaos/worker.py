"""A bot, as `wordparlor run` starts one. It is forked from a server that has imported this module."""

import asyncio
import gc
import os
import random
import secrets
import sqlite3
from contextvars import ContextVar
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from types import SimpleNamespace

import discord
import sqlalchemy.ext.asyncio.engine

from adapters import serving, wiring
from adapters.config import AllSettings
from adapters.discord import serve as discord_serve
from adapters.slack.api import Api
from adapters.slack.platform import SlackPlatform
from adapters.slack.serve import open_slack
from bot.runtime import engine
from bot.storage.sql import prepared
from bot.support import searches, seeds
from tests.chaos import order
from tests.chaos.clock import SharedClock, WorkerLoop

_LOCK_SECONDS = 0.3  # Real ones. While the database is away, the clock makes them about the usual 5.


@dataclass
class Orders:
    settings: AllSettings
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
    queries = sqlalchemy.ext.asyncio.engine
    queries.greenlet_spawn = loop.counting(queries.greenlet_spawn)
    _replace(prepared, "_on_driver", loop.counting(prepared._on_driver))
    discord.http.Route.BASE = f"{orders.discord_url}/api"
    _replace(serving, "SystemClock", partial(SharedClock, shared))
    _replace(seeds, "secrets", _secrets(randbits=lambda _: random.choice(orders.shuffles)))
    _replace(engine, "secrets", _secrets(token_hex=order.stamp))
    _show_nonces_to_slack()
    _replace(wiring, "SearchPool", searches.SearchInPlace)  # A pool would seldom be up before the next kill.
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


def _secrets(**own):
    return SimpleNamespace(**vars(secrets) | own)


def _show_nonces_to_slack():
    sending, send, call = ContextVar("nonce", default=None), SlackPlatform.send, Api.call

    async def noting(self, post, nonce, parent):
        sending.set(nonce)
        try:
            return await send(self, post, nonce, parent)
        finally:
            sending.set(None)

    async def showing(self, team, method, **arguments):
        shown = {"nonce": sending.get()} if method == "chat.postMessage" else {}
        return await call(self, team, method, **arguments, **shown)

    SlackPlatform.send, Api.call = noting, showing


def _telling(slot):
    class Bot(discord_serve.DiscordBot):
        async def on_shard_connect(self, shard_id):
            slot.on_discord = True
            await super().on_shard_connect(shard_id)

        async def close(self):
            slot.on_discord = False
            await super().close()

    return Bot
