"""Times a bot under simcord, leaving out simcord's own work before the event and after the answer."""

import asyncio
from collections.abc import Awaitable
from time import perf_counter
from unittest.mock import patch

import simcord


async def until_shown(env: simcord.Env, act: Awaitable[object], *, call: str = "") -> float:
    """Milliseconds from Discord's event to the bot's first call, or the first that starts with `call`."""
    stamps: list[float] = []
    shown, settle = asyncio.Event(), env._settle_internal

    class Stamped(list[tuple[str, str, object]]):
        def append(self, entry: tuple[str, str, object]) -> None:
            if not stamps or (entry[0] == "HTTP" and entry[1].startswith(call)):
                stamps.append(perf_counter())
            if len(stamps) > 1:
                shown.set()

    async def settle_later(**manner: object) -> None:
        """simcord keeps looking over the bot's tasks as it waits, which would be timed too."""
        if stamps:
            await asyncio.wait_for(shown.wait(), 60)
        await settle(**manner)

    env.backend.transcript = Stamped()
    with patch.object(env, "_settle_internal", settle_later):
        await act
    return (stamps[1] - stamps[0]) * 1000
