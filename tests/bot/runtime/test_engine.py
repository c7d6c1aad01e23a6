import asyncio
from collections import Counter
from functools import partial
from typing import get_origin

import pytest
from msgspec import json
from msgspec.structs import fields, replace
from sqlalchemy.exc import OperationalError

from bot.chat.events import Role
from bot.chat.platform import Post
from bot.chat.screen import notice
from bot.hosts.wow.host import WowHost
from bot.storage.table_model import Seat, Stop, Table
from games.common import Refusal
from tests.rigs.disk import disk_is_full
from tests.rigs.storage import dump


async def test_an_event_that_comes_twice_has_one_effect(bare):
    await bare.ask("ann", "wow start")
    seat_a_bot = bare.request("ann", "wow bot")
    await asyncio.gather(bare.parlor.request(seat_a_bot), bare.parlor.request(seat_a_bot))
    await bare.kill()
    await bare.start()
    await bare.parlor.request(seat_a_bot)
    assert (await bare.ask("ann", "wow status")).count("🤖") == 1


async def test_a_dm_that_comes_twice_has_one_receipt(bare):
    await bare.begin("ann")
    message = bare.message("ann", "street")
    for _ in range(2):
        await bare.parlor.message(message)
        await bare.wait(0)
    assert sum("✅" in text for text in bare.platform.texts("ann")) == 1


async def test_of_two_who_start_at_one_instant_one_is_told(bare):
    replies = await asyncio.gather(bare.ask("ann", "wow start"), bare.ask("bob", "wow start"))
    assert "Your lobby is open" in replies[0]
    assert "already open" in replies[1]


async def test_of_two_who_take_the_last_seat_at_one_instant_one_is_told(bare):
    await bare.ask("ann", "wow start")
    for _ in range(18):
        await bare.ask("ann", "wow bot")
    replies = await asyncio.gather(bare.ask("bob", "wow join"), bare.ask("cy", "wow join"))
    assert "You are in" in replies[0]
    assert "The table is full" in replies[1]


async def test_a_job_that_fails_leaves_nothing_and_spoils_no_other(bare):
    async def post(job):
        job.post(Post("#games", notice("kept")))

    async def fail(job):
        job.post(Post("#games", notice("lost")))
        await job.schedule("lost", "", 0)
        raise ZeroDivisionError

    run = bare.parlor.engine.run
    jobs = [run(post), run(fail), run(post)]
    with pytest.raises(ZeroDivisionError):
        await jobs[1]
    await bare.wait(0)
    assert bare.platform.texts("#games") == ["kept", "kept"]
    assert [row.name for row in (await dump(bare.parlor))["chores"]] == ["prune"]


async def test_a_flood_gets_one_refusal_and_never_reaches_the_database(bare):
    await bare.begin("ann", "bob")
    await asyncio.gather(*(bare.parlor.message(bare.message("bob", "street")) for _ in range(2000)))
    await bare.dm("ann", "sport")
    assert sum("300 messages a minute" in text for text in bare.platform.texts("bob")) == 1
    assert len((await dump(bare.parlor))["seen"]) < 310
    assert "sport" in bare.platform.texts("ann")[-1]
    await bare.wait(60)
    assert "Round 1" in await bare.ask("bob", "wow status")


async def test_one_servers_results_are_not_shown_in_another(bare):
    await bare.begin("ann")
    await bare.dm("ann", "street")
    await bare.wait(80)
    assert "ann" in await bare.ask("bob", "wow leaderboard")
    assert "ann" not in await bare.ask("bob", "wow leaderboard", server="two", channel="#elsewhere")


async def test_one_failure_costs_a_large_batch_few_commits_and_keeps_its_order(bare):
    engine = bare.parlor.engine

    async def job(number, job):
        job.post(Post("#games", notice(str(number))))
        assert number != 70

    before = engine.tally["commits"]
    ran = await asyncio.gather(*(engine.run(partial(job, n)) for n in range(128)), return_exceptions=True)
    assert [n for n, result in enumerate(ran) if result] == [70]
    assert engine.tally["commits"] - before < 20
    await bare.wait(0)
    assert [int(text) for text in bare.platform.texts("#games")] == [*range(70), *range(71, 128)]


async def test_a_job_does_not_overtake_one_that_the_database_failed(bare):
    engine, later = bare.parlor.engine, []

    async def second(job):
        return "saved"

    async def first(job):
        later.append(engine.run(second))
        raise disk_is_full()

    with pytest.raises(OperationalError):
        await engine.run(first)
    assert {type(result) for result in await asyncio.gather(*later, return_exceptions=True)} == {
        OperationalError
    }
    assert await engine.run(second) == "saved"


async def test_a_refusal_drops_its_posts_and_its_changes_to_the_table(bare, monkeypatch):
    async def refuse_late(open_table, *_):
        open_table.announce(notice("Leaked"))
        open_table.table.barred.append("bob")
        raise Refusal("Refused after all.")

    await bare.begin("ann")
    before = (await dump(bare.parlor))["tables"]
    monkeypatch.setattr(WowHost, "hear", lambda _host, *args: refuse_late(*args))
    await bare.dm("ann", "street")
    form = replace(bare.request("ann", "wow words"), given={"text": "sport"})
    assert "Refused after all" in str(await bare.parlor.request(form))
    await bare.wait(0)
    assert bare.platform.texts("ann")[-1] == "Refused after all."
    assert "Leaked" not in bare.platform.texts("#games")
    assert [b"barred" in row.data for row in (*before, *(await dump(bare.parlor))["tables"])] == [
        False,
        False,
    ]


async def role_of(_server, _person):
    return Role.GUEST


@pytest.mark.parametrize("bare", [{"role_of": role_of}], indirect=True)
async def test_jobs_that_need_a_role_cost_their_batch_one_more_run(bare):
    engine, runs = bare.parlor.engine, Counter()

    async def job(number, job):
        runs[number] += 1
        job.post(Post("#games", notice(str(number))))
        return number % 10 == 0 and job.services.members.role("one", str(number))

    ran = await asyncio.gather(*(engine.run(partial(job, n), key=str(n)) for n in range(128)))
    await bare.wait(0)
    assert [n for n, role in enumerate(ran) if role is Role.GUEST] == list(range(0, 128, 10))
    assert set(runs.values()) == {2}
    assert sorted(map(int, bare.platform.texts("#games"))) == list(range(128))
    assert engine.tally["faults"] == 0


async def test_a_batch_that_cannot_be_written_fails_only_the_job_to_blame(bare):
    async def post(screen, job):
        job.posts.append(Post("#games", screen))

    batch = [bare.parlor.engine.run(partial(post, each)) for each in (notice("1"), object(), notice("3"))]
    ran = await asyncio.gather(*batch, return_exceptions=True)
    await bare.wait(0)
    assert [type(result) for result in ran] == [type(None), TypeError, type(None)]
    assert bare.platform.texts("#games") == ["1", "3"]


async def test_a_refusal_leaves_the_moves_that_share_its_transaction(bare, monkeypatch):
    hear = WowHost.hear

    async def refuse_one(host, open_table, seat, part, text):
        if text == "refused":
            open_table.table.barred.append("bob")
            open_table.table.seats[0].kicked = True
            raise Refusal("Refused after all.")
        return await hear(host, open_table, seat, part, text)

    await bare.begin("ann", "bob", "cat")
    monkeypatch.setattr(WowHost, "hear", refuse_one)
    said = {"ann": "street", "bob": "refused", "cat": "sport"}
    await asyncio.gather(*(bare.parlor.message(bare.message(*dm)) for dm in said.items()))
    [row] = (await dump(bare.parlor))["tables"]
    table = json.decode(row.data, type=Table)
    lists = json.decode(table.state, type=WowHost.state_type).lists
    assert sorted(entry for words in lists.values() for entry in words.entries) == ["sport", "street"]
    assert not (table.barred or table.seats[0].kicked)


def test_a_copy_of_a_table_shares_nothing_that_can_be_changed():
    seats, stop = [Seat("ann", "Ann")], Stop("Stopped.")
    fixed = {
        "format": 2,
        "id": "t",
        "game": "wow",
        "server": None,
        "channel": "c",
        "place": "c",
        "touched": 0,
    }
    table = Table(**fixed, host="ann", options={}, seats=seats, stop=stop)
    copy = table.copy()
    assert copy == table
    for one, other in ((table, copy), (seats[0], copy.seats[0]), (stop, copy.stop)):
        assert one is not other
        for field in fields(one):
            if get_origin(field.type) in (list, dict, set):
                assert getattr(one, field.name) is not getattr(other, field.name), field.name
