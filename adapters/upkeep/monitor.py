"""/health and /metrics. They hold totals, and nobody's id or name."""

import asyncio
import logging
import os
from collections.abc import AsyncIterator, Iterator, Mapping, Sequence
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass

from aiohttp import web
from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4, PROCESS_COLLECTOR, generate_latest
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, Metric, StateSetMetricFamily
from sqlalchemy import func, select

from adapters.settings import MonitorSettings
from adapters.status import State, Status
from bot.parlor import Parlor
from bot.storage.schema import tables
from games.common import Refusal

log = logging.getLogger(__name__)

_COUNT_SECONDS = 2
_TOTALS = {
    "events": "Commands, presses and DMs that were saved.",
    "faults": "Events that failed through a fault in the bot.",
    "commits": "Transactions that were committed.",
    "commit_seconds": "Time spent in those transactions.",
    "posts_sent": "Messages that were sent or edited.",
    "posts_refused": "Messages that a channel or DM would not take.",
    "post_retries": "Tries at sending that failed and will be made again.",
}


@asynccontextmanager
async def monitoring(settings: MonitorSettings, statuses: Sequence[Status]) -> AsyncIterator[int]:
    """Serves the two pages until the block ends, and gives the port that they are on."""

    async def health(_request: web.Request) -> web.Response:
        states = (await _read(statuses)).states
        healthy = {*states.values()} <= {State.OK, State.STANDING_BY}
        return web.json_response(states, status=200 if healthy else 503)

    async def metrics(_request: web.Request) -> web.Response:
        body = generate_latest(await _read(statuses))
        return web.Response(body=body, headers={"Content-Type": CONTENT_TYPE_PLAIN_0_0_4})

    site = web.Application()
    site.add_routes([web.get("/health", health), web.get("/metrics", metrics)])
    runner = web.AppRunner(site, access_log=None, shutdown_timeout=1)
    await runner.setup()
    try:
        try:
            await web.TCPSite(runner, settings.host or None, settings.port).start()
        except OSError as error:
            reason = os.strerror(error.errno) if error.errno and error.errno > 0 else error.strerror
            raise Refusal(
                f"Cannot listen on {settings.host} port {settings.port}: {reason}. "
                "Change host or port under [monitor]."
            ) from error
        port = runner.addresses[0][1]
        log.info("Serving /health and /metrics on %s port %d.", settings.host or "every address,", port)
        yield port
    finally:
        await runner.cleanup()


async def _read(statuses: Sequence[Status]) -> _Reading:
    """Counting the open tables also tests the database, which may hang before the bot has noticed."""
    states = {status.platform: status.state for status in statuses}
    parlors = {status.platform: status.parlor for status in statuses if status.parlor}
    counts = dict(zip(parlors, await asyncio.gather(*map(_open_tables, parlors.values())), strict=True))
    states |= {platform: State.CANNOT_SAVE for platform, count in counts.items() if count is None}
    return _Reading(states, parlors, counts)


async def _open_tables(parlor: Parlor) -> int | None:
    """None if the database does not answer, so that the other figures can still be served."""
    platform = parlor.services.platform.capabilities.name
    query = select(func.count(tables.c.place)).where(tables.c.platform == platform)
    with suppress(Exception):
        counting = parlor.engine.run(lambda job: job.connection.scalar(query), shared_lock=True)
        return await asyncio.wait_for(counting, _COUNT_SECONDS)
    return None


@dataclass
class _Reading:
    states: Mapping[str, State]
    parlors: Mapping[str, Parlor]
    open_tables: Mapping[str, int | None]

    def collect(self) -> Iterator[Metric]:
        yield from PROCESS_COLLECTOR.collect()
        states = StateSetMetricFamily("wordparlor_state", "1 for the state that holds.", labels=["platform"])
        for platform, current in self.states.items():
            states.add_metric([platform], {state: state is current for state in State})
        yield states
        waiting = {name: parlor.sender.backlog for name, parlor in self.parlors.items()}
        yield _family(GaugeMetricFamily, "posts_waiting", "Messages that this process has to send.", waiting)
        yield _family(GaugeMetricFamily, "tables_open", "Tables that are not over.", self.open_tables)
        for total, meaning in _TOTALS.items():
            values = {name: parlor.engine.tally[total] for name, parlor in self.parlors.items()}
            yield _family(CounterMetricFamily, total, meaning, values)


def _family(
    kind: type[GaugeMetricFamily | CounterMetricFamily],
    name: str,
    meaning: str,
    by_platform: Mapping[str, float | None],
) -> Metric:
    family = kind(f"wordparlor_{name}", meaning, labels=["platform"])
    for platform, value in by_platform.items():
        if value is not None:
            family.add_metric([platform], value)
    return family
