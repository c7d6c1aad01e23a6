"""The ways into a game that a newcomer meets."""

import pytest

from tests.scenarios.wow_tables import WINDOW

BOTS = ["Easy bot", "Medium bot", "Hard bot"]


@pytest.mark.parametrize("game", ["wow", "woker"])
@pytest.mark.parametrize(("choice", "has_computer"), [("Hard bot", True), ("Play alone", False)])
async def test_pressing_go_alone_offers_computer_players(table, game, choice, has_computer):
    await table.play(f"ann: /{game} start")
    log = await table.play("ann press: Go")
    assert (log.channel, log.buttons("ann")) == ("", [*BOTS, "Play alone"])
    log = await table.play(f"ann press: {choice}")
    assert (" 1 of " in log.channel, "Sage" in log.channel) == (True, has_computer)


async def test_typing_go_alone_begins_and_a_computer_can_still_play_the_first_round(table):
    log = await table.play("ann: /wow start\nann: /wow go")
    assert "Round 1" in log.channel
    assert set(BOTS) <= set(log.buttons("ann"))
    assert "Sage 🤖 +" in (await table.play(f"ann press: Hard bot\n{WINDOW}")).channel


async def test_one_press_begins_a_short_game_that_is_ranked(table):
    await table.play("ann: /wow start quick\nbob press: Join")
    assert (await table.play("bob press: Short game")).channel == ""
    assert "Round 1 of 5" in (await table.play("ann press: Short game")).channel


async def test_private_screens_have_only_buttons_that_their_reader_can_use(table):
    await table.play("ann: /wow start rounds:5\nbob press: Join")
    assert (await table.play("bob: /wow status")).buttons("bob") == ["Go", "Leave", "Rules"]
    assert (await table.play("cy: /wow status")).buttons("cy") == ["Join", "Rules"]
    await table.play(f"ann: /wow go\nann dm: start\n{WINDOW}")
    log = await table.play("ann: /wow pause")
    assert (log.buttons("ann"), log.buttons("bob")) == (["Resume"], [])
    log = await table.play("ann: /wow stop")
    assert (log.buttons("ann"), log.buttons("bob")) == ([], ["Agree to stop", "Object"])


async def test_a_server_can_have_each_game_in_a_thread(open_rig):
    rig = await open_rig("discord")
    log = await rig.play("ann: /parlor settings threads on\nann: /wow start\nbob press: Join\nann: /wow go")
    assert [seen.in_thread for seen in log.new("channel")] == [False, True]
    await rig.play(f"bob press: Enter words\nbob form: start\nann dm: start\n{WINDOW}")
    assert "crossed out" in (await rig.play("bob press: Whole reveal")).to("bob")


@pytest.mark.parametrize("game", ["wow", "woker"])
async def test_a_newcomer_can_have_a_first_game_with_no_dm_at_all(rig, game):
    log = await rig.play(f"ann: /{game} start\nbob press: Join\nbob press: No DMs")
    assert not [seen for seen in log if seen.in_dm]
    log = await rig.play(f"ann: /{game} go\nwait 100")
    assert {seen.to for seen in log if seen.in_dm} == {"ann"}
