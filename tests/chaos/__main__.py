import argparse
import compileall
import os
import shutil
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

from benchmarks.harness import figures
from tests.chaos.ledger import Ledger
from tests.chaos.run import run

_TITLES = {"sqlite": "SQLite, one process", "postgres": "PostgreSQL, three workers"}
_KILLS_FOR_A_WORLD = 100  # With fewer, much of a world's time goes on starting and on ending its games.
_MOST_WORLDS = 3  # In each mode. PostgreSQL has 100 connections by default.


def main():
    parser = argparse.ArgumentParser(
        "python -m tests.chaos",
        description="Kills real bots while they play, and checks every move that they acknowledged. "
        "With TEST_POSTGRES_URL set, half of the kills fall on three workers that share a database there.",
    )
    parser.add_argument("--kills", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--only", choices=["sqlite", "postgres"])
    parser.add_argument(
        "--keep", action="store_true", help="keep the logs and transcripts of a run that passes"
    )
    parser.add_argument("--record", action="store_true", help="write the summary into docs/figures.md")
    given = parser.parse_args()
    postgres = os.environ.get("TEST_POSTGRES_URL")
    if given.only == "postgres" and not postgres:
        parser.error("set TEST_POSTGRES_URL to a server on which this run may create a database")
    modes = [given.only] if given.only else ["sqlite", "postgres"] if postgres else ["sqlite"]
    os.environ["PYTHONWARNINGS"] = "ignore:resource_tracker"  # It tidies up after each killed search pool.
    folder, began = Path(tempfile.mkdtemp(prefix="wordparlor-chaos-")), time.monotonic()
    say(f"Seed {given.seed}. Logs and transcripts are in {folder}")
    _compile()
    ledgers = _run_worlds(folder, {mode: postgres if mode == "postgres" else None for mode in modes}, given)
    summaries = ["\n  ".join([_TITLES[mode], *ledger.summary()]) for mode, ledger in ledgers.items()]
    say("\n".join(summaries))
    breaches = sum(len(ledger.breaches) for ledger in ledgers.values())
    took = time.monotonic() - began
    say(verdict := f"{'FAILED' if breaches else 'Passed'} in {took:.0f} s, with {breaches} breaches.")
    if given.record:
        command = f"python -m tests.chaos --kills {given.kills} --seed {given.seed}"
        figures.record("chaos", command, "\n".join([*summaries, verdict]))
    if not (breaches or given.keep):
        shutil.rmtree(folder)
    return bool(breaches)


def _compile():
    """Every search process imports the game afresh, and Python may have been told to save no bytecode."""
    for package in ("adapters", "bot", "games"):
        compileall.compile_dir(Path(__file__).parents[2] / package, quiet=2)


def _run_worlds(folder, servers, given):
    """Gives each mode's ledger. Worlds run at once, so that the cores have work while one of them waits."""
    each = max(1, min(_MOST_WORLDS, given.kills // len(servers) // _KILLS_FOR_A_WORLD))
    count = each * len(servers)
    with ProcessPoolExecutor(count, get_context("spawn"), max_tasks_per_child=1) as pool:
        worlds = {mode: [] for mode in servers}
        for number, mode in enumerate([*servers] * each):
            kills, seed = (given.kills + number) // count, f"{given.seed} {number}"
            worlds[mode].append(pool.submit(run, folder / f"{mode}-{number}", servers[mode], kills, seed))
        return {mode: sum((world.result() for world in worlds[mode]), Ledger()) for mode in servers}


def say(line):
    print(line, flush=True)  # noqa: T201


if __name__ == "__main__":
    sys.exit(main())
