"""One world: bots, two platforms, players at every game, and one blow after another."""

import asyncio
import gc
import logging
import time
from contextlib import AsyncExitStack, suppress
from functools import partial
from random import Random

from adapters.config import AllSettings
from adapters.serving import link_secrets
from bot.core.links import Links
from tests.chaos.bots.clock import HarnessLoop, Shared, SharedClock
from tests.chaos.bots.fleet import FORKS, Fleet
from tests.chaos.bots.worker import Orders
from tests.chaos.ledger import MOVES, Ledger
from tests.chaos.players import contests, pages, woker, wow, wrummy
from tests.chaos.storm import Storm
from tests.chaos.world.databases import Postgres, Sqlite
from tests.chaos.world.discord import Discord
from tests.chaos.world.slack import Slack
from tests.chaos.world.weather import Weather
from tests.rigs.base import START
from tests.rigs.discord_server import TOKEN
from tests.rigs.slack_events import PUBLIC_URL, SIGNING_SECRET
from tests.rigs.slack_sim import APP_TOKEN

_CALM_SECONDS = 15 * 60  # By the run's clock: how long the games have to end, once nothing more goes wrong.
_ORPHAN_SECONDS = 30
_LOBBY_SECONDS = 6 * 60  # A start that came late may have opened a lobby, which has to close itself.
_GAMES = {  # How many people each takes, and how they play it.
    "WOW": (3, wow.play),
    "WOKER": (3, woker.play),
    "Wrummy": (1, wrummy.play),
    "weekly challenges": (1, contests.weekly),
    "dailies": (1, contests.daily),
    "duels": (2, contests.duel),
    "WOW on pages": (2, pages.wow_game),
    "Wrummy on a page": (1, pages.wrummy_game),
}
_FAULTS = (
    "An event could not be handled",
    "An error was not caught",
    "Background work failed",
    "has gone back",
)


def run(folder, postgres_url, kills, seed):
    folder.mkdir()
    gc.freeze()
    gc.set_threshold(20_000)
    logging.basicConfig(filename=folder / "harness.log", format="%(asctime)s %(message)s")
    shared = FORKS.RawValue(Shared)
    shared.origin = START - shared.time()
    with asyncio.Runner(loop_factory=partial(HarnessLoop, shared)) as runner:
        database = Postgres(postgres_url) if postgres_url else Sqlite(folder)
        return runner.run(_Run(folder, database, shared, seed).go(kills))


class _Run:
    def __init__(self, folder, database, shared, seed):
        self._folder, self._database, self._shared = folder, database, shared
        self._random, self._ledger, clock = Random(seed), Ledger(world=folder.name), SharedClock(shared)
        self._tags = folder / "tags"
        self._tags.mkdir()
        self._weather = Weather(Random(self._random.random()), self._ledger)
        self._discord = Discord(clock, self._weather, self._ledger)
        self._slack = Slack(clock, self._weather)

    async def go(self, kills):
        async with AsyncExitStack() as stack:
            await stack.enter_async_context(self._database.serving())
            await stack.enter_async_context(self._discord.serving())
            await self._slack.start()
            stack.push_async_callback(self._slack.close)
            orders = [self._orders(slot, url) for slot, url in enumerate(self._database.urls)]
            fleet = Fleet(orders, self._shared, self._ledger, Random(self._random.random()))
            stack.callback(fleet.close)
            self._slack.ports, self._page_ports = lambda: fleet.ports, fleet.page_ports
            self._secrets = link_secrets(orders[0].settings)
            async with asyncio.TaskGroup() as group:
                supervisors = [group.create_task(fleet.supervise(slot)) for slot in range(fleet.size)]
                await self._play(fleet, kills)
                for supervisor in supervisors:
                    supervisor.cancel()
        await self._check_orphans(fleet)
        self._check_logs()
        self._ledger.counts["minutes of play"] = round(self._shared.moved / 60)
        return self._ledger

    def _orders(self, slot, url):
        settings = AllSettings()
        settings.database.url, settings.discord.token = url, TOKEN
        settings.slack.bot_token, settings.slack.port = self._slack.team.token, 0
        settings.web.public_url, settings.web.port = PUBLIC_URL, 0
        if len(self._database.urls) > 1:
            settings.slack.signing_secret = SIGNING_SECRET
        else:
            settings.slack.app_token = APP_TOKEN
        log = self._folder / f"worker-{slot}.log"
        return Orders(settings, slot, self._discord.url, self._slack.api_url, self._tags, log)

    async def _play(self, fleet, kills):
        platforms = self._discord, self._slack
        storm = Storm(
            fleet, self._database, platforms, self._weather, self._shared, self._ledger, self._random
        )
        with suppress(TimeoutError):
            async with asyncio.timeout(None) as limit, asyncio.TaskGroup() as group:
                for platform in platforms:
                    for title, (seats, play) in _GAMES.items():
                        random = Random(self._random.random())
                        group.create_task(self._host(platform, title, seats, play, random))
                await storm.rage(kills)
                self._weather.calm = True
                limit.reschedule(asyncio.get_running_loop().time() + _CALM_SECONDS)
        for _ in range(_LOBBY_SECONDS // 10):
            if not any(left := await self._database.unfinished()):
                return
            await asyncio.sleep(10)
        self._ledger.breach(
            "other", "The database still has {} open tables and {} unsent posts.".format(*left)
        )

    async def _host(self, platform, title, seats, play, random):
        """One game after another, each with new people."""
        while not self._weather.calm:
            room = platform.room(seats, random, self._ledger, self._weather, self._tags)
            name = room.platform.lower()
            room.links, room.page_ports = Links(PUBLIC_URL, name, self._secrets[name]), self._page_ports
            try:
                ended = await play(room)
                room.check_order()
                self._ledger.counts[title] += ended
            except asyncio.CancelledError:
                room.breach("unfinished", title)
                raise
            except Exception as error:  # A screen lacks what the checks look for.
                logging.exception("Room %d", room.number)
                room.breach("other", f"{title} could not be checked: {error!r}")
            finally:
                (self._folder / f"room-{room.number}.txt").write_text(room.transcript())

    async def _check_orphans(self, fleet):
        for _ in range(_ORPHAN_SECONDS * 10):
            if not (orphans := fleet.orphans()):
                return
            await asyncio.to_thread(time.sleep, 0.1)  # In real time.
        self._ledger.breach("other", f"The search processes {orphans} have outlived their bots.")

    def _check_logs(self):
        for kind in MOVES:
            if not self._ledger.counts[kind]:
                self._ledger.breach("other", f"No {kind} were checked.")
        for flaw in set(self._slack.breaches):
            self._ledger.breach("other", f"Slack forbids this: {flaw}")
        for log in self._folder.glob("worker-*.log"):
            for line in log.read_text().splitlines():
                if any(fault in line for fault in _FAULTS):
                    self._ledger.breach("other", f"{log.name}: {line[:300]}")
