"""Runs every benchmark, or those that are named, each in a process of its own: `make bench ONLY=live`.

With --record, as in `make figures`, what each one prints is also written into the docs.
"""

import os
import platform
import subprocess
import sys
from pathlib import Path
from time import perf_counter

from benchmarks.harness.figures import record
from benchmarks.harness.report import MISSED, SEED

BENCHMARKS = sorted(file.stem for file in Path(__file__).parent.glob("[a-z]*.py"))


def main(arguments: list[str]) -> None:
    names = [name for name in arguments if name != "--record"]
    if unknown := [name for name in names if name not in BENCHMARKS]:
        raise SystemExit(f"There is no benchmark called {unknown[0]}. Choose from: {', '.join(BENCHMARKS)}.")
    print(f"BENCH_SEED={SEED}, Python {platform.python_version()}, {os.cpu_count()} cores")
    missed, broken = [], []
    for name in names or BENCHMARKS:
        print(f"\n== {name}", flush=True)
        began, command = perf_counter(), [sys.executable, "-u", "-m", f"benchmarks.{name}"]
        lines = []
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
            for line in process.stdout:
                print(line, end="", flush=True)
                lines.append(line)
        print(f"({perf_counter() - began:.0f} s)")
        missed += [f"{name}: {line}" for line in lines if MISSED in line]
        if process.returncode:
            broken.append(name)
        elif "--record" in arguments:
            record(name, f"BENCH_SEED={SEED} make bench ONLY={name}", "".join(lines))
    print(f"\n== Targets missed: {len(missed)}\n{''.join(missed)}", end="")
    if broken:
        raise SystemExit(f"These did not run to the end: {', '.join(broken)}.")


if __name__ == "__main__":
    main(" ".join(sys.argv[1:]).replace(",", " ").split())
