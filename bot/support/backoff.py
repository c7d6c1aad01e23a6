"""How long to wait before trying again."""

import random

from bot.support.clock import Clock

_JITTER = 0.25


def backoff(clock: Clock, failures: int, first: float = 1, longest: float = 300) -> float:
    """`first` seconds after one failure, doubled for each further failure in a row, up to `longest`.

    Up to a quarter is taken off at random, so that calls which failed together are not retried together.
    A manual clock gets the exact figure, so that a script plays the same way every time.
    """
    seconds = min(first * 2.0 ** min(failures - 1, 32), longest)
    return seconds * random.uniform(1 - _JITTER, 1) if clock.runs else seconds
