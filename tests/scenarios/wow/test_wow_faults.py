import asyncio

import pytest

from adapters.terminal.room import CHANNEL, SERVER
from bot.chat.events import Message
from tests.rigs.storage import dump
from tests.scenarios.answers import refused, tells
from tests.scenarios.saved_games import seated
from tests.scenarios.wow_tables import BREAK, WINDOW, answer, begin, request, rounds, to_reveal


async def test_a_restart_in_mid_round_loses_nothing_and_gives_time_back(rig):
    await begin(rig)
    await rig.play("ann dm: start\nwait 50")
    log = await rig.restart("bob dm: sweet\nwait 100\nbob dm: statement")
    assert tells(log.channel, "time back")
    assert tells(log.to("bob"), "2 words", "3 points", "sweet", "statement")
    assert "🟥 T" in log.to("bob")
    assert "Reveal" not in (await rig.play("wait 29\nann dm: sport\nwait 2")).channel
    reveal = (await rig.play("wait 1")).channel
    assert "ann +2 (total 2): start, sport" in reveal
    assert "bob +3 (total 3): statement (2), sweet" in reveal


async def test_edits_and_deletions_in_an_outage_are_followed(table):
    await begin(table)
    await table.play("ann dm: start\nbob dm: sweet")
    await table.restart("wait 10\nann edit: sport\nbob delete:")
    assert "ann +1 (total 1): sport\nbob +0" in (await table.play(WINDOW)).channel


async def test_every_restart_gives_time_back_even_in_a_break(table):
    await begin(table)
    await table.restart("wait 5")
    await to_reveal(table, ann="start")
    assert "Reveal" not in (await table.restart("wait 600")).channel
    assert await table.play("wait 11") == []
    assert "Round 2" in (await table.play("wait 1")).to("bob")


async def test_closed_dms_leave_the_game_to_the_button_and_form(rig):
    await rig.play("ann: /wow start rounds:2 first:@ann")
    rig.shut("bob")
    await rig.play("bob: /wow join\nann: /wow go")
    for _ in range(2):
        await rig.play("bob press: Enter words\nbob form: statement")
        log = await rounds(rig, 1, ann="start")
    assert "bob wins" in log.channel
    assert sum(tells(seen.text, "cannot DM") for seen in rig.log) == 1


async def test_an_event_that_arrives_twice_has_one_effect(table):
    await table.play("ann: /wow start")
    add = request(table, "ann", "wow bot")
    await asyncio.gather(table.parlor.request(add), table.parlor.request(add))
    assert await seated(table) == ["ann", "Quill"]
    await table.play("ann: /wow go")
    message = Message(add.person, "once", table.clock.now(), "start")
    for _ in range(2):
        await table.parlor.message(message)
        await table.wait(1)
    assert sum(tells(seen.text, "1 word", "start") for seen in table.log if seen.to == "ann") == 1


async def test_a_button_pressed_twice_late_or_by_a_bystander_gets_a_private_line(rig):
    await begin(rig)
    await rig.play("ann dm: start\nann press: Done")
    for line, expected in [
        ("ann press: Done", "You are done already."),
        ("cy press: Done", "You are not in this game."),
        ("cy press: Enter words", "You are not in this game."),
        (f"bob: /wow status\n{WINDOW}\nbob press: Done", "not taking words"),
        ("cy press: Next round", "Only the host"),
        (f"{BREAK}\nann press: Next round", "There is no break to skip now."),
    ]:
        last = (await rig.play(line))[-1]
        assert (last.to, expected in last.text) == (line.split("\n")[-1].split()[0], True)


async def test_a_form_left_open_does_not_reach_the_next_round(table):
    await begin(table)
    await table.play("bob press: Enter words")
    await rounds(table, 1, ann="start")
    assert "up to 1 point: sweet" in await answer(table, "bob form: sweet")
    assert "bob +0" in (await to_reveal(table)).channel


async def test_two_starts_at_one_instant_open_one_lobby(table):
    replies = await asyncio.gather(
        *(table.parlor.request(request(table, n, "wow start")) for n in ("ann", "bob"))
    )
    assert sorted("already open" in str(reply) for reply in replies) == [False, True]


async def test_two_joins_for_the_last_seat_seat_one(table):
    await table.play("ann: /wow start\n" + "ann: /wow bot\n" * 18)
    replies = await asyncio.gather(
        *(table.parlor.request(request(table, n, "wow join")) for n in ("bob", "cy"))
    )
    assert sorted(tells(str(reply), "full", "20 seats") for reply in replies) == [False, True]
    assert len(await seated(table)) == 20


async def test_a_channel_that_takes_no_posts_ends_its_table(rig):
    await begin(rig)
    rig.shut("channel")
    log = await to_reveal(rig, ann="start")
    assert all("Stopped after 1 round." in log.to(name) for name in ("ann", "bob"))
    assert await rig.play("wait 3600") == []
    await refused(rig, "bob dm: sweet", "no round")


@pytest.mark.parametrize(
    ("event", "place", "reason"),
    [
        ("channel_gone", CHANNEL, "The channel was deleted."),
        ("server_gone", SERVER, "removed from the server."),
    ],
)
async def test_a_deleted_channel_or_a_removed_bot_ends_the_table(table, event, place, reason):
    await begin(table)
    before = len(table.log)
    await getattr(table.parlor, event)(place)
    await table.wait(3600)
    assert sorted(seen.to for seen in table.log[before:] if reason in seen.text) == ["ann", "bob"]
    assert [seen.to for seen in table.log[before:] if seen.new] == ["ann", "bob"]


async def test_a_missing_permission_is_named_before_a_lobby_opens(table):
    reply = await table.parlor.request(request(table, "ann", "wow start", obstacle="I need Send Messages."))
    assert reply.screen.body == [("I need Send Messages.",)]
    assert "tables" not in await dump(table.parlor)


async def test_a_game_that_outlasts_fifteen_minutes(rig):
    await begin(rig, "rounds:2 timer:600")
    log = await rig.play("ann dm: start\nwait 614\n" * 2)
    assert "ann wins" in log.channel
    assert tells(log.channel, "WOW", "over") or log.channel.count("ann wins") == 2
