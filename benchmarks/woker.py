"""WOKER: the solver's speed beside the PyPI solver kjxqz, and a tournament of the computer levels."""

import json
import subprocess
import sys
import tempfile
import venv
from collections.abc import Callable
from pathlib import Path
from random import Random
from statistics import fmean, median, quantiles, stdev
from time import process_time

from games.common import Kind, Level
from games.woker import (
    JOKER,
    STANDARD_DECK,
    Options,
    Seat,
    TimeUp,
    Variant,
    apply,
    outcome,
    phase,
    solve,
    start,
)
from games.woker.deck import HAND_SIZE
from games.words.lexicon import Lexicon
from games.words.load import load_lexicon

RIVAL = "kjxqz==1.2.0"
RACKS = 500
GAMES = 60

# Runs in the rival's own environment: racks come in, and the time to list each one's words goes out.
_RIVAL_TIMER = """
import json, sys, time, kjxqz
kjxqz.load()
times = []
for rack in json.load(sys.stdin):
    began = time.process_time()
    kjxqz.search(rack)
    times.append(1000 * (time.process_time() - began))
print(json.dumps(times))
"""


def racks(jokers: int | None) -> list[str]:
    """Seeded racks with this many jokers, or with None as they are dealt."""
    random = Random(f"racks {jokers}")
    if jokers is None:
        return [STANDARD_DECK.shuffled(random)[:HAND_SIZE] for _ in range(RACKS)]
    letters = STANDARD_DECK.cards.replace(JOKER, "")
    return ["".join(random.sample(letters, HAND_SIZE - jokers)) + JOKER * jokers for _ in range(RACKS)]


def milliseconds(rack: str, lexicon: Lexicon) -> float:
    began = process_time()
    solve(rack, lexicon)
    return 1000 * (process_time() - began)


def install_rival(folder: Path) -> Callable[[list[str]], list[float]] | None:
    """The rival's timer, or None if it cannot be installed."""
    venv.create(folder, with_pip=True)
    python = folder / ("Scripts" if sys.platform == "win32" else "bin") / "python"
    installed = subprocess.run([python, "-m", "pip", "install", RIVAL], capture_output=True, text=True)
    if installed.returncode:
        print(f"No comparison, since {RIVAL} did not install:\n{installed.stderr}")
        return None

    def timer(sample: list[str]) -> list[float]:
        output = subprocess.check_output([python, "-c", _RIVAL_TIMER], input=json.dumps(sample), text=True)
        return [float(time) for time in json.loads(output)]

    return timer


def time_solver(lexicon: Lexicon) -> None:
    print(f"The first solve, which builds the index: {milliseconds('planetsox', lexicon):.0f} ms")
    with tempfile.TemporaryDirectory() as folder:
        rival = install_rival(Path(folder))
        print(f"Processor time for the exact best play, {RACKS} racks a row; kjxqz only lists the words.")
        for jokers in (None, 0, 1, 2, 3, 4):
            sample = racks(jokers)
            times = [milliseconds(rack, lexicon) for rack in sample]
            label = "as dealt" if jokers is None else f"jokers {jokers}"
            line = f"  {label}: median {median(times):.2f} ms, p99 {quantiles(times, n=100)[-1]:.2f} ms"
            if rival:
                shared = RACKS // 20 if jokers else RACKS  # The rival is slow with jokers.
                ours, theirs = fmean(times[:shared]), fmean(rival(sample[:shared]))
                line += (
                    f"; mean of {shared}: {ours:.2f} ms against {theirs:.1f} ms, {theirs / ours:.1f} times"
                )
            print(line)


def duel(better: Level, worse: Level, options: Options, seed: int, lexicon: Lexicon) -> tuple[bool, int]:
    """Whether the better level won outright, and its lead in points or chips. Seats alternate."""
    order = (better, worse) if seed % 2 else (worse, better)
    state = start([Seat((level,), level) for level in order], options, seed, lexicon)
    while phase(state).kind is not Kind.OVER:
        state = apply(state, TimeUp(), lexicon)
    standing = dict(zip(order, state.chips or state.totals, strict=True))
    return outcome(state).winners == (better,), standing[better] - standing[worse]


def tournament(lexicon: Lexicon) -> None:
    print(f"Two computer players, {GAMES} seeded games of 10 hands a row; the lead is ± its standard error.")
    for betting in (False, True):
        for variant in (Variant.DRAW, Variant.STUD, Variant.HOLDEM):
            for better, worse in ((Level.MEDIUM, Level.EASY), (Level.HARD, Level.MEDIUM)):
                options = Options(variant, betting)
                results = [duel(better, worse, options, seed, lexicon) for seed in range(GAMES)]
                leads = [lead for _, lead in results]
                print(
                    f"  {variant} {'betting' if betting else 'tally'}: {better} beats {worse} in "
                    f"{fmean(won for won, _ in results):.0%}, by {fmean(leads):.0f} ± "
                    f"{stdev(leads) / GAMES**0.5:.0f} {'chips' if betting else 'points'}"
                )


def main() -> None:
    lexicon = load_lexicon()
    time_solver(lexicon)
    tournament(lexicon)


if __name__ == "__main__":
    main()
