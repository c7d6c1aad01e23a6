"""A person's DMs take effect in the order sent, across an outage, and one that was refused never does."""

import asyncio
from contextlib import asynccontextmanager

import pytest
from msgspec.structs import replace

from bot.chat.events import Role
from tests.bot.runtime.test_outages import fill_the_disk
from tests.rigs.storage import dump
from tests.scenarios.wrummy_deals import SMALL, always_deal

LIMITED = pytest.mark.parametrize("bare", [{"events_a_minute": 3}], indirect=True)


@asynccontextmanager
async def slow_history(bare, name):
    """Reconnects. Their history is as it was when asked for, and comes once the block has ended."""
    history, asked, released = bare.platform.history, asyncio.Event(), asyncio.Event()

    async def slowly(person, since):
        found = await history(person, since)
        if person.id == name:
            asked.set()
            await released.wait()
        return found

    bare.platform.history = slowly
    async with asyncio.TaskGroup() as group:
        group.create_task(bare.parlor.connected())
        await asked.wait()
        yield lambda name, text: group.create_task(bare.parlor.message(bare.message(name, text)))
        await asyncio.sleep(0)
        await dump(bare.parlor)  # Whatever did not wait is saved by now.
        released.set()
    bare.platform.history = history
    await bare.wait(0)


def last_receipt(bare, name):
    return next(text for text in reversed(bare.platform.texts(name)) if "✅" in text)


async def test_a_live_move_waits_for_the_one_that_is_being_read_from_history(bare):
    await bare.ask("ann", "wrummy start")
    bare.parlor.disconnected()
    bare.message("ann", "!draw")
    await bare.wait(10)
    async with slow_history(bare, "ann") as dm:
        dm("ann", "!undo")
    assert "Stock 73" in bare.platform.texts("ann")[-1]


async def test_the_first_move_after_a_restart_does_not_hide_the_one_that_was_missed(bare):
    await bare.ask("ann", "wrummy start")
    await bare.kill()
    bare.message("ann", "!draw")
    await bare.wait(10)
    parlor = await bare.open()
    await bare.dm("ann", "!draw")
    await parlor.connected()
    await bare.wait(0)
    assert "Stock 67" in bare.platform.texts("ann")[-1]


@pytest.mark.parametrize("bare", [{"in_order": True}], indirect=True)
async def test_done_does_not_close_the_window_on_words_that_were_missed(bare):
    await bare.begin("ann")
    bare.parlor.disconnected()
    bare.message("ann", "street")
    await bare.wait(10)
    async with slow_history(bare, "ann") as dm:
        dm("ann", "sport !done")
    await bare.wait(60)
    assert [row.points for row in (await dump(bare.parlor))["results"]] == [2]


async def test_keep_does_not_overtake_an_exchange_that_was_missed(bare):
    await bare.ask("ann", "woker start")
    await bare.ask("bob", "woker join")
    await bare.ask("ann", "woker go")
    card = bare.platform.texts("ann")[-1].partition("Your cards: ")[2][0]
    bare.parlor.disconnected()
    bare.message("ann", f"exchange {card}")
    await bare.wait(10)
    async with slow_history(bare, "ann") as dm:
        dm("ann", "keep")
    await bare.dm("bob", "keep")
    assert any(f"Exchanged {card}" in text for text in bare.platform.texts("ann"))


async def test_a_slow_history_holds_up_nobody_elses_dms_and_each_is_read_once(bare):
    await bare.begin("ann", "bob")
    history, reads = bare.platform.history, []
    bare.platform.history = lambda person, since: reads.append(person.id) or history(person, since)
    bare.parlor.disconnected()
    bare.message("bob", "street")
    await bare.wait(10)
    async with slow_history(bare, "ann") as dm:
        dm("ann", "start")
        await dm("bob", "sport")
        await bare.settle()
        assert "street, sport" in last_receipt(bare, "bob")
    assert "start" in last_receipt(bare, "ann")
    assert sorted(reads) == ["ann", "bob"]


async def test_a_history_that_cannot_be_read_stops_play_for_two_minutes_at_most(bare):
    async def failing(_person, _since):
        raise OSError("500")

    await bare.begin("ann")
    await bare.kill()
    bare.platform.history = failing
    await bare.start()
    await bare.dm("ann", "street")
    assert "not saved yet" in bare.platform.texts("ann")[-1]
    await bare.wait(120)
    assert "street" in last_receipt(bare, "ann")


async def flood(bare):
    """Begins a round in a new minute, in which the last two words are past the limit."""
    await bare.begin("ann", options="rounds:1 seconds:180")
    await bare.wait(60)
    for word in ("street", "sport", "start", "sweet", "split"):
        await bare.dm("ann", word)
        await bare.wait(1)


@LIMITED
async def test_a_flood_is_not_read_back_after_a_restart_but_what_came_later_is(bare):
    await flood(bare)
    await bare.kill()
    await bare.wait(60)
    bare.message("ann", "scout")
    await bare.start()
    assert last_receipt(bare, "ann").endswith("street, sport, start, scout")
    assert sum("3 messages a minute" in text for text in bare.platform.texts("ann")) == 1


@LIMITED
async def test_a_flood_while_the_database_is_away_is_not_read_back(bare, monkeypatch):
    await bare.begin("ann", options="rounds:1 seconds:180")
    await bare.wait(60)
    with monkeypatch.context() as patch:
        fill_the_disk(bare, patch)
        for word in ("street", "sport", "start", "sweet", "split"):
            await bare.dm("ann", word)
            await bare.wait(1)
    await bare.wait(2)
    assert last_receipt(bare, "ann").splitlines()[1].endswith(": street, sport, start")
    assert sum("3 messages a minute" in text for text in bare.platform.texts("ann")) == 1


@LIMITED
async def test_the_dm_that_was_refused_is_not_taken_when_its_event_comes_again(bare):
    await flood(bare)
    await bare.wait(60)
    await bare.parlor.message(bare.platform.dms["ann"][3])
    await bare.wait(0)
    assert "sweet" not in last_receipt(bare, "ann")


@LIMITED
async def test_a_flood_that_a_command_begins_is_refused_by_dm_too(bare):
    for _ in range(4):
        await bare.ask("ann", "parlor help")
    await bare.dm("ann", "street")
    assert "3 messages a minute" in bare.platform.texts("ann")[-1]


@LIMITED
async def test_a_deletion_in_an_outage_counts_in_the_minute_of_a_flood(bare):
    await flood(bare)
    await bare.kill()
    del bare.platform.dms["ann"][0]
    await bare.start()
    assert last_receipt(bare, "ann").endswith(": sport, start")


@LIMITED
async def test_an_edit_that_was_refused_is_not_read_back(bare):
    await flood(bare)
    dms = bare.platform.dms["ann"]
    dms[0] = replace(dms[0], text="scout", changed_at=bare.clock.now())
    await bare.parlor.message(dms[0])
    await bare.kill()
    await bare.start()
    assert last_receipt(bare, "ann").splitlines()[1].endswith(": street, sport, start")


async def test_a_dm_that_its_sender_was_told_to_try_again_is_not_read_back(bare, monkeypatch):
    await bare.ask("ann", "wrummy start")
    with monkeypatch.context() as patch:
        patch.setattr("bot.runtime.inbound.dms.receive", lambda job, message: 1 / 0)
        await bare.dm("ann", "!draw")
    assert "try it again" in bare.platform.texts("ann")[-1]
    await bare.kill()
    bare.message("ann", "!draw")
    await bare.start()
    assert "Stock 70" in bare.platform.texts("ann")[-1]


async def test_a_dm_that_waited_for_the_database_and_then_fails_is_answered(bare, monkeypatch):
    with monkeypatch.context() as patch:
        fill_the_disk(bare, patch)
        await bare.dm("ann", "hello")
    monkeypatch.setattr("bot.runtime.inbound.dms.receive", lambda job, message: 1 / 0)
    await bare.wait(2)
    assert "try it again" in bare.platform.texts("ann")[-1]


async def role_of(_server, _person):
    return Role.MEMBER


@pytest.mark.parametrize("bare", [{"role_of": role_of}], indirect=True)
@pytest.mark.parametrize("missed", [False, True])
async def test_a_move_waits_for_a_command_that_stops_to_ask_about_its_sender(bare, monkeypatch, missed):
    always_deal(monkeypatch, SMALL)
    await bare.ask("ann", "wrummy daily")
    await bare.ask("ann", "wrummy start")
    sent = [bare.message("ann", text) for text in ("!daily", "cat")]
    if missed:
        await bare.kill()
        await bare.start()
    else:
        await asyncio.gather(*map(bare.parlor.message, sent))
        await bare.wait(0)
    [won] = [text for text in bare.platform.texts("ann") if "You won!" in text]
    assert won.startswith("Daily Wrummy")
