"""Times each subcommand from a cold start, on small and large inputs: `python -m benchmarks.cli`."""

import os
import subprocess
import sys
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

from adapters.config import ENVIRONMENT
from benchmarks.harness.report import fresh, report
from games.woker import STANDARD_DECK
from games.words.load import load_lexicon

RUNS = 3
READY_SECONDS = 1.5
PLAYERS = 20
PLAY = "play --script - --seed 1 --json"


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


def main() -> None:
    random, words = fresh(), load_lexicon().words()
    fitting = [word for word in words if word[0] == "s" and word[-1] == "t"]
    hands = ("".join(random.sample(STANDARD_DECK.cards, 9)) for _ in range(100))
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
    main()
