"""Practice against a computer player. The cards are S and T."""

import pytest

from tests.scenarios.wow_tables import WINDOW, answer, begin

STRONG = "superintendent statement settlement supplement sentiment"
ROUND = f"ann press: Start round\nann dm: {STRONG} !done\nwait 2\n"


async def stats(rig):
    return await answer(rig, "ann: /parlor stats")


async def test_in_a_channel_it_is_private_and_sends_no_dm(rig):
    log = await rig.play(
        "ann: /wow practice\n"
        + f"ann press: Start round\nann press: Enter words\nann form: {STRONG}\nann press: Done\n" * 3
    )
    assert {(seen.to, seen.in_dm) for seen in log} == {("ann", False)}
    assert log.to("ann").count("You found") == 3
    assert log.last("ann").buttons == ("Play again", "Try medium")
    assert "easy 1 of 1" in await stats(rig)
    assert "Quill" in await answer(rig, "ann: /wow practice")


async def test_by_dm_each_round_has_its_review_and_the_game_counts_in_stats(rig):
    log = await rig.play("ann dm: !wow practice\n" + ROUND * 3)
    assert (log.channel, log.to("ann").count("You missed") >= 3) == ("", True)
    assert "You beat Pip" in log.last("ann").text
    assert "easy 1 of 1" in await stats(rig)
    assert "best round 10 · longest word 14 letters" in await stats(rig)


async def test_each_round_waits_and_keeps_nobody_from_another_game(table):
    await table.play("ann: /wow practice\nwait 600\n" + ROUND)
    assert await table.play("wait 86400") == []
    assert await table.restart("wait 100") == []
    await begin(table, "rounds:1")
    assert "another game" in await answer(table, "ann press: Start round")
    await table.play("wait 80")
    assert "Round 2 of 3" in await answer(table, "ann: /wow practice\nann press: Start round")


@pytest.mark.parametrize("where", [": /wow practice", " dm: !wow practice"])
async def test_when_time_runs_out_the_result_comes_by_itself(rig, where):
    await rig.play(f"ann{where}\nann press: Start round")
    log = await rig.play(WINDOW)
    assert (log.channel, log.buttons("ann")) == ("", ["Start round"])


async def test_an_open_round_gets_its_time_back_after_a_restart(table):
    await table.play("ann: /wow practice\nann press: Start round\nann dm: start")
    await table.restart("wait 100")
    assert "ann +2" in (await table.play("wait 20\nann dm: stoat !done")).to("ann")


@pytest.mark.parametrize(
    "game", ["ann: /wow practice rounds:1\n" + ROUND, f"ann: /wow practice\n{ROUND}ann dm: !leave"]
)
async def test_a_short_or_abandoned_game_is_no_win(table, game):
    await table.play(game)
    assert "easy 0 of 1" in await stats(table)


async def test_it_stays_off_the_leaderboard_and_is_erased_with_the_player(table):
    await table.play("ann: /wow practice\n" + ROUND * 3)
    assert "ann" not in await answer(table, "ann: /wow leaderboard")
    assert "against easy" in await answer(table, "ann: /parlor mydata")
    await table.play("ann: /parlor forget\nann press: Erase")
    assert "practice" not in await stats(table) + await answer(table, "ann: /parlor mydata")
