"""Runs a command's asynchronous work. Half the commands have none, and start sooner without asyncio."""

from collections.abc import Coroutine
from typing import TypeVar

T = TypeVar("T")


def awaited(job: Coroutine[None, None, T]) -> T:
    import asyncio

    return asyncio.run(job)
