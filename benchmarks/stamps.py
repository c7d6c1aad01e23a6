"""Times a bot under simcord, leaving out simcord's own work before the event and after the answer."""

from collections.abc import Awaitable
from time import perf_counter
from typing import Any


async def until_shown(backend: Any, act: Awaitable[object], *, call: str = "") -> float:  # noqa: ANN401
    """Milliseconds from Discord's event to the bot's first call, or the first that starts with `call`."""
    stamps: list[float] = []

    class Stamped(list[tuple[str, str, object]]):
        def append(self, entry: tuple[str, str, object]) -> None:
            if not stamps or (entry[0] == "HTTP" and entry[1].startswith(call)):
                stamps.append(perf_counter())

    backend.transcript = Stamped()
    await act
    return (stamps[1] - stamps[0]) * 1000
