"""The blows: kills, SIGTERMs, dropped or silent sockets, failing history, and a database that goes away."""

import asyncio
import logging
from contextlib import asynccontextmanager, nullcontext, suppress
from functools import partial
from itertools import count, cycle
from math import ceil

from bot.runtime.inbound.inbox import GIVE_UP_SECONDS

_MEAN_GAP_SECONDS = {1: 3, 3: 1.5}  # Between kills, by the number of workers.
_QUIET_SECONDS = 45
_KILLS_BETWEEN_OTHERS = 12
_HAND_OVER_SECONDS = 300


class Storm:
    def __init__(self, fleet, database, platforms, weather, shared, ledger, random):
        self._fleet, self._database, self._platforms = fleet, database, platforms
        self._weather, self._shared, self._ledger, self._random = weather, shared, ledger, random
        self._turns, self._manners = cycle(range(fleet.size)), cycle(["cut", "hung"])

    async def rage(self, kills):
        """Even the shortest run has one blow of each kind."""
        discord, slack = self._platforms
        others = [self._terminate, self._drop_sockets, partial(self._outage, "cut"), self._fail_history]
        others += [partial(self._silence, discord), self._freeze]
        if self._fleet.size > 1:  # Slack then has no socket.
            others += [partial(self._outage, "hung"), self._take_the_lease, self._cut_off_workers]
        else:
            others.append(partial(self._silence, slack))
        between = max(1, min(_KILLS_BETWEEN_OTHERS, ceil(kills / len(others))))
        for number in count():
            if self._weather.calm:  # The run has been called off.
                return
            goal = min(kills, (number + 1) * between)
            while self._ledger.counts["kills"] < goal:
                await self._kill()
            blow = others[number % len(others)]
            _log(getattr(blow, "func", blow).__name__)
            await blow()
            _log("it is over")
            if goal == kills and number >= len(others) - 1:
                return

    async def _kill(self):
        """Mostly in the thick of things: within moments of an event or a call."""
        slot, chance = next(self._turns), self._random.random()
        if chance < 0.03:  # So that windows run out, too.
            self._weather.lull(until=_now() + _QUIET_SECONDS)
            await asyncio.sleep(_QUIET_SECONDS)
        else:
            await asyncio.sleep(self._random.expovariate(1 / _MEAN_GAP_SECONDS[self._fleet.size]))
        if chance < 0.85:
            await self._traffic()
        await self._fleet.kill(slot, self._random.uniform(0, 0.03))
        _log(f"worker {slot} is dead")

    async def _traffic(self):
        self._weather.traffic.clear()
        with suppress(TimeoutError):
            await asyncio.wait_for(self._weather.traffic.wait(), 10)

    async def _terminate(self):
        if await _eventually(lambda: self._fleet.on_discord):
            slot = self._fleet.on_discord[0]
            await self._traffic()
            await self._fleet.terminate(slot)

    async def _drop_sockets(self):
        await _eventually(lambda: self._fleet.on_discord)
        await self._traffic()
        self._ledger.counts["dropped sockets"] += 1
        for platform in self._platforms:
            await platform.drop()

    async def _silence(self, platform):
        async with self._weather.at_last_moment(platform.name):
            await _eventually(lambda: self._fleet.on_discord)
            self._ledger.counts["silent connections"] += 1
            platform.go_silent()

    async def _fail_history(self):
        """Every bot dies, and on their return the DMs that they missed cannot be read for a while."""
        discord, _ = self._platforms
        async with self._weather.at_last_moment(discord.name):
            self._weather.history_fails = True
            discord.go_silent()  # So that the word is only in the history.
            await asyncio.sleep(3)
            await asyncio.gather(*(self._fleet.kill(slot, 0) for slot in range(self._fleet.size)))
            await asyncio.sleep(45)
            self._weather.history_fails = False

    async def _freeze(self):
        async with self._weather.at_last_moment(), self._away("frozen"):
            await asyncio.sleep(45)

    async def _outage(self, manner):
        await _eventually(lambda: self._fleet.on_discord)
        await self._traffic()
        async with self._away(manner):
            await asyncio.sleep(self._random.choice([3, 15, 40, 70]))
            if self._random.random() < 0.2 and self._fleet.on_discord:
                await self._fleet.terminate(self._fleet.on_discord[0])

    async def _take_the_lease(self):
        """The worker that holds Discord alone loses the database. Another takes over, and then it lets go."""
        fleet = self._fleet
        await _eventually(lambda: len(fleet.ports) == fleet.size and len(fleet.on_discord) == 1)
        if not fleet.on_discord:
            self._ledger.breach("other", "No worker took Discord.")
            return
        holder = fleet.on_discord[0]
        async with self._away(self._random.choice(["cut", "hung"]), only=holder):
            taken = await _eventually(lambda: set(fleet.on_discord) - {holder})
        if taken and await _eventually(lambda: holder not in fleet.on_discord):
            self._ledger.counts["leases handed over"] += 1
        else:
            self._ledger.breach(
                "other", f"Worker {holder} lost its lease, and Discord has {fleet.on_discord}."
            )

    async def _cut_off_workers(self):
        """It waits first: for a while after a kill, workers read history anyway, which would hide a fault."""
        self._weather.lull()
        await asyncio.sleep(GIVE_UP_SECONDS)
        manner = next(self._manners)
        await self._cut_off_a_worker(manner, before_done=False)
        await self._cut_off_a_worker(manner, before_done=True)

    async def _cut_off_a_worker(self, manner, *, before_done):
        """A word goes to a Slack worker that alone has lost the database, while another can end the round."""
        fleet, (_, slack) = self._fleet, self._platforms
        await _eventually(lambda: len(fleet.ports) == fleet.size)
        slot = self._random.randrange(fleet.size)
        aim = self._weather.at_last_moment(slack.name, port=fleet.port_of(slot), before_done=before_done)
        async with aim, self._away(manner, only=slot):
            _log(f"worker {slot} is {manner}")
            await asyncio.sleep(40)

    @asynccontextmanager
    async def _away(self, manner, **which):
        self._ledger.counts["database outages"] += 1
        with self._weather.doubting_order() if self._fleet.size > 1 else nullcontext():
            async with self._database.away(manner, **which):
                self._shared.stalled = True
                yield
                self._shared.stalled = False


def _now():
    return asyncio.get_running_loop().time()


def _log(what):
    logging.warning("At %.2f, %s", _now(), what)


async def _eventually(holds):
    for _ in range(_HAND_OVER_SECONDS):
        if holds():
            return True
        await asyncio.sleep(1)
    return False
