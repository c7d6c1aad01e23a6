import asyncio
import sqlite3
from contextlib import suppress
from itertools import count

import pytest
from sqlalchemy.exc import OperationalError

from bot.storage.sql.location import sqlite_file
from tests.rigs.bare import Bare
from tests.rigs.storage import dump


async def test_dms_sent_while_the_bot_was_down_count_and_the_window_gets_more_time(bare):
    await bare.begin("ann", "bob")
    await bare.dm("ann", "street")
    await bare.kill()
    await bare.wait(50)
    bare.message("bob", "sport")
    await bare.wait(500)
    await bare.start()
    assert "Time is up in 30 seconds" in bare.platform.texts("#games")[-1]
    await bare.wait(29)
    await bare.dm("ann", "statement")
    await bare.wait(3)
    assert "ann +3" in bare.platform.texts("#games")[-1]
    assert "bob +1" in bare.platform.texts("#games")[-1]


async def test_no_deadline_fires_while_the_connection_is_lost(bare):
    await bare.begin("ann")
    bare.parlor.disconnected()
    bare.message("ann", "street")
    await bare.wait(300)
    assert not any("Reveal" in text for text in bare.platform.texts("#games"))
    await bare.parlor.connected()
    await bare.wait(32)
    assert "ann +1" in bare.platform.texts("#games")[-1]


async def test_dms_that_the_platform_fails_to_give_are_asked_for_again(bare):
    await bare.begin("ann")
    await bare.kill()
    bare.message("ann", "street")
    history, errors = bare.platform.history, [OSError("500")] * 3

    async def failing(person, since):
        if errors:
            raise errors.pop()
        return await history(person, since)

    bare.platform.history = failing
    await bare.start()
    await bare.wait(62)
    assert "ann +1" in bare.platform.texts("#games")[-1]


async def test_a_missed_dm_that_cannot_be_handled_costs_nobody_their_time(bare, monkeypatch):
    await bare.begin("ann")
    await bare.kill()
    bare.message("ann", "street")
    await bare.wait(500)
    monkeypatch.setattr("bot.runtime.inbound.dms.receive", lambda job, message: 1 / 0)
    await bare.start()
    assert "Time is up in 30 seconds" in bare.platform.texts("#games")[-1]


async def test_an_outage_that_falls_while_another_is_made_up_for_is_made_up_for_too(bare):
    await bare.begin("ann")
    history = bare.platform.history

    async def interrupted(person, since):
        bare.platform.history = history
        found = await history(person, since)
        bare.parlor.disconnected()
        bare.message("ann", "street")
        bare.parlor.tasks.spawn(bare.parlor.connected())
        await asyncio.sleep(0)
        return found

    bare.platform.history = interrupted
    bare.parlor.disconnected()
    await bare.parlor.connected()
    await bare.wait(62)
    assert "ann +1" in bare.platform.texts("#games")[-1]


async def test_a_move_sent_in_an_outage_to_a_board_played_lately_is_made(bare):
    await bare.ask("ann", "wrummy start")
    await bare.wait(31 * 60)
    await bare.ask("bob", "wrummy start")
    await bare.kill()
    await bare.wait(3 * 3600)
    for name in ("ann", "bob"):
        bare.message(name, "!draw")
    await bare.start()
    assert "Stock 73" in bare.platform.texts("ann")[-1]
    assert "Stock 70" in bare.platform.texts("bob")[-1]


async def full(*_):
    error = sqlite3.OperationalError("database or disk is full")
    error.sqlite_errorcode = sqlite3.SQLITE_FULL
    raise OperationalError("INSERT", None, error)


def fill_the_disk(bare, monkeypatch):
    monkeypatch.setattr(bare.parlor.engine.workers, "update_outbox", full)


async def test_a_full_disk_is_named_once_and_nothing_unsaved_is_acknowledged(bare, monkeypatch, caplog):
    await bare.begin("ann")
    with monkeypatch.context() as patch:
        fill_the_disk(bare, patch)
        await bare.dm("ann", "street")
        assert "not saved" in bare.platform.texts("ann")[-1]
        assert "not saved" in await bare.ask("bob", "wow join")
        await bare.wait(100)
    assert [record.message for record in caplog.records if record.levelname == "ERROR"] == [
        "Cannot save: database or disk is full. Check the database and its disk. Games wait until it works."
    ]
    await bare.wait(40)
    assert "ann +1" in bare.platform.texts("#games")[-1]
    assert "bob" not in bare.platform.texts("#games")[-1]


async def test_a_deleted_sqlite_file_is_named_at_once_and_nothing_is_acknowledged(bare, caplog):
    if not (path := sqlite_file(bare.settings.database.url)):
        pytest.skip("only SQLite has a file")
    await bare.begin("ann")
    path.unlink()
    await bare.dm("ann", "street")
    assert "not saved" in bare.platform.texts("ann")[-1]
    assert "Cannot save: its file has been deleted" in caplog.text
    await bare.wait(100)
    assert not any("street" in text for _, _, text, _ in bare.platform.calls)
    assert not path.exists()


async def test_a_dm_that_could_not_be_saved_takes_effect_once_and_its_sender_is_told_not_to_repeat_it(
    bare, monkeypatch
):
    await bare.ask("ann", "wrummy start")
    with monkeypatch.context() as patch:
        fill_the_disk(bare, patch)
        await bare.dm("ann", "!draw")
        await bare.dm("bob", "!help")
        assert "do not send it again" in bare.platform.texts("ann")[-1]
        await bare.wait(100)
    await bare.wait(2)
    assert "Stock 70" in bare.platform.texts("ann")[-1]
    assert "/wow start" in bare.platform.texts("bob")[-1]


async def test_a_database_that_returns_does_not_end_a_lost_connection(bare, monkeypatch):
    await bare.begin("ann")
    with monkeypatch.context() as patch:
        fill_the_disk(bare, patch)
        await bare.dm("ann", "street")
        bare.parlor.disconnected()
    await bare.wait(300)
    assert not any("Reveal" in text for text in bare.platform.texts("#games"))


class Killed(Bare):
    """Freezes at its nth chance: before or after a commit, or before or after a call to the platform."""

    def __init__(self, settings, nth):
        super().__init__(settings)
        self.left = count(-nth)
        self.dead = asyncio.Event()
        self.platform._call = self._around(self.platform._call)

    def arm(self):
        self.parlor.engine._transact = self._around(self.parlor.engine._transact, committing=True)

    def _around(self, call, *, committing=False):
        async def wrapped(*args):
            await self._chance()
            if committing:  # What a commit sets going must not outlive it.
                engine, afterwards = self.parlor.engine, []
                committed, engine.on_commit = engine.on_commit, lambda *done: afterwards.append(done)
            try:
                result = await call(*args)
            finally:
                if committing:
                    engine.on_commit = committed
            await self._chance()
            if committing:
                committed(*afterwards[0])
            return result

        return wrapped

    async def _chance(self):
        if self.left and (next(self.left) == 0 or self.dead.is_set()):
            self.dead.set()
            await asyncio.Event().wait()

    async def surviving(self, step):
        """Plays a step. If the bot dies in it, another takes over."""
        playing, dying = asyncio.ensure_future(step), asyncio.ensure_future(self.dead.wait())
        await asyncio.wait([playing, dying], return_when=asyncio.FIRST_COMPLETED)
        for task in (playing, dying):
            task.cancel()
            with suppress(asyncio.CancelledError):
                await task
        if self.dead.is_set():
            await self.kill()
            self.dead.clear()
            self.left = None
            await self.start()


@pytest.mark.parametrize("nth", range(40))
async def test_a_kill_around_any_commit_or_send_loses_nothing_and_counts_nothing_twice(settings, nth):
    bare = Killed(settings, 10**6)
    await bare.start()
    await bare.begin("ann", "bob")
    bare.left = count(-nth)
    bare.arm()
    await bare.surviving(bare.dm("ann", "street statement"))
    await bare.surviving(bare.dm("bob", "street sport"))
    for _ in range(3):
        await bare.surviving(bare.wait(80))
    killed, bare.left = bare.left is None, None
    kept = await dump(bare.parlor)
    await bare.close()

    assert killed
    assert sorted((row.person, row.points) for row in kept["results"]) == [("ann", 2), ("bob", 2)]
    assert "outbox" not in kept
    # A send may be repeated, but only with its nonce, by which a platform can know it.
    sends = {nonce: text for _, to, text, nonce in bare.platform.calls if nonce and to == "#games"}
    assert len(set(sends.values())) == len(sends)
    assert sum("share the win" in text for text in sends.values()) == 1


async def test_a_history_that_hangs_does_not_hold_every_deadline(bare, monkeypatch):
    await bare.begin("ann")
    await bare.dm("ann", "street")
    asked = asyncio.Event()

    async def history(_person, _since):
        asked.set()
        await asyncio.Event().wait()

    monkeypatch.setattr(bare.platform, "history", history)
    bare.parlor.disconnected()
    mending = asyncio.create_task(bare.parlor.connected())
    await asked.wait()
    monkeypatch.undo()
    await bare.wait(31)
    await asyncio.wait_for(mending, 10)
    await bare.wait(80)
    assert [row.points for row in (await dump(bare.parlor))["results"]] == [1]


async def test_a_new_dm_does_not_overtake_one_that_waits_for_the_database(bare, monkeypatch):
    await bare.begin("ann")
    with monkeypatch.context() as patch:
        fill_the_disk(bare, patch)
        await bare.dm("ann", "street")
    await bare.dm("ann", "sport !done")
    await bare.wait(40)
    assert [row.points for row in (await dump(bare.parlor))["results"]] == [2]
    receipts = [text for text in bare.platform.texts("ann") if "✅" in text]
    assert "street" in receipts[0]


async def test_a_database_that_fails_during_the_start_is_an_outage_like_any_other(bare, monkeypatch, caplog):
    await bare.begin("ann")
    await bare.kill()
    bare.message("ann", "street")
    await bare.wait(300)
    with monkeypatch.context() as patch:
        patch.setattr("bot.storage.seen.prune", full)
        await bare.start()
    await bare.wait(80)
    assert [record.exc_info for record in caplog.records if record.levelname == "ERROR"] == [None]
    assert [row.points for row in (await dump(bare.parlor))["results"]] == [1]
