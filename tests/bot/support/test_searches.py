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

from bot.support.searches import Search, SearchPool

A_BOT_IN_MID_SEARCH = """
import asyncio, functools
from bot.support.searches import Search, SearchPool
endless = functools.partial(exec, "import signal; print('searching', flush=True); signal.pause()")
async def main():
    pool = SearchPool()
    await asyncio.gather(pool.run(Search(endless, "a", "ann")), pool.run(Search(endless, "b", "bob")))
asyncio.run(main())
"""
ENDLESS = partial(exec, "while True: __import__('time').sleep(0.01)")


def of(person, function, subject=None):
    return Search(function, subject or person, person)


async def has_ended(pid):
    sentinels = [child.sentinel for child in active_children() if child.pid == pid]
    return not sentinels or bool(await asyncio.to_thread(wait, sentinels, 30))


async def test_an_idle_pool_ends_its_process_and_starts_another_when_needed():
    with closing(SearchPool(idle_seconds=0)) as pool:
        first = await pool.run(of("ann", os.getpid))
        await asyncio.to_thread(int)  # Lets the loop turn.
        assert await has_ended(first)
        assert await pool.run(of("ann", os.getpid)) != first


async def test_closing_does_not_wait_for_a_search_to_finish():
    pool = SearchPool()
    await pool.run(of("ann", int))
    endless = asyncio.create_task(pool.run(of("bob", signal.pause)))
    await pool.run(of("ann", int))
    await pool.run(of("ann", int))
    pool.close()
    with pytest.raises(BrokenExecutor):
        await endless


async def test_a_search_whose_process_dies_costs_the_next_nothing():
    with closing(SearchPool()) as pool:
        with pytest.raises(BrokenExecutor):
            await pool.run(of("ann", partial(signal.raise_signal, signal.SIGKILL)))
        assert await pool.run(of("ann", int)) == 0


async def test_a_bot_that_is_killed_leaves_no_search_running():
    pipes = {"stdout": asyncio.subprocess.PIPE, "stderr": asyncio.subprocess.DEVNULL}
    bot = await asyncio.create_subprocess_exec(sys.executable, "-c", A_BOT_IN_MID_SEARCH, **pipes)
    async with asyncio.timeout(60):
        for _ in range(2):
            await bot.stdout.readuntil(b"searching")
        bot.kill()
        await bot.stdout.read()  # The pipe ends once every process that shares it has.
    assert await bot.wait() == -signal.SIGKILL


async def test_a_cancelled_search_stops_in_mid_search_and_its_process_serves_the_next(tmp_path):
    begun = tmp_path / "begun"
    os.mkfifo(begun)
    endless = partial(exec, f"open({str(begun)!r}, 'w').close()\nwhile True: pass")
    with closing(SearchPool()) as pool:
        process = await pool.run(of("ann", os.getpid))
        searching = asyncio.create_task(pool.run(of("ann", endless)))
        await asyncio.to_thread(begun.read_text)
        await pool.cancel("ann")
        assert await pool.run(of("ann", os.getpid)) == process
        assert searching.cancelled()


async def test_a_newer_search_on_the_same_subject_cancels_the_older():
    with closing(SearchPool()) as pool:
        older = [asyncio.create_task(pool.run(of("ann", ENDLESS))) for _ in range(40)]
        assert await asyncio.create_task(pool.run(of("ann", int))) == 0
        assert all(task.cancelled() for task in older)


async def test_one_persons_searches_leave_a_process_for_others():
    with closing(SearchPool()) as pool:
        anns = [asyncio.create_task(pool.run(of("ann", ENDLESS, str(number)))) for number in range(40)]
        assert await asyncio.create_task(pool.run(of("bob", int))) == 0
        for task in anns:
            task.cancel()
        await asyncio.wait(anns)
