import asyncio

import pytest

from bot.support.clock import ManualClock, TimeLimit


async def settle():
    for _ in range(3):
        await asyncio.sleep(0)


async def test_each_call_has_the_whole_limit_from_its_own_start():
    clock = ManualClock(0)
    limit = TimeLimit(clock, 30)
    assert await limit.on(asyncio.sleep(0, "quick")) == "quick"
    calls = []
    for _ in range(2):
        await clock.advance(10, settle)
        calls.append(asyncio.create_task(limit.on(asyncio.Event().wait())))
    for seconds, ended in ((19, [False, False]), (1, [True, False]), (9, [True, False]), (1, [True, True])):
        await clock.advance(seconds, settle)
        assert [call.done() for call in calls] == ended
    assert [type(call.exception()) for call in calls] == [TimeoutError, TimeoutError]


async def test_a_call_that_is_cancelled_has_not_timed_out():
    call = asyncio.create_task(TimeLimit(ManualClock(0), 30).on(asyncio.Event().wait()))
    await settle()
    call.cancel()
    with pytest.raises(asyncio.CancelledError):
        await call
