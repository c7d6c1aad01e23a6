import asyncio
import os
import signal
import sys
from concurrent.futures import BrokenExecutor
from contextlib import closing
from functools import partial
from multiprocessing import active_children
from multiprocessing.connection import wait

import pytest

from bot.support.searches import SearchPool, Unhurried

A_BOT_IN_MID_SEARCH = """
import asyncio, functools
from bot.support.searches import SearchPool, Unhurried
endless = functools.partial(exec, "import signal; print('searching', flush=True); signal.pause()")
async def main():
    pool = SearchPool()
    await asyncio.gather(pool.run(endless), pool.run(Unhurried(endless)))
asyncio.run(main())
"""


async def has_ended(pid):
    sentinels = [child.sentinel for child in active_children() if child.pid == pid]
    return not sentinels or bool(await asyncio.to_thread(wait, sentinels, 30))


async def test_only_an_unhurried_search_has_the_lowest_priority_and_its_process_ends_with_it():
    niceness = partial(os.nice, 0)
    with closing(SearchPool()) as pool:
        assert await pool.run(Unhurried(niceness)) == 19
        assert await pool.run(niceness) == niceness()
        assert await has_ended(await pool.run(Unhurried(os.getpid)))


async def test_an_idle_pool_ends_its_process_and_starts_another_when_needed():
    with closing(SearchPool(idle_seconds=0)) as pool:
        first = await pool.run(os.getpid)
        await asyncio.to_thread(int)  # Lets the loop turn.
        assert await has_ended(first)
        assert await pool.run(os.getpid) != first


async def test_closing_does_not_wait_for_a_search_to_finish():
    pool = SearchPool()
    await pool.run(int)
    endless = asyncio.create_task(pool.run(signal.pause))
    await pool.run(int)
    await pool.run(int)
    pool.close()
    with pytest.raises(BrokenExecutor):
        await endless


async def test_a_search_whose_process_dies_costs_the_next_nothing():
    with closing(SearchPool()) as pool:
        with pytest.raises(BrokenExecutor):
            await pool.run(partial(signal.raise_signal, signal.SIGKILL))
        assert await pool.run(int) == 0


async def test_a_bot_that_is_killed_leaves_no_search_running():
    pipes = {"stdout": asyncio.subprocess.PIPE, "stderr": asyncio.subprocess.DEVNULL}
    bot = await asyncio.create_subprocess_exec(sys.executable, "-c", A_BOT_IN_MID_SEARCH, **pipes)
    async with asyncio.timeout(60):
        for _ in range(2):
            await bot.stdout.readuntil(b"searching")
        bot.kill()
        await bot.stdout.read()  # The pipe ends once every process that shares it has.
    assert await bot.wait() == -signal.SIGKILL
