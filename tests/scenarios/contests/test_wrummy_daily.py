import pytest
from sqlalchemy import select

from bot.runtime.broken import discard
from bot.storage.contests import attempts, editions
from bot.storage.schema import tables
from tests.games.wrummy.tables import game
from tests.rigs.storage import dump
from tests.scenarios.answers import refused, tells
from tests.scenarios.wrummy_deals import SMALL, HeldSearches, always_deal

DAY = "wait 86400"


@pytest.fixture
def seeds(monkeypatch):
    return always_deal(monkeypatch, SMALL)


def plays(name, *lines):
    return "\n".join([f"{name}: /wrummy daily", *(f"{name} dm: {line}" for line in lines), ""])


async def test_ranked_by_winning_then_helps_then_words(table, seeds):
    await table.play(
        plays("ann", "!resign")
        + plays("bob", "!hint", "cat")
        + plays("cy", "aa f2", "at f2")
        + plays("di", "cat")
        + plays("ed", "cat")
        + plays("flo")
    )
    assert (await table.play("flo: /wrummy today")).to("flo").split("\n")[:6] == [
        "Daily Wrummy, 1 Jan",
        "🥇 1. di · 0 helps · 1 word",
        "🥇 1. ed · 0 helps · 1 word",
        "🥉 3. cy · 0 helps · 2 words",
        "4. bob · 1 help · 1 word",
        "ann · resigned · 0 helps · 0 words",
    ]
    assert len(seeds) == 1


async def test_one_try_a_day(table, seeds):
    log = await table.play(plays("ann", "!build f1") + plays("ann"))
    assert log.to("ann").count("On foundation F1") == 2
    log = await table.play("ann dm: !resign\n" + plays("ann"))
    assert tells(log.last("ann").text, "try", "24 hours")
    assert len((await dump(table.parlor))["attempts"]) == 1
    assert "Daily Wrummy, 2 Jan · " in (await table.play(f"{DAY}\n{plays('ann')}")).to("ann")
    assert len(set(seeds)) == 2


async def test_two_who_ask_at_once_get_the_same_deal(table, monkeypatch):
    deals = iter([SMALL, game("x", "ovvv")])
    monkeypatch.setattr("bot.hosts.wrummy.worker.deal", lambda *_: next(deals))
    held = HeldSearches(monkeypatch)
    await table.play(plays("ann") + plays("bob"))
    ann, bob = await held.finish(table)
    assert (ann.to, bob.to) == ("ann", "bob")
    assert ann.alt == bob.alt


async def test_a_live_daily_is_not_set_by_its_server_or_date(table, seeds):
    table.parlor.services.new_seed = lambda: 1
    await table.play(plays("ann", "cat"))
    await table.parlor.engine.run(lambda job: job.connection.execute(editions.update().values(deal=None)))
    await table.play(plays("bob"))
    assert len({*seeds, 1}) == 3


async def test_a_streak_counts_days_won_in_a_row(table, seeds):
    win = plays("ann", "cat")
    assert "2-day streak" in (await table.play(f"{win}{DAY}\n{win}")).last("ann").text
    assert "keep your 2-day streak" in (await table.play(f"{DAY}\nann: /wrummy today")).to("ann")
    assert "daily streak 2 days" in (await table.play("ann: /parlor stats")).to("ann")
    assert "1-day streak" in (await table.play(f"{DAY}\n{win}")).last("ann").text


async def test_an_unfinished_daily_counts_for_its_own_day(table, seeds):
    log = await table.play(f"{plays('ann')}{DAY}\n{plays('ann')}")
    assert tells(log.last("ann").text, "not finished")
    assert "Resume it" in log.last("ann").buttons
    log = await table.play("ann press: Resume it\nann dm: cat\nann press: Standings")
    assert log.last("ann").text.startswith("Daily Wrummy, 1 Jan\n🥇 1. ann")
    assert "2-day streak" in (await table.play(plays("ann", "cat"))).last("ann").text


@pytest.mark.parametrize("zone", ["Pacific/Auckland", "UTC+13"])
async def test_the_day_turns_at_the_servers_midnight(table, seeds, zone):
    await table.play(f"ann: /parlor settings timezone {zone}")
    assert tells((await table.play(plays("ann", "cat") + plays("ann"))).to("ann"), "next deal", "11 hours")
    assert "2 Jan" in (await table.play(f"at 2026-01-01T11:00:00Z\n{plays('ann')}")).to("ann")


async def test_a_shared_result_spoils_nothing_and_is_posted_once(rig, seeds):
    log = await rig.play(plays("ann", "cat") + "ann press: Share\nann press: Share")
    assert log.channel.startswith("Daily Wrummy, 1 Jan\nann won.\n")
    assert log.channel.count("Rank 1 of 1") == 1
    assert "cat" not in log.channel.lower()
    assert tells(log.last("ann").text, "shared", "already")


async def test_a_daily_and_another_game_can_both_be_open(table, seeds):
    await table.play("ann: /wrummy start\nwait 1\n" + plays("ann"))
    log = await table.play("ann: /wrummy resume\nann press: Switch to your standard game\nann dm: cat")
    assert log.last("ann").text.startswith("Wrummy\nCAT on F1")
    assert "Daily Wrummy" in (await table.play("ann: /wrummy resume")).to("ann")


async def test_a_dm_with_no_game_has_no_server(table, seeds):
    await refused(table, "ann dm: /wrummy daily", "its channels")
    assert "You won!" in (await table.play("ann dm: /wrummy start\nann dm: cat")).to("ann")


async def test_old_deals_are_forgotten_and_their_places_kept(table, seeds):
    async def kept(job):
        dealt = await job.connection.scalars(select(editions.c.deal.is_not(None)).order_by(editions.c.number))
        return list(dealt), list(await job.connection.scalars(select(attempts.c.place)))

    await table.play(f"{plays('ann', 'cat')}{DAY}\n{plays('ann', 'cat')}wait {60.5 * 86400}")
    assert await table.parlor.engine.run(kept) == ([False, True], [1, 1])


async def test_dealing_anew_resigns_only_the_game_that_is_in_the_way(table, seeds):
    log = await table.play("ann: /wrummy start\nann: /wrummy daily\nann dm: !anew")
    assert log.last("ann").text.startswith("Wrummy · ")
    assert tells((await table.play("ann: /wrummy today")).to("ann"), "nobody")
    assert "You won!" in (await table.play(plays("ann", "cat"))).to("ann")


async def test_being_forgotten_gives_no_second_try(table, seeds):
    await table.play(plays("ann", "cat") + "ann: /parlor forget\nann press: Erase it all")
    await refused(table, "ann: /wrummy daily", "erased")
    assert "You won!" in (await table.play(f"{DAY}\n{plays('ann', 'cat')}")).to("ann")


async def test_a_try_whose_table_was_closed_by_a_fault_can_be_played_again(table, seeds):
    async def close(job):
        [broken] = await job.connection.scalars(select(tables.c.id))
        await discard(broken, job)

    await table.play(plays("ann"))
    await table.parlor.engine.run(close)
    assert "Rank 1 of 1" in (await table.play(plays("ann", "cat"))).last("ann").text


async def test_a_daily_that_ends_after_its_day_says_that_it_earns_no_season_points(table, seeds):
    assert "season" not in (await table.play(plays("ann", "cat") + plays("bob"))).to("ann")
    assert "no season points" in (await table.play("wait 86400\nbob dm: cat")).to("bob")
    season = (await table.play("cy: /parlor season")).to("cy")
    assert ("ann" in season, "bob" in season) == (True, False)
