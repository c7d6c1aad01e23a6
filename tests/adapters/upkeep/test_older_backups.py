"""Tuesday's backup, restored on Thursday."""

from types import SimpleNamespace

import pytest
from msgspec import json
from sqlalchemy import insert, select

from bot.chat.platform import Post
from bot.chat.screen import notice
from bot.storage import schema
from bot.storage.backup.restore import FRESH_SECONDS
from bot.storage.sql.database import open_database
from bot.support.clock import SystemClock
from tests.bot.storage.ranks import assert_ranks_are_counted
from tests.rigs.storage import dump, mentioning
from tests.scenarios.contests.apart import ANN, BOB, DAY, attempts, daily, rounds, rows
from tests.scenarios.weekly_hands import play_hands, posts, words_in

GAME = """
    ann: /wow start rounds:1
    zebedee: /wow join
    ann: /wow go
    ann dm: street
    zebedee dm: sport statement
    wait 80
"""
FORGET = "zebedee: /parlor forget\nzebedee press: Erase it all"


@pytest.fixture
def back_up(table, cli, tmp_path, monkeypatch):
    def back_up(age=0):
        monkeypatch.setattr("gzip.time", SimpleNamespace(time=lambda: table.clock.now() - age))
        return cli(table.settings.database.url, "backup", tmp_path / "saved")

    return back_up


@pytest.fixture
def restore(table, cli, tmp_path, monkeypatch):
    """Gives what the bot posts as it starts again."""
    monkeypatch.setattr(SystemClock, "now", lambda _: table.clock.now())

    async def restore(url=None, down_for=0):
        before = len(table.log)
        await table.stop()
        await table.wait(down_for)
        table.settings.database.url = url or table.settings.database.url
        await cli(table.settings.database.url, "restore", tmp_path / "saved", "--replace")
        await table.start()
        await table.wait(0)
        return table.log[before:]

    return restore


async def test_someone_forgotten_since_stays_forgotten_however_often_it_is_restored(table, back_up, restore):
    await table.play(GAME)
    await back_up()
    await table.play(FORGET)
    for _ in range(2):
        await restore()
        rows = await dump(table.parlor)
        assert mentioning(rows, "zebedee") == []
        assert "results" in mentioning(rows, "@ann")


async def test_someone_who_played_again_after_being_forgotten_keeps_that(table, back_up, restore):
    await table.play(f"{GAME}\n{FORGET}\n{GAME}")
    await back_up()
    await restore()
    assert "results" in mentioning(await dump(table.parlor), "zebedee")
    await table.play(FORGET)
    await restore()
    assert mentioning(await dump(table.parlor), "zebedee") == []


@pytest.mark.parametrize("same_database", [True, False])
async def test_a_week_is_not_announced_twice(table, back_up, restore, tmp_path, same_database):
    await table.play("ann: /woker weekly on timezone:UTC")
    await play_hands(table, "bob", 1)
    await table.play("at 2026-01-06T12:00:00Z")
    await back_up()
    [announced] = posts(await table.play("at 2026-01-08T12:00:00Z"))
    sent = await restore(None if same_database else f"sqlite:///{tmp_path}/new.db")
    # A new database cannot tell whether the post went out, so whoever turned it on is told to look.
    assert [seen.to for seen in sent] == ([] if same_database else ["ann"])
    assert await table.play("at 2026-01-14T08:59:00Z") == []
    if same_database:
        assert words_in((await table.play("bob: /woker weekly")).to("bob")) == words_in(announced)
    assert len(posts(await table.play("wait 60"))) == 1


async def test_a_week_that_the_replaced_database_never_announced_is_announced(table, back_up, restore):
    await table.play("ann: /woker weekly on timezone:UTC\nat 2026-01-06T12:00:00Z")
    await back_up()
    assert len(posts(await restore(down_for=2 * 24 * 3600))) == 1


async def queue(url, nonce, table=None):
    post = json.encode(Post("terminal:#channel", notice(nonce), table))
    async with open_database(url) as database, database.begin() as connection:
        row = {"nonce": nonce, "platform": "elsewhere", "address": "c", "data": post}
        await connection.execute(insert(schema.outbox), row)


@pytest.mark.parametrize(
    ("same_database", "age", "kept"),
    [
        (True, 0, ["still waiting", "of the open table"]),
        (False, 0, ["sent since", "still waiting", "of the open table"]),
        (False, 2 * FRESH_SECONDS, ["of the open table"]),
    ],
)
async def test_posts_that_have_gone_out_or_gone_stale_are_not_sent(
    table, back_up, restore, tmp_path, same_database, age, kept
):
    await table.play("ann: /wow start")
    url, [open_table] = table.settings.database.url, (await dump(table.parlor))["tables"]
    await queue(url, "sent since")
    await queue(url, "still waiting")
    await queue(url, "of the open table", open_table.id)
    await back_up(age)
    gone = schema.outbox.delete().where(schema.outbox.c.nonce != "still waiting")
    await table.parlor.engine.run(lambda job: job.connection.execute(gone))
    await restore(None if same_database else f"sqlite:///{tmp_path}/new.db")
    waiting = select(schema.outbox.c.nonce).order_by(schema.outbox.c.position)
    assert [*await table.parlor.engine.run(lambda job: job.connection.scalars(waiting))] == kept


@pytest.mark.parametrize("same_database", [True, False])
async def test_a_daily_and_a_duel_go_on_after_a_restore(table, back_up, restore, tmp_path, same_database):
    await daily(table, "cy", ANN, 2)
    await table.play("ann: /wow duel opponent:@bob\nbob press: Accept")
    await rounds(table, "ann", ANN, 4)
    await back_up()
    await restore(None if same_database else f"sqlite:///{tmp_path}/new.db")
    assert "12 to 8" in (await rounds(table, "bob", BOB, 4)).channel
    await daily(table, "cy", ANN, 1)
    assert await attempts(table, "points") == [("cy", 12)]


async def test_a_duel_settled_since_the_backup_is_not_played_again_or_held_against_anyone(
    table, back_up, restore
):
    await table.play("ann: /wow duel opponent:@bob\nbob press: Accept")
    await rounds(table, "ann", ANN, 1)
    await back_up()
    await rounds(table, "ann", ANN, 3)
    await rounds(table, "bob", BOB, 4)
    assert await restore() == []
    await table.play("bob press: Start round")
    assert await table.play(f"wait {4 * DAY}") == []
    assert await attempts(table, "rounds", "points", contest="wow-duel") == [
        ("ann", 1, None),
        ("bob", 0, None),
    ]
    assert await rows(table, "profiles") == []


@pytest.mark.parametrize("same_database", [True, False])
async def test_a_day_is_not_announced_twice(table, back_up, restore, tmp_path, same_database):
    await table.play("ann: /wow daily on")
    await daily(table, "ann", ANN, 1)
    await back_up()
    assert (await table.play(f"wait {DAY}")).channel
    assert await restore(None if same_database else f"sqlite:///{tmp_path}/new.db") == []
    assert [seen.to for seen in await table.play(f"wait {DAY}")] == ["channel"]


async def test_no_reminder_comes_twice_and_one_that_was_stopped_stays_stopped(table, back_up, restore):
    await table.play("ann: /parlor notify lobby\nbob: /parlor notify timezone:Chicago")
    await play_hands(table, "bob", 1)
    assert not await table.play("at 2026-01-07T10:00:00Z")  # The recap waits for Chicago's morning.
    await back_up()
    assert (await table.play("ann: /parlor notify lobby off\nat 2026-01-07T15:00:00Z")).to("bob")
    assert await restore() == []
    assert not (await table.play("bob: /wow start")).to("ann")
    assert "30 points" in (await table.play("bob: /parlor season")).to("bob")


@pytest.mark.parametrize(
    "erasing",
    [
        "/parlor member zebedee\nann press: Erase their data\nann press: Erase it all",
        "/parlor unrank @zebedee\nann press: Erase them",
    ],
)
async def test_a_moderators_erasure_holds_and_the_ranks_follow(table, back_up, restore, erasing):
    await table.play(GAME)
    await back_up()
    await table.play(f"ann: {erasing}")
    await restore()
    left = mentioning(await dump(table.parlor), "zebedee")
    assert "standings" not in left
    assert "unrank" in erasing or left == ["slots"]  # The ids of their DMs, which belong to no server.
    assert len(await rows(table, "standings")) == 3
    await table.parlor.engine.run(lambda job: assert_ranks_are_counted(job.connection))
