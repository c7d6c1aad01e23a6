"""A deadline fires only when the bot knows that it has heard everything."""

import asyncio

import pytest
from msgspec.structs import replace

from bot.chat.events import Role
from bot.chat.platform import TryLater
from bot.table import flow
from tests.bot.runtime.test_sender import times
from tests.rigs.bare import Bare
from tests.rigs.base import START
from tests.rigs.storage import dump


class Gateway(Bare):
    """Its connection can go silent without closing."""

    def __init__(self, settings):
        super().__init__(settings, ping=self._ping, reconnect=self._reconnect)
        self.silent = False
        self.pings, self.reconnects = [], []

    async def _ping(self):
        self.pings.append(self.clock.now() - START)
        if self.silent:
            await self.hang()

    async def _reconnect(self):
        self.reconnects.append(self.clock.now() - START)


@pytest.fixture
async def gateway(settings):
    rig = Gateway(settings)
    await rig.start()
    yield rig
    await rig.close()


@pytest.fixture
def outages(monkeypatch):
    """For each table that gets its time back, the players whose DMs could not be read."""
    told, give_time_back = [], flow.give_time_back
    monkeypatch.setattr(
        flow, "give_time_back", lambda table, unread: told.append(unread) or give_time_back(table, unread)
    )
    return told


def fail_history(bare, name, errors):
    """Returns the times at which their history is asked for."""
    history, errors, asked = bare.platform.history, list(errors), []

    async def failing(person, since):
        if person.id == name:
            asked.append(bare.clock.now() - START)
            if errors:
                raise errors.pop()
        return await history(person, since)

    bare.platform.history = failing
    return asked


async def test_a_live_connection_is_pinged_after_the_window_and_delays_no_reveal(gateway):
    await gateway.begin("ann")
    await gateway.wait(62)
    assert gateway.pings == [61]
    assert times(gateway, "#games", "Reveal") == [62]


async def test_many_deadlines_share_a_ping_a_second(gateway):
    for number in range(12):
        await gateway.begin(f"p{number}", channel=f"#{number}")
        await gateway.wait(0.25)
    await gateway.wait(62)
    assert gateway.pings == [61, 62.25, 63.5]
    assert [times(gateway, f"#{n}", "Reveal") for n in range(12)] == [[62 + n / 4] for n in range(12)]


@pytest.mark.parametrize("ending", ["reconnects", "answers again"])
async def test_words_sent_over_a_silent_connection_count(gateway, ending):
    await gateway.begin("ann")
    await gateway.wait(21)
    gateway.silent = True
    await gateway.wait(4)
    gateway.message("ann", "street")
    await gateway.wait(100)
    assert times(gateway, "#games", "Reveal") == []
    assert gateway.reconnects == [66]
    gateway.silent = False
    if ending == "reconnects":
        gateway.parlor.disconnected()
        await gateway.parlor.connected()
    await gateway.wait(29)
    await gateway.dm("ann", "sport")
    await gateway.wait(60)
    assert await gateway.points() == {"ann": 2}


async def test_a_press_waits_for_the_history_that_is_being_read(bare):
    await bare.begin("ann")
    await bare.kill()
    bare.message("ann", "street")
    history, asked, released = bare.platform.history, asyncio.Event(), asyncio.Event()

    async def slowly(person, since):
        asked.set()
        await released.wait()
        return await history(person, since)

    bare.platform.history = slowly
    parlor = await bare.open()
    async with asyncio.TaskGroup() as group:
        group.create_task(parlor.connected())
        await asked.wait()
        done = group.create_task(parlor.request(bare.request("ann", "wow done")))
        await dump(parlor)
        await dump(parlor)
        assert not done.done()
        released.set()
    await bare.wait(60)
    assert await bare.points() == {"ann": 1}


async def test_done_does_not_overtake_a_history_that_fails_twice(bare, outages):
    await bare.begin("ann", "bob")
    await bare.dm("bob", "sport !done")
    await bare.kill()
    bare.message("ann", "street statement")
    fail_history(bare, "ann", [OSError("500")] * 2)
    await bare.start()
    assert "not saved" in await bare.ask("ann", "wow done")
    await bare.wait(5)
    await bare.ask("ann", "wow done")
    await bare.wait(40)
    assert await bare.points() == {"ann": 3, "bob": 1}
    assert outages == [set()]


async def test_a_failing_history_holds_its_own_table_and_no_other(bare, outages):
    await bare.begin("ann", "bob")
    await bare.begin("cy", channel="#other")
    await bare.kill()
    bare.message("ann", "street")
    fail_history(bare, "ann", [OSError("500")] * 1000)
    await bare.start()
    await bare.wait(100)
    assert times(bare, "#other", "Reveal") == [62]
    assert times(bare, "#games", "Reveal") == []
    await bare.wait(20)
    assert outages == [set(), {"ann"}]
    assert not any("every DM" in text for text in bare.platform.texts("ann"))
    await bare.dm("ann", "street")
    await bare.wait(60)
    assert (await bare.points())["ann"] == 1


async def test_a_history_is_not_asked_for_again_sooner_than_the_platform_says(bare):
    await bare.begin("ann")
    await bare.kill()
    asked = fail_history(bare, "ann", [TryLater(40)])
    await bare.start()
    await bare.wait(60)
    assert asked == [0, 40]


@pytest.mark.parametrize(
    ("bare", "unheard"), [({}, {"ann"}), ({"misses_dms": False}, set())], indirect=["bare"]
)
async def test_a_table_is_told_if_the_platform_has_no_history_to_give(bare, outages, unheard):
    async def none(_person, _since):
        pass

    await bare.begin("ann")
    await bare.kill()
    bare.platform.history = none
    await bare.start()
    assert outages == [unheard]


@pytest.mark.parametrize("frozen_at", [30, 59])
async def test_a_database_that_freezes_gives_time_back(bare, frozen_at):
    await bare.begin("ann")
    await bare.wait(frozen_at)
    thawed = asyncio.Event()
    frozen = bare.parlor.engine.run(lambda _job: thawed.wait())
    await asyncio.sleep(0)
    sent = []
    for word in ("street", "sport", "start"):
        sent.append(asyncio.create_task(bare.parlor.message(bare.message("ann", word))))
        await bare.clock.advance(15, lambda: asyncio.sleep(0))
    assert bare.parlor.outages.cannot_save
    thawed.set()
    await asyncio.gather(frozen, *sent)
    await bare.wait(29)
    await bare.dm("ann", "sweet")
    await bare.wait(60)
    assert await bare.points() == {"ann": 4}


async def test_a_process_that_was_suspended_gives_time_back(bare):
    await bare.begin("ann")
    bare.clock._now += 300
    await bare.wait(29)
    await bare.dm("ann", "street")
    await bare.wait(60)
    assert await bare.points() == {"ann": 1}


async def test_a_deadline_waits_for_a_dm_that_is_still_on_its_way_to_the_engine(settings):
    asked, answered = asyncio.Event(), asyncio.Event()

    async def role_of(_server, _person):
        asked.set()
        await answered.wait()
        return Role.MEMBER

    bare = Bare(settings, role_of=role_of)
    await bare.start()
    await bare.begin("ann")
    await bare.wait(59)
    dm = bare.message("ann", "street")
    await bare.wait(2.5)
    from_dm = replace(bare.request("ann", "wow join"), server=None, channel=None)
    async with asyncio.TaskGroup() as group:
        group.create_task(bare.parlor.request(from_dm))
        await asked.wait()
        group.create_task(bare.parlor.message(dm))
        await bare.clock.advance(0.5, lambda: dump(bare.parlor))
        for _ in range(3):
            await dump(bare.parlor)
        answered.set()
    await bare.wait(60)
    assert await bare.points() == {"ann": 1}
    await bare.close()
