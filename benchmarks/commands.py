"""Each subcommand from a cold start, and every command, button and form through each interface.

tour.txt is played through the terminal, Discord and Slack, and page_tour.txt on pages. A time runs until the
bot has sent all that the act brought, and includes the stand-in's own work.
"""

import asyncio
import os
import subprocess
import sys
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

from adapters.config import ENVIRONMENT
from benchmarks.harness.page_tour import PageRig, PageTour
from benchmarks.harness.report import fresh, percentile, report
from benchmarks.harness.rigs import S_AND_T, opened
from benchmarks.harness.tour import NotingRig, Tour
from bot.chat.events import pressed
from games import woker
from games.words.load import load_lexicon
from tests.rigs.discord import DiscordRig
from tests.rigs.page import on_loopback
from tests.rigs.slack import SlackRig

INTERFACES = {
    "terminal": (NotingRig, Tour, "tour.txt"),
    "Discord": (DiscordRig, Tour, "tour.txt"),
    "Slack": (SlackRig, Tour, "tour.txt"),
    "page": (PageRig, PageTour, "page_tour.txt"),
}
SIZES = {"small": (3, 8, 200), "large": (20, 100, 2000)}  # Players, words in a list, and past players.
SLOWEST = 3
RUNS = 3
READY_SECONDS = 1.5
PLAYERS = 20
PLAY = "play --script - --seed 1 --json"


async def tours(interface: str) -> None:
    kind, tour_kind, script = INTERFACES[interface]
    unrun, shown, used = [], set(), set()
    for size, figures in SIZES.items():
        async with on_loopback(), opened(kind, S_AND_T) as rig:
            tour = tour_kind(rig, *figures)
            await tour.take(Path(__file__).with_name(script))
        times = [took for took, _ in tour.times]
        note = f"p90 {percentile(times, 90):.1f}"
        report(f"{interface}, {size}: median of {len(times)} acts", median(times), "ms", note=note)
        for took, (number, line) in sorted(tour.times, reverse=True)[:SLOWEST]:
            report(f"  line {number}, {line}", took, "ms")
        unrun.append(tour.commands - tour.run)
        shown |= {_command_of(action) for action in getattr(rig, "actions", ()) if action}
        used |= tour.pressed
    if tour_kind is Tour:  # A page offers only some commands.
        missed = sorted(set.intersection(*unrun))
        what = f"{interface}: commands never run, of {len(tour.commands)}"
        report(what, len(missed), "", at_most=0, note=", ".join(missed))
    if shown:  # It has no target, since some of Wrummy's buttons come only with some deals.
        what = f"{interface}: kinds of button never pressed, of {len(shown)}"
        report(what, len(shown - used), "", note=", ".join(sorted(shown - used)))


def _command_of(action: str) -> str:
    return " ".join(pressed(action, key="", at=0, person=None).line.split()[:2])


def full_game(words: list[str]) -> str:
    """Five rounds, in each of which every player sends 50 words."""
    random, names = fresh(), [f"player{number}" for number in range(PLAYERS)]
    lines = [f"{names[0]}: /wow start rounds:5", *(f"{name}: /wow join" for name in names[1:])]
    lines.append(f"{names[0]}: /wow go")
    for _ in range(5):
        lines += [*(f"{name} dm: {' '.join(random.sample(words, 50))}" for name in names), "wait 75"]
    return "\n".join(lines)


def seconds(command: str, typed: str, folder: str, runs: int) -> float:
    """The median of the runs, each in a new process."""
    environment = {name: value for name, value in os.environ.items() if name not in ENVIRONMENT}
    environment["DATABASE_URL"] = f"sqlite:///{folder}/wordparlor.db"
    arguments = [sys.executable, "-m", "adapters.cli", "--config", f"{folder}/config.toml", *command.split()]
    times = []
    for _ in range(runs):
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
        Path(folder, "config.toml").write_text(S_AND_T)
        for name, command, typed, has_target in cases:
            target, runs = (READY_SECONDS, RUNS) if has_target else (None, 1)
            report(f"cold start: {name}", seconds(command, typed, folder, runs), "s", under=target)


if __name__ == "__main__":
    cold_starts()
    print("The terminal's small tour is the first in this process, so it also loads what each feature needs.")
    for each in INTERFACES:
        asyncio.run(tours(each))
