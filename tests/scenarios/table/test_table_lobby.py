import pytest

from tests.rigs.storage import dump
from tests.scenarios.answers import refused, tells
from tests.scenarios.saved_games import host, latest, seated
from tests.scenarios.wow_tables import BREAK, answer, begin, request, rounds, to_reveal


async def test_a_lobby_by_its_buttons(rig):
    assert "Players: ann" in (await rig.play("ann: /wow start")).channel
    log = await rig.play(
        "bob press: Join\ncy press: Join\ncy press: Leave\nann press: Add a bot\nann press: Hard"
    )
    assert await seated(rig) == ["ann", "bob", "Sage"]
    assert tells(log.last("channel").text, "ann", "bob", "Sage 🤖", "hard")
    assert await answer(rig, "bob press: Rules") == await answer(rig, "bob: /wow rules")
    await refused(rig, "bob press: Go", "host", "ann")
    assert "Round 1" in (await rig.play("ann press: Go")).channel


async def test_an_idle_lobby_closes_after_five_minutes_and_can_be_reopened(table):
    await table.play("ann: /wow start rounds:3\nwait 200\nbob: /wow join")
    assert await table.play("wait 299") == []
    assert tells((await table.play("wait 1")).channel, "closed")
    assert (await latest(table)).over
    assert tells((await table.play("bob press: Open it again")).channel, "3 rounds", "60 seconds")
    assert await seated(table) == ["bob"]


async def test_a_channel_has_one_table(table):
    await table.play("ann: /wow start")
    await refused(table, "bob: /wow start", "already", "channel")
    assert tells((await table.play("bob press: Join")).channel, "ann", "bob")
    assert await seated(table) == ["ann", "bob"]
    await refused(table, "cy: /woker join", "WOW")


async def test_a_person_has_one_seat_across_servers(table):
    await begin(table)
    elsewhere = {"server": "terminal:other", "channel": "terminal:#other"}
    reply = await table.parlor.request(request(table, "bob", "wow start", **elsewhere))
    assert tells(str(reply.screen.body), "another game")
    assert len((await dump(table.parlor))["tables"]) == 1
    await table.parlor.request(request(table, "bob", "wow leave", **elsewhere))
    await table.parlor.request(request(table, "bob", "wow start", **elsewhere))
    assert "terminal:#other" in [row.place for row in (await dump(table.parlor))["tables"]]


@pytest.mark.parametrize(
    "command", ["join", "go", "bot", "kick", "pause", "resume", "stop", "status", "handicap 5", "options"]
)
async def test_with_no_game_a_command_offers_one(table, command):
    (reply,) = await table.play(f"ann: /wow {command}")
    assert (tells(reply.text, "no game"), reply.buttons) == (True, ("Start WOW",))


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("ann: /wow join", "You are in this game already."),
        ("bob: /wow leave", "You are not in a game."),
        ("ann: /wow pause", "The game has not begun yet."),
        ("ann: /wow resume", "The game is not paused."),
        ("ann: /wow kick", "There is nobody else at the table."),
        ("ann: /wow kick @bob", "That player is not in this game."),
        ("ann: /wow kick @ann", "That is you."),
        ("ann dm: !done", "The game has not begun yet."),
        ("ann dm: start", "The game has not begun yet."),
        ("bob dm: /wow start", "A table needs a channel."),
    ],
)
async def test_what_a_lobby_refuses(table, line, reason):
    await table.play("ann: /wow start")
    (reply,) = await table.play(line)
    assert reason in reply.text


@pytest.mark.parametrize("command", ["go", "bot", "kick @bob", "pause", "resume", "stop"])
async def test_only_the_host_or_a_moderator_runs_the_table(table, command):
    await table.play("mod: /wow rules\nann: /wow start\nbob: /wow join")
    await refused(table, f"bob: /wow {command}", "host", "ann", "moderator")
    assert not tells(await answer(table, f"mod: /wow {command}"), "host", "moderator")


async def test_the_host_passes_on_and_the_last_to_leave_closes_the_lobby(table):
    await table.play("ann: /wow start\nann: /wow bot\nbob: /wow join")
    assert tells((await table.play("ann: /wow leave")).channel, "bob", "Go")
    assert await host(table) == "bob"
    assert tells((await table.play("bob: /wow leave")).channel, "left")
    assert (await latest(table)).over
    assert "WOW lobby" in (await table.play("cy: /wow start")).channel


async def test_a_kick_lasts_for_the_game(rig):
    await begin(rig, others="bob cy")
    await rig.play("bob dm: statement")
    assert tells((await rig.play("ann: /wow kick player:@bob")).channel, "bob", "removed")
    await refused(rig, "bob: /wow join", "removed")
    assert tells((await rig.play("ann: /wow kick\nann press: cy")).channel, "cy", "removed")
    assert await seated(rig) == ["ann"]
    assert "ann +2 (total 2)" in (await to_reveal(rig, ann="statement")).channel


async def test_computer_players_have_names_of_their_own_and_can_be_kicked(table):
    log = await table.play("ann: /wow start\nann: /wow bot easy\nann: /wow bot easy\nann: /wow kick pip")
    assert await seated(table) == ["ann", "Pip2"]
    assert tells(log.last("channel").text, "Pip2 🤖", "easy")


async def test_a_rematch_keeps_the_options_and_the_computer_players(rig):
    await rig.play("ann: /wow start rounds:1 advanced\nbob: /wow join\nann: /wow bot easy\nann: /wow go")
    await to_reveal(rig, ann="start")
    lobby = (await rig.play(f"{BREAK}\nbob press: Rematch\nann press: Rematch")).last("channel").text
    assert tells(lobby, "1 round", "60 seconds", "advanced")
    assert await seated(rig) == ["bob", "Pip", "ann"]
    assert tells(lobby, "bob", "Pip 🤖", "easy", "ann")
    assert "Round 1 of 1" in (await rig.play("bob press: Go")).channel


async def test_the_buttons_of_a_finished_game_leave_the_next_alone(table):
    await begin(table, "rounds:1")
    await rounds(table, 1, ann="start")
    await table.play("ann: /wow start")
    await refused(table, "ann press: Done", "over", "/wow start")
    assert "Totals: ann 1" in await answer(table, "ann press: Score sheet")
    await table.play("wait 700000")
    await refused(table, "ann press: Score sheet", "over")


async def test_an_unknown_slash_command_offers_only_those_that_can_be_typed(table):
    assert "Try /wow, /woker, /wrummy or /parlor" in (await table.play("ann: /help")).to("ann")
