"""Each subcommand from a cold start, and every command, button and form on each platform (tour.txt).

The tour's times run until the bot has sent all that the act brought, and include the stand-in's own work.
"""

import asyncio
import gc
import os
import re
import subprocess
import sys
from collections.abc import AsyncIterator
from dataclasses import replace
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

from adapters.config import ENVIRONMENT
from benchmarks.harness.hall import sitting_of
from benchmarks.harness.history import careers, write_history
from benchmarks.harness.report import fresh, report
from benchmarks.harness.rigs import S_AND_T, opened
from bot.chat.events import Request
from bot.commands.declaration import Answer, Command
from bot.core.invocation import Invocation
from games import woker
from games.common import Refusal
from games.words.load import load_lexicon
from tests.rigs.base import Rig
from tests.rigs.discord import DiscordRig
from tests.rigs.slack import SlackRig
from tests.rigs.terminal import TerminalRig

TOUR = [line for line in Path(__file__).with_name("tour.txt").read_text().split("\n") if line[:1].isalpha()]
PLATFORMS = {"terminal": TerminalRig, "Discord": DiscordRig, "Slack": SlackRig}
SIZES = {"small": (3, 8, 200), "large": (20, 100, 2000)}  # Players, words in a list, and past players.
WOKER_SEATS = 8
RUNS = 3
READY_SECONDS = 1.5
PLAYERS = 20
PLAY = "play --script - --seed 1 --json"


class Tour:
    def __init__(self, rig: Rig, players: int, words: int, veterans: int) -> None:
        self._rig, self._words, self._veterans, self._random = rig, words, veterans, fresh()
        self._names = ["ann", "bob", *(f"player{number}" for number in range(2, players))]
        self._fitting = [word for word in load_lexicon().words() if re.fullmatch("s...+t", word)]
        self._first: Request | None = None
        self.unused: set[str] = set()  # Commands that have not yet run without a refusal.
        for group in rig.parlor.services.groups.values():
            self.unused |= {f"{group.name} {command.name}" for command in group.commands}
            group.commands[:] = [replace(c, run=partial(self._run, group.name, c)) for c in group.commands]

    async def take(self) -> dict[tuple[int, str], float]:
        """The milliseconds of each line of the tour, for whichever player it took longest."""
        rig, times = self._rig, {}
        await rig.play("ann: /parlor help")
        for game in rig.parlor.services.offered:
            past = careers(self._veterans, self._random)
            await rig.parlor.engine.run(partial(write_history, self._first.server, game.name, past))
        for step in enumerate(TOUR, 1):
            act = step[1].removesuffix(" # untimed")
            async for line in self._lines(act.removesuffix("?")):
                gc.freeze()  # Or a sweep of the stand-ins' own objects would fall on some act at random.
                began = perf_counter()
                try:
                    await rig.play(line)
                except Refusal:
                    if not act.endswith("?"):
                        raise SystemExit(f"The tour is stuck at {step}, after: {rig.log[-3:]}") from None
                if "# untimed" not in step[1]:
                    times[step] = max(times.get(step, 0), 1000 * (perf_counter() - began))
                await rig.wait(1)  # Or the bot would hold posts back, to keep within Discord's rate limit.
        return times

    async def _run(self, group: str, command: Command, invocation: Invocation) -> Answer:
        self._first = self._first or invocation.request
        answer = await command.run(invocation)
        self.unused.discard(f"{group} {command.name}")
        return answer

    async def _lines(self, line: str) -> AsyncIterator[str]:
        who, act = re.fullmatch(r"(\w+)(.*)", line).groups()
        names, seats = self._names, self._names[:WOKER_SEATS]
        groups = {"all": names, "guests": names[1:], "table": seats, "company": seats[1:]}
        if who not in ("next", "betting"):
            for name in groups.get(who, [who]):
                yield name + await self._filled(act)
            return
        while open_table := await sitting_of(self._rig.parlor, self._first.person.id):
            if open_table.state.stage is not woker.Stage.BETTING:
                return
            yield open_table.name(open_table.phase.players[0]) + act
            if who == "next":
                return

    async def _filled(self, act: str) -> str:
        words, card = self._random.sample(self._fitting, self._words), ""
        if "{card}" in act:
            player = self._first.person.id
            card = woker.view((await sitting_of(self._rig.parlor, player)).state, player).own.cards[0]
        return act.format(list=" ".join(words), word=words[0], card=card)


async def tour(kind: type[Rig], size: str) -> tuple[dict[tuple[int, str], float], set[str]]:
    async with opened(kind, S_AND_T) as rig:
        taken = Tour(rig, *SIZES[size])
        return await taken.take(), taken.unused


async def tours() -> None:
    cold, unused = await tour(TerminalRig, "small")
    for (number, line), took in sorted(cold.items(), key=lambda pair: -pair[1])[:3]:
        report(f"in a new process: step {number}, {line}", took, "ms")
    worst: dict[tuple[int, str], tuple[float, str, float]] = {}
    for platform, kind in PLATFORMS.items():
        (small, _), (large, left) = await tour(kind, "small"), await tour(kind, "large")
        unused &= left
        typical = ("small", median(small.values()))
        report(f"{platform}: median of {len(large)} acts, large", median(large.values()), "ms", typical)
        for step, took in large.items():
            worst[step] = max(worst.get(step, (0,)), (took, platform, small.get(step, 0)))
    print("The slowest ten, large, each on its slowest platform. Wrummy's searches have their own benchmark.")
    for (number, line), (took, platform, small) in sorted(worst.items(), key=lambda pair: -pair[1][0])[:10]:
        report(f"{platform}: step {number}, {line}", took, "ms", ("small", small) if small else None)
    report(
        "commands that the tour missed, or only saw refused", len(unused), "", note=", ".join(sorted(unused))
    )


def full_game(words: list[str]) -> str:
    """Five rounds, in each of which every player sends 50 words."""
    random, names = fresh(), [f"player{number}" for number in range(PLAYERS)]
    lines = [f"{names[0]}: /wow start rounds:5", *(f"{name}: /wow join" for name in names[1:])]
    lines.append(f"{names[0]}: /wow go")
    for _ in range(5):
        lines += [*(f"{name} dm: {' '.join(random.sample(words, 50))}" for name in names), "wait 75"]
    return "\n".join(lines)


def seconds(command: str, typed: str, folder: str) -> float:
    """The median of a few runs, each in a new process."""
    environment = {name: value for name, value in os.environ.items() if name not in ENVIRONMENT}
    environment["DATABASE_URL"] = f"sqlite:///{folder}/wordparlor.db"
    arguments = [sys.executable, "-m", "adapters.cli", "--config", f"{folder}/config.toml", *command.split()]
    times = []
    for _ in range(RUNS):
        start = perf_counter()
        subprocess.run(
            arguments, input=typed.encode(), env=environment, stdout=subprocess.DEVNULL, check=True
        )
        times.append(perf_counter() - start)
    return median(times)


def cold_starts() -> None:
    """Each subcommand of the command line, on small and large inputs."""
    random, words = fresh(), load_lexicon().words()
    fitting = [word for word in words if word[0] == "s" and word[-1] == "t"]
    hands = ("".join(random.sample(woker.STANDARD_DECK.cards, 9)) for _ in range(100))
    small = ["--help", "check cat", "check recieve", "words", "score PLANETSQV planets", "solve PLANETSQV"]
    small += ["walkthrough --seed 1", "slack-manifest"]
    cases = [
        *((command, command, "", True) for command in small),
        ("play, one line", PLAY, "ann: /parlor help", True),
        (f"play, {PLAYERS} players for 5 rounds", PLAY, full_game(fitting), False),
        ("leaderboard wow", "leaderboard wow", "", True),
        ("check, 10,000 words", "check --json", "\n".join(random.sample(words, 10_000)), False),
        ("check, 100 misspellings", "check --json", "q\n".join(random.sample(words, 100)), False),
        ("solve, 100 hands", "solve --json", "\n".join(hands), False),
    ]
    with TemporaryDirectory() as folder:
        Path(folder, "config.toml").write_text('[wow]\nfirst_cards = ["S"]\nlast_cards = ["T"]')
        for name, command, typed, has_target in cases:
            target = READY_SECONDS if has_target else None
            report(f"cold start: {name}", seconds(command, typed, folder), "s", under=target)


if __name__ == "__main__":
    cold_starts()
    asyncio.run(tours())
