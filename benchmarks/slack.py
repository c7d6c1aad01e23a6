"""Times the Slack adapter and counts its calls: `python -m benchmarks.slack`. It needs the dev dependencies.

Slack is the tests' stand-in, over real sockets on loopback. Its own work is part of each time.
"""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

from benchmarks.harness.report import report
from benchmarks.harness.rigs import S_AND_T, WORDS, configured, opened, seated
from games.common import break_seconds
from tests.rigs.slack import SlackRig
from tests.rigs.slack_client import Client
from tests.rigs.slack_methods import METHODS
from tests.rigs.slack_process import running

PACE = 0.04  # As for Discord.


async def process() -> None:
    """A real `wordparlor run` on Socket Mode."""
    with TemporaryDirectory() as folder:
        config, url = configured(folder, S_AND_T)
        began = perf_counter()
        async with running(config, url) as (slack, _, until_shown):
            report("ready, on a new database", perf_counter() - began, "s", under=1.5)
            ann = Client(slack, slack.teams[0].user("ann"))
            await ann.command("/wow start timer:600")
            await ann.command("/wow go")
            await until_shown("Type your words here")
            times = []
            for word in WORDS * 8:
                await asyncio.sleep(PACE)
                began = perf_counter()
                await asyncio.gather(ann.dm(word), until_shown("✅"))
                times.append((perf_counter() - began) * 1000)
    report("DM to receipt, median, over sockets", median(times), "ms")


@asynccontextmanager
async def counted(what: str, before: str) -> AsyncIterator[SlackRig]:
    """Plays a script, and then reports the calls that the block makes. The cards are shuffled as usual."""
    async with opened(SlackRig) as rig:
        await rig.play(before)
        rig.slack.calls.clear()
        yield rig
    for method, calls in sorted(Counter(rig.slack.calls).items()):
        scope = "to each channel or DM" if method == "chat.postMessage" else "in a workspace"
        limit = f"Slack allows {METHODS[method][1]} a minute {scope}" if method in METHODS else ""
        report(f"{what}: {method}", calls, "calls", note=limit)


async def calls() -> None:
    for players in (5, 20):
        names = [f"player{number}" for number in range(players)]
        lists = "\n".join(f"{name} dm: {' '.join(WORDS)}" for name in names)
        first_round = f"{seated('wow', '', names)}\n{lists}\nwait 63"
        async with counted(f"a round of WOW for {players}", first_round) as rig:
            await rig.play(f"wait {break_seconds(players)}\n{lists}\nwait 62")
    async with counted("10 presses on a Wrummy board", "ann: /wrummy start") as rig:
        await rig.play("ann press: Draw\n" * 10)


async def main() -> None:
    await process()
    await calls()


if __name__ == "__main__":
    asyncio.run(main())
