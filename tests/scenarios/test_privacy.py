import pytest

from adapters.terminal.room import CHANNEL, SERVER
from tests.rigs.storage import dump, mentioning

DAY = 24 * 3600
GAME = """
    ann: /wow start rounds:1
    zebedee: /wow join
    ann: /wow go
    ann dm: street
    zebedee dm: sport statement
    wait 80
"""
EVERYTHING = f"""
    {GAME}
    ann: /parlor moderator @zebedee
    ann: /woker weekly on
    zebedee: /woker challenge
    zebedee dm: cat
    wait 80
    zebedee: /wrummy daily
"""


async def test_mydata_shows_ones_own_results_and_nobody_elses(rig):
    await rig.play(GAME)
    log = await rig.play("zebedee: /parlor mydata")
    assert "games: 1, wins: 0, points: 3, best: 3" in log.to("zebedee")
    assert "points: 1," not in log.to("zebedee")
    assert not log.channel


async def test_mydata_in_a_channel_keeps_to_its_server(table, monkeypatch):
    await table.play(GAME)
    origin = table.room._origin
    monkeypatch.setattr(table.room, "_origin", lambda *a, **k: origin(*a, **k) | {"server": "terminal:other"})
    assert "I keep nothing about you here" in (await table.play("zebedee: /parlor mydata")).to("zebedee")
    assert "points: 3" in (await table.play("zebedee dm: !mydata")).to("zebedee")


async def test_forget_leaves_no_trace_of_a_person_and_keeps_the_others(table):
    await table.play(EVERYTHING)
    assert len(mentioning(await dump(table.parlor), "zebedee")) > 5
    await table.play("zebedee: /parlor forget")
    assert "standings" in mentioning(await dump(table.parlor), "zebedee")
    assert "erased" in (await table.play("zebedee press: Erase it all")).to("zebedee")
    assert mentioning(await dump(table.parlor), "zebedee") == []
    assert "Your rank: 1" in (await table.play("ann: /wow leaderboard")).to("ann")


async def test_forget_waits_for_a_game_whose_results_would_bring_them_back(rig):
    await rig.play("ann: /wow start\nbob: /wow join\nann: /wow go")
    assert "still running" in (await rig.play("bob: /parlor forget")).to("bob")
    await rig.play("ann: /wow stop")
    assert "erased" in (await rig.play("bob: /parlor forget\nbob press: Erase it all")).to("bob")


async def test_a_server_is_erased_thirty_days_after_the_bot_is_removed(table):
    await table.play(EVERYTHING)
    await table.parlor.server_gone(SERVER)
    await table.wait(30 * DAY - 1)
    assert "standings" in mentioning(await dump(table.parlor), SERVER)
    await table.wait(1)
    kept = await dump(table.parlor)
    assert mentioning(kept, SERVER) == mentioning(kept, "zebedee") == []


async def test_a_server_that_takes_the_bot_back_is_welcomed_and_keeps_its_data(table):
    await table.play(GAME)
    await table.parlor.server_gone(SERVER)
    await table.wait(29 * DAY)
    await table.parlor.installed(SERVER, CHANNEL)
    await table.wait(2 * DAY)
    assert "WOW lobby" in (await table.play("ann press: Start WOW")).channel
    assert "Your rank: 2" in (await table.play("ann: /wow leaderboard")).to("ann")


async def test_only_players_and_results_outlast_a_fortnight(table):
    await table.play(f"{GAME}\nann press: Score sheet\nann dm: hello\nwait {14 * DAY}")
    assert {"results", "standings"} <= (await dump(table.parlor)).keys()
    assert (
        not {"tables", "seats", "sitters", "seen", "outbox", "slots", "shelf"}
        & (await dump(table.parlor)).keys()
    )


@pytest.mark.parametrize("going", ["bob: /wow leave", "ann: /wow kick @bob"])
async def test_forget_never_takes_a_running_game_from_the_others(table, going):
    await table.play(f"ann: /wow start\nbob: /wow join\n{going}\nann: /wow go")
    log = await table.play("bob: /parlor forget")
    assert "still running" in log.to("bob")
    assert log.last("bob").buttons == ()
    log = await table.play("ann: /wow stop\nbob: /parlor forget\nbob press: Erase it all")
    assert "erased" in log.to("bob")
