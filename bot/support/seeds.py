"""Seeds for shuffles: secret ones, or ones that repeat for `play --seed` and for tests."""

import secrets
from collections.abc import Callable
from itertools import count
from random import Random

_SECRET_BITS = 128


def secret_seed() -> int:
    return secrets.randbits(63)


class SeedsFrom:
    """Gives `first` to the first game, and the numbers after it to the next."""

    def __init__(self, first: int) -> None:
        self.first = first
        self._numbers = count(first)

    def __call__(self) -> int:
        return next(self._numbers)


def secret(new_seed: Callable[[], int], about: str) -> int:
    """A number that nobody can work out, unless the shuffles have been asked to repeat. It uses no seed."""
    if isinstance(new_seed, SeedsFrom):
        return Random(f"{new_seed.first} {about}").getrandbits(_SECRET_BITS)
    return secrets.randbits(_SECRET_BITS)
