"""Words of the Week with two workers on one PostgreSQL database."""

import asyncio

import pytest

from tests.rigs.storage import dump


@pytest.fixture
def database_url(postgres_url):
    return postgres_url


async def test_two_workers_post_each_week_once_and_deal_each_hand_once(bare):
    workers = [bare.parlor, await bare.start()]

    async def on_both(name, line):
        return await asyncio.gather(*(bare.ask(name, line, worker=worker) for worker in workers))

    await on_both("ann", "woker weekly on")
    assert all("Challenge hand 1 of 5" in reply for reply in await on_both("bob", "challenge deal"))
    assert len((await dump(bare.parlor))["attempt_rounds"]) == 1
    await bare.wait(7 * 24 * 3600)
    assert sum(text.startswith("Words of the Week") for text in bare.platform.texts("#games")) == 2
    assert sum("You won" in text for text in bare.platform.texts("bob")) == 1
