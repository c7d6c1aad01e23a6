"""Several workers on one PostgreSQL database."""

import asyncio

import pytest

from bot.chat.platform import Post, TryLater
from bot.chat.screen import notice
from bot.storage import shared_outbox
from tests.rigs.storage import dump


@pytest.fixture
def database_url(postgres_url):
    return postgres_url


async def check_workers(bare):
    for parlor in bare.workers:
        await parlor.check_workers()
    await bare.wait(1)


async def fail(*_):
    raise OSError("500")


async def kill(bare, parlor):
    await bare.kill(parlor)
    await bare.hang_up(parlor)


async def test_words_sent_to_three_workers_at_one_instant_are_all_kept(bare):
    workers = [bare.parlor, await bare.start(), await bare.start()]
    await bare.begin("ann", "bob")
    words = ["start", "street", "sport", "sweet", "split", "scout", "shout", "smart", "spent"]
    await asyncio.gather(*(workers[n % 3].message(bare.message("ann", word)) for n, word in enumerate(words)))
    await bare.wait(80)
    assert sum("ann +9" in text for text in bare.platform.texts("#games")) == 1
    assert [row.points for row in (await dump(bare.parlor))["results"] if row.person == "ann"] == [9]


async def test_races_between_workers_have_one_winner(bare):
    first, second = bare.parlor, await bare.start()
    one_channel = await asyncio.gather(
        bare.ask("ann", "wow start", worker=first), bare.ask("bob", "wow start")
    )
    one_person = await asyncio.gather(
        bare.ask("cy", "wow start", worker=first, channel="#a"), bare.ask("cy", "wow start", channel="#b")
    )
    for replies in (one_channel, one_person):
        assert sum("Your lobby is open" in reply for reply in replies) == 1
    assert not any("not saved" in reply for reply in one_channel + one_person)
    message = bare.message("dee", "hello")
    await asyncio.gather(first.message(message), second.message(message))
    await bare.wait(0)
    assert len(bare.platform.texts("dee")) == 1


async def test_a_channels_posts_keep_their_order_whichever_worker_made_them(bare):
    first, second = bare.parlor, await bare.start()
    await bare.begin("ann")
    errors = [TryLater(5)]

    async def hook(post):
        if post.to == "#games" and errors:
            raise errors.pop()

    bare.platform.hook = hook
    for name, worker in (("bob", first), ("cy", second), ("dee", first)):
        await bare.ask(name, "wow join", worker=worker)
    await bare.wait(5)
    assert [text.split()[0] for text in bare.platform.texts("#games") if "joined" in text] == [
        "bob",
        "cy",
        "dee",
    ]


async def test_a_dead_workers_posts_deadlines_and_dropped_dms_pass_to_another(bare):
    survivor, doomed = bare.parlor, await bare.start()
    await check_workers(bare)
    await bare.begin("ann")
    bare.platform.hook = bare.hang
    await bare.dm("ann", "street", worker=doomed)
    bare.message("ann", "sport")
    await kill(bare, doomed)
    bare.platform.hook = None
    for _ in range(5):
        await check_workers(bare)
    assert "street, sport" in bare.platform.texts("ann")[-1]
    await bare.wait(80)
    assert list(bare.workers) == [survivor]
    assert sum("ann +2" in text for text in bare.platform.texts("#games")) == 1
    assert not any("I was away" in text for text in bare.platform.texts("#games"))


async def test_a_worker_that_was_cut_off_repeats_only_the_post_that_it_was_trying(bare):
    survivor, cut_off = bare.parlor, await bare.start()
    await bare.begin("ann")
    errors = [TryLater(20)]

    async def hook(post):
        if post.to == "#games" and errors:
            raise errors.pop()

    bare.platform.hook = hook
    for name in ("bob", "cy", "dee"):
        await bare.ask(name, "wow join", worker=cut_off)
    await cut_off.engine.disconnect()
    while not any("joined" in text for text in bare.platform.texts("#games")):
        await survivor.check_workers()
        await bare.wait(0)
    await bare.wait(20)
    joined = [text.split()[0] for text in bare.platform.texts("#games") if "joined" in text]
    assert joined == ["bob", "cy", "dee", "bob"]


async def test_an_outage_that_two_workers_share_is_announced_once(bare):
    workers = [bare.parlor, await bare.start()]
    await bare.begin("ann")
    for worker in workers:
        worker.disconnected()
    await bare.wait(100)
    for worker in workers:
        await worker.connected()
        await bare.wait(1)
    assert sum("I was away" in text for text in bare.platform.texts("#games")) == 1


async def test_a_dm_that_a_dead_worker_held_is_not_overtaken_by_the_next(bare):
    doomed = bare.parlor
    await bare.start()
    await bare.start()
    await bare.ask("ann", "wrummy start")
    bare.message("ann", "!draw")
    await kill(bare, doomed)
    await bare.dm("ann", "!undo")  # Before any worker's next check.
    assert "Stock 73" in bare.platform.texts("ann")[-1]
    await check_workers(bare)
    await bare.dm("ann", "!draw")
    assert "Stock 70" in bare.platform.texts("ann")[-1]


async def test_no_worker_ends_a_round_while_another_is_holding_a_dm_for_it(bare):
    await bare.begin("ann")
    await bare.wait(50)
    history, bare.platform.history = bare.platform.history, fail
    await bare.start()
    await bare.dm("ann", "street")
    await bare.wait(40)
    assert await bare.points() == {}
    bare.platform.history = history
    await bare.wait(80)
    assert await bare.points() == {"ann": 1}


async def test_done_overtakes_no_dm_for_a_round_begun_while_a_history_fails(bare):
    first = bare.parlor
    await bare.begin("ann")
    bare.platform.history = fail
    second = await bare.start()
    await bare.wait(5)
    for line in ("leave", "start rounds:1", "go"):
        await bare.ask("ann", f"wow {line}", worker=first)
    await bare.dm("ann", "street", worker=second)
    await bare.ask("ann", "wow done", worker=first)
    await bare.wait(200)
    assert list((await bare.points()).values()) == [1]


async def test_a_death_costs_the_survivor_no_more_transactions_for_more_tables(bare):
    survivor, commits = bare.parlor, []
    for names in (["ann"], [f"player{number}" for number in range(8)]):
        for name in names:
            await bare.begin(name, channel=f"#{name}")
        doomed = await bare.start()
        await check_workers(bare)
        await kill(bare, doomed)
        before = survivor.engine.tally["commits"]
        await check_workers(bare)
        commits.append(survivor.engine.tally["commits"] - before)
    assert commits[1] <= commits[0]


async def test_a_commit_waits_only_for_the_addresses_that_it_posts_to(bare):
    async def post(connection, worker, address):
        posts = {f"{worker}{address}": Post(address, notice("Hello"))}
        return bool(await shared_outbox.exchange(connection, "slack", worker, posts, []))

    database = bare.parlor.database
    async with database.begin() as second:
        async with database.begin() as first:
            assert await post(first, 1, "#one")
            assert await asyncio.wait_for(post(second, 2, "#two"), 10)
            behind = asyncio.ensure_future(post(second, 2, "#one"))
        assert not await behind
    async with database.begin() as first:
        assert list(await shared_outbox.exchange(first, "slack", 1, {}, ["1#one"])) == ["2#one"]


async def test_workers_share_out_the_deadlines_and_cover_for_one_that_is_late(bare, monkeypatch):
    first, second = bare.parlor, await bare.start()
    for number in range(12):
        await bare.begin(f"player{number}", channel=f"#{number}")
    await check_workers(bare)
    tables = {row.id: row.place for row in (await dump(first))["tables"]}
    own = {place for table_id, place in tables.items() if first.engine.workers.falls_to_me(table_id)}
    assert own == {place for each, place in tables.items() if not second.engine.workers.falls_to_me(each)}

    def revealed():
        return {place for place in tables.values() if "Reveal" in bare.platform.texts(place)[-1]}

    second.disconnected()
    monkeypatch.setattr(bare.clock, "runs", True)
    await bare.wait(61)
    assert revealed() == own
    await bare.wait(1)
    await check_workers(bare)
    assert revealed() == set(tables.values())
