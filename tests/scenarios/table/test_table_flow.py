import pytest

from bot.chat.events import Message
from tests.rigs.storage import dump
from tests.scenarios.answers import refused, tells
from tests.scenarios.saved_games import host, latest, seat_of, seated, winners
from tests.scenarios.wow_tables import BREAK, WINDOW, answer, begin, cards, rounds, to_reveal


async def test_a_window_ends_once_everyone_is_done(rig):
    await begin(rig)
    assert tells(await answer(rig, "ann dm: start !done"), "waiting", "bob")
    assert (await seat_of(rig, "ann")).done
    log = await rig.play("ann dm: sport\nbob press: Done\nwait 2")
    assert "ann +2 (total 2): start, sport" in log.channel
    assert "Round 2" in (await rig.play("ann press: Next round")).channel


async def test_the_platforms_stamp_decides_what_was_in_time(table):
    await begin(table)
    deadline = table.clock.now() + 60
    assert await table.play("wait 61.5") == []
    for name, at in (("ann", deadline - 0.1), ("bob", deadline + 0.1)):
        await table.parlor.message(Message(table.room.person(name), name, at, "statement start"))
    assert "ann +3 (total 3): statement (2), start\nbob +0" in (await table.play("wait 0.5")).channel
    assert "Time was up in round 1" in table.log.to("bob")


async def test_a_break_lasts_twelve_seconds_and_takes_no_words(table):
    await begin(table)
    await to_reveal(table, ann="start")
    assert "Wait for the next cards." in await answer(table, "bob dm: well played")
    assert tells(await answer(table, "bob dm: start sweet"), "would", "1 point", "start", "sweet")
    assert await table.play("wait 11") == []
    assert "Round 2" in (await table.play("wait 1")).channel


@cards("D", "4")
async def test_done_and_draw_are_words_and_commands_start_with_a_mark(rig):
    await begin(rig)
    assert tells(await answer(rig, "ann dm: done\nann dm: draw"), "2 words", "2 points", "done", "draw")
    assert tells(await answer(rig, "ann dm: !Status"), "writing", "ann", "bob")
    await refused(rig, "bob dm: !laeve", "/wow leave")
    assert tells((await rig.play("bob dm: !leave")).channel, "bob", "left")
    assert await seated(rig) == ["ann"]


async def test_a_latecomer_starts_in_the_next_round_on_nothing(rig):
    await begin(rig)
    assert tells(await answer(rig, "cy press: Join"), "next round")
    assert await seated(rig) == ["ann", "bob", "cy"]
    log = await to_reveal(rig, ann="start", cy="statement")
    assert "cy +" not in log.channel
    await rig.play(BREAK)
    assert "cy +1 (total 1): sport" in (await to_reveal(rig, ann="start", cy="sport")).channel


async def test_coming_back_keeps_the_score_and_the_list(table):
    await begin(table)
    await rounds(table, 1, ann="start", bob="statement")
    await table.play("bob dm: sweet\nbob: /wow leave")
    assert "sweet" not in await answer(table, "bob: /wow status")
    assert tells(await answer(table, "bob press: Come back"), "back")
    assert await seated(table) == ["ann", "bob"]
    assert "bob +1 (total 3): sweet" in (await table.play(WINDOW)).channel


async def test_someone_who_stays_away_cannot_win(table):
    await begin(table, "rounds:2")
    await rounds(table, 1, ann="statement sport", bob="start")
    assert tells((await table.play("ann: /wow leave")).channel, "bob", "host")
    assert await host(table) == "bob"
    podium = (await rounds(table, 1, bob="start")).channel
    assert "bob wins" in podium
    assert "ann · 3 points · left" in podium


async def test_nobody_waits_for_someone_who_has_left(table):
    await begin(table)
    assert "Reveal" in (await table.play("ann press: Done\nbob: /wow leave")).channel


async def test_two_silent_rounds_sit_a_player_out_until_they_write(rig):
    await begin(rig)
    await rounds(rig, 1, bob="start")
    log = await to_reveal(rig, bob="start")
    assert tells(log.channel, "sitting out", "ann")
    assert (await seat_of(rig, "ann")).resting
    assert tells(log.channel, "bob", "host")
    assert await host(rig) == "bob"
    assert (await rig.play(BREAK)).to("ann") == ""
    assert "Reveal" in (await rig.play("bob dm: start !done\nwait 2")).channel
    await rig.play("bob press: Next round\nann dm: sport")
    assert tells(await answer(rig, "bob dm: !done"), "waiting", "ann")
    assert not (await seat_of(rig, "ann")).resting


async def test_silent_rounds_must_run_together_and_a_button_brings_one_back(table):
    await begin(table, "rounds:9")
    for lists in ({}, {"bob": "!done"}, {}):
        await rounds(table, 1, ann="start", **lists)
    assert "Sitting out" not in table.log.channel
    await to_reveal(table, ann="start")
    assert await answer(table, "bob press: I'm back") == "Welcome back."
    assert "Round 5" in (await table.play(BREAK)).to("bob")


async def test_when_everyone_is_silent_the_game_ends_and_frees_the_channel(table):
    await table.play("ann: /wow start quick\nann: /wow bot\nann: /wow go")
    log = await table.play("wait 136")
    assert tells(log.channel, "2 rounds", "silent")
    assert tells(log.channel, "no winner")
    assert await winners(table) == []
    assert "WOW lobby" in (await table.play("ann: /wow start")).channel


async def test_a_pause_begins_at_the_next_break(rig):
    await begin(rig)
    assert tells((await rig.play("ann: /wow pause")).channel, "ann", "pausing")
    assert (await latest(rig)).paused_at is None
    log = await to_reveal(rig, ann="start")
    assert "ann +1" in log.channel
    assert "Paused." in log.channel
    assert await rig.play("wait 1700") == []
    assert "Round 2" in (await rig.play(f"ann press: Resume\n{BREAK}")).channel


async def test_a_pause_can_be_called_off_or_begin_in_a_break(table):
    await begin(table)
    assert len((await table.play("ann: /wow pause\nann: /wow resume")).new("channel")) == 2
    assert not (await latest(table)).pausing
    assert "Paused" not in (await to_reveal(table, ann="start")).channel
    assert "Paused." in (await table.play("ann: /wow pause")).channel
    assert "paused already" in await answer(table, "ann: /wow pause")
    await refused(table, "ann press: Next round", "resume")
    assert tells(await answer(table, "bob dm: hello"), "paused")
    assert "Round 2" in (await table.play("ann: /wow resume\nann press: Skip the wait")).channel


async def test_a_pause_stops_the_game_after_thirty_minutes(table):
    await begin(table)
    await table.play(f"ann: /wow pause\n{WINDOW}")
    assert await table.play("wait 1799") == []
    assert tells((await table.play("wait 1")).channel, "pause", "30 minutes")
    assert (await latest(table)).stop.by == table.room.person("ann").id


@pytest.mark.parametrize(("played", "won"), [(2, []), (3, ["bob"])])
async def test_a_game_stopped_after_halfway_goes_to_the_leader(table, played, won):
    await begin(table)
    await rounds(table, played, ann="start", bob="statement")
    log = await table.play("ann: /wow stop\nbob press: Agree to stop")
    assert tells(log.channel, f"{played} rounds", "ann")
    assert await winners(table) == won


async def test_a_game_stopped_in_its_first_round_leaves_no_trace(table):
    await begin(table)
    assert "no winner" in (await table.play("ann: /wow stop")).channel
    assert "Totals: ann 0" in await answer(table, "ann press: Score sheet")
    assert not tells(await answer(table, "ann press: Leaderboard"), "ann")
    assert not {"results", "standings"} & {*await dump(table.parlor)}
