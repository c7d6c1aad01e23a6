import argparse
import os
import shutil
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

from benchmarks.harness import figures
from tests.chaos.run import run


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
    with ProcessPoolExecutor(len(modes), get_context("spawn")) as pool:
        runs = {
            mode: pool.submit(
                run,
                folder / mode,
                postgres if mode == "postgres" else None,
                (given.kills + number) // len(modes),
                given.seed,
            )
            for number, mode in enumerate(modes)
        }
        summaries = []
        for mode, ledger in runs.items():
            title = "SQLite, one process" if mode == "sqlite" else "PostgreSQL, three workers"
            summaries.append("\n  ".join([title, *ledger.result().summary()]))
            say(summaries[-1])
    breaches = sum(len(ledger.result().breaches) for ledger in runs.values())
    took = time.monotonic() - began
    say(verdict := f"{'FAILED' if breaches else 'Passed'} in {took:.0f} s, with {breaches} breaches.")
    if given.record:
        command = f"python -m tests.chaos --kills {given.kills} --seed {given.seed}"
        figures.record("chaos", command, "\n".join([*summaries, verdict]))
    if not (breaches or given.keep):
        shutil.rmtree(folder)
    return bool(breaches)


def say(line):
    print(line, flush=True)  # noqa: T201


if __name__ == "__main__":
    sys.exit(main())
