"""Runs Python's garbage collector in pauses too short for a player to notice.

Left alone, the collector waits until objects outnumber those at its last run. A busy bot frees as many as it
makes, so that takes seconds, and the collector then stops every table while it visits all that is new.
"""

import asyncio
import gc
from itertools import count
from time import thread_time

_LEAST_APART, _MOST_APART = 0.2, 1  # In seconds.
_SHARE = 0.02  # Of the time. Each run visits all the events that are under way, so a swamped bot has fewer.
_WHOLE_EVERY = 3000  # Of those runs. Only a whole run frees the cycles that a long-lived socket leaves.


async def collect_often() -> None:
    """Start it once the dictionary and the libraries are loaded, which are then never visited."""
    gc.freeze()
    gc.set_threshold(100_000)  # More than a full batch of jobs holds.
    took = 0.0
    for number in count(1):
        await asyncio.sleep(min(max(took / _SHARE, _LEAST_APART), _MOST_APART))
        began = thread_time()
        gc.collect(1 if number % _WHOLE_EVERY else 2)
        took = thread_time() - began
