"""Runs a command's asynchronous work. Half the commands have none, and start sooner without asyncio."""

from collections.abc import Coroutine


def awaited[T](job: Coroutine[None, None, T]) -> T:
    import asyncio

    return asyncio.run(job)
