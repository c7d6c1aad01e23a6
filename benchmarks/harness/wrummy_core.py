"""Wrummy as a player waits for it: from an event to the board, through the core and the terminal's room."""

import asyncio
from collections import defaultdict
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import asynccontextmanager
from pathlib import Path
from statistics import mean, median
from tempfile import TemporaryDirectory
from time import perf_counter

from adapters.settings import Settings
from adapters.terminal.render import as_text
from adapters.terminal.room import Room, Shown
from adapters.wiring import open_parlor
from benchmarks.harness.report import percentile, report
from bot.support.clock import SystemClock
from bot.support.seeds import SeedsFrom
from games.wrummy import State
from games.wrummy.vocabulary import accepted

LONG_GAME = 300
FLOOD = 40  # Expert deals that one person asks for at once.
FLOODS = 5
_NEIGHBOUR_PAUSE = 0.02
_TARGETS = {
    "standard deal": (mean, 300),
    "move": (median, 10),
    "undo, late in a game": (median, 10),
    "hint, on the proof": (max, 1000),
    "hint, searched": (max, 1000),
}


def show(
    row: str, times: list[float], summary: Callable = median, under: float | None = None, remark: str = ""
) -> None:
    spread = f"mean {mean(times):.2f}, p99 {percentile(times, 99):.2f}, worst {max(times):.2f}"
    what = f"{row}, {summary.__name__} of {len(times)}"
    report(what, summary(times), "ms", under=under, note=f"{spread}; {remark}".removesuffix("; "))


class Stopwatch:
    def __init__(self) -> None:
        self.room = Room(SystemClock(), self._show)
        self.times: dict[str, list[float]] = defaultdict(list)
        self._waits: dict[str, tuple[str, asyncio.Event]] = {}

    async def time(self, row: str, name: str, event: Awaitable[None], wanted: str = "") -> None:
        """Until this person is shown a screen with the wanted text."""
        self._waits[name] = wanted, (arrived := asyncio.Event())
        start = perf_counter()
        await event
        await asyncio.wait_for(arrived.wait(), 60)
        self.times[row].append((perf_counter() - start) * 1000)

    async def start(self, row: str, name: str, level: str = "") -> None:
        await self.time(
            row, name, self.room.command(self.room.person(name), f"/wrummy start {level}"), "To win"
        )

    async def dm(self, row: str, name: str, line: str, wanted: str = "") -> None:
        await self.time(row, name, self.room.dm(self.room.person(name), line), wanted)

    @asynccontextmanager
    async def neighbour(self, row: str) -> AsyncIterator[None]:
        """Meanwhile, someone at another table keeps asking for its status."""
        going = True

        async def write() -> None:
            while going:
                await self.time(
                    row, "neighbour", self.room.command(self.room.person("neighbour"), "/wow status")
                )
                await asyncio.sleep(_NEIGHBOUR_PAUSE)

        task = asyncio.create_task(write())
        yield
        going = False
        await task

    def _show(self, shown: Shown) -> None:
        wanted, arrived = self._waits.get(shown.viewer.name if shown.viewer else "", ("", None))
        text = as_text(shown.screen, 0)
        if arrived and any(phrase in text for phrase in wanted.split("|")):
            arrived.set()


async def measure(first_seed: int, games: Sequence[State]) -> None:
    """`games` are the standard deals of the seeds from the first on."""
    watch, settings = Stopwatch(), Settings()
    room = watch.room
    accepted.cache_clear()  # So that the first move pays for it, as it does in a new process.
    with TemporaryDirectory() as folder:
        settings.database.url = f"sqlite:///{Path(folder) / 'bench.db'}"
        async with open_parlor(settings, room, room.clock, SeedsFrom(first_seed - 1)) as room.parlor:
            await room.parlor.start()
            await room.parlor.connected()
            await room.command(room.person("neighbour"), "/wow start")
            await _play(watch, games)
    for row, times in watch.times.items():
        show(f"through the core: {row}", times, *_TARGETS.get(row, ()))


async def _play(watch: Stopwatch, games: Sequence[State]) -> None:
    async with watch.neighbour("other table, idle"):
        await asyncio.sleep(2.5)
    async with watch.neighbour("other table, cold"):
        await watch.start("first deal, cold pool", "first")
        await watch.dm("first move, cold", "first", "!next")
    names = [f"player{number}" for number in range(len(games))]
    async with watch.neighbour("other table, searches"):
        for name in names:
            await watch.start("standard deal", name)
        for name in names:
            await watch.dm("hint, on the proof", name, "!hint", "Hint:")
            await watch.dm("move", name, "!draw 13")
            await watch.dm("hint, searched", name, "!hint", "Hint:|no win")
            await watch.dm("move", name, "!undo")
        await watch.start("expert deal", "expert", "expert")
    for number in range(FLOODS):
        flooder = watch.room.person("flooder")
        for _ in range(FLOOD):
            await watch.room.command(flooder, "/wrummy start expert anew")
        await watch.start(f"deal after another's {FLOOD}", f"next{number}")
    for name, game in zip(names, games, strict=True):
        for line in game.proof[:-1]:
            await watch.dm("move", name, line, "to go")
        await watch.dm("move", name, game.proof[-1], "You won")
    for _ in range(LONG_GAME):
        await watch.dm("draw, in a long game", "first", "!draw")
    for _ in range(50):
        await watch.dm("undo, late in a game", "first", "!undo")
