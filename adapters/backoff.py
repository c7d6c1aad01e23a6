"""How long to wait before each new try at a connection."""

from collections.abc import Iterator

_LONGEST_WAIT = 300


def backoff(seconds: int = 1) -> Iterator[int]:
    while True:
        yield seconds
        seconds = min(2 * seconds, _LONGEST_WAIT)
