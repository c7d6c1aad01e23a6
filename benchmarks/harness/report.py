"""The one form in which every benchmark prints a figure, and the seed of a run's inputs."""

import os
import secrets
from collections.abc import Sequence
from random import Random

# Child processes inherit it. Set it to repeat a run's inputs.
SEED = int(os.environ.setdefault("BENCH_SEED", str(1_000_000 + secrets.randbelow(10**9))))
MISSED = "MISSED"


def fresh(label: object = "") -> Random:
    return Random(f"{SEED} {label}")


def percentile(values: Sequence[float], share: float) -> float:
    return sorted(values)[min(len(values) - 1, int(share / 100 * len(values)))]


def report(
    what: str,
    figure: float,
    unit: str,
    beside: tuple[str, float] | None = None,
    *,
    under: float | None = None,
    at_most: float | None = None,
    within: float | None = None,
    faster: float | None = None,
    note: str = "",
) -> None:
    """`beside` is a peer or a baseline, with its figure.

    A target is a figure to stay `under` or `at_most`, a multiple of the peer's to stay `within`, or how
    many times `faster` than the peer to be, where the unit is ms or ends in /s.
    """
    remarks = []
    if beside:
        peer, theirs = beside
        ratio = figure / theirs if theirs else float("nan")
        is_speed = within is None and (unit == "ms" or unit.endswith("/s"))
        if is_speed and unit == "ms":
            ratio = theirs / figure
        remarks.append(f"{peer} {number(theirs)}: {number(ratio)} times{' as fast' if is_speed else ''}")
        if faster:
            remarks.append(_verdict(f"{faster:g} times", ratio >= faster))
        if within:
            remarks.append(_verdict(f"within {within:g} times", ratio <= within))
    if under is not None:
        remarks.append(_verdict(f"under {under:g}", figure < under))
    if at_most is not None:
        remarks.append(_verdict(f"{at_most:g} at most", figure <= at_most))
    line = f"{what:<60} {number(figure):>8} {unit:<7}{' | '.join(filter(None, [*remarks, note]))}"
    print(line.rstrip(), flush=True)


def number(value: float) -> str:
    return f"{value:,.0f}" if abs(value) >= 100 or isinstance(value, int) else f"{value:.2f}"


def _verdict(target: str, met: bool) -> str:
    return f"target {target}: {'met' if met else MISSED}"
