import pytest

from bot.storage import servers
from tests.rigs.storage import dump
from tests.scenarios.answers import refused, tells
from tests.scenarios.saved_games import host, latest, seated

ON = "ann: /parlor night on game:woker day:friday time:7pm timezone:London"


async def test_a_lobby_opens_by_itself_and_the_first_to_join_is_host(rig):
    log = await rig.play(ON)
    assert tells(log.to("ann"), "WOKER", "Friday", "19:00", "Europe/London")
    assert not (await rig.play("at 2026-01-02T15:59:59Z")).channel
    assert (await rig.play("at 2026-01-02T18:59:59Z")).buttons("channel") == ["Remind me"]
    log = await rig.play("wait 1")
    assert "Game night!" in log.channel
    assert tells(log.channel, "first", "host")
    assert await host(rig) is None
    log = await rig.play("wait 600\nbob press: Join\ncy press: Join\ncy press: Go")
    assert tells(log.to("cy"), "host", "bob")
    assert (await host(rig), (await latest(rig)).in_lobby) == ("bob", True)
    assert "Hand 1 of" in (await rig.play("bob: /woker go")).to("cy")


async def test_it_comes_each_week_at_local_time_until_it_is_turned_off(table):
    await table.restart("at 2026-03-26T00:00:00Z")
    await table.play(ON)
    for before, opens in (("03-27T18:59", 1), ("04-03T17:59", 1)):
        assert "Game night!" not in (await table.play(f"at 2026-{before}:00Z")).channel
        assert (await table.play("wait 60")).channel.count("Game night!") == opens
    assert "Nobody joined" in (await table.play("wait 1800")).channel
    assert not (await table.play("ann: /parlor night off\nwait 700000")).channel


@pytest.mark.parametrize(
    "options",
    [
        "woker thursday 8:30pm new york",
        "on every Thursday at 20.30, New York, WOKER",
        "day:thu time:8:30 pm timezone:new york game:woker",
        "time:20:30 game:woker day:thurs tz:EST on",
    ],
)
async def test_it_is_set_as_people_type_it(table, options):
    log = await table.play(f"ann: /parlor night {options}")
    assert tells(log.to("ann"), "WOKER", "Thursday", "20:30", "America/New_York")


async def test_a_change_keeps_the_rest(table):
    log = await table.play(f"{ON}\nann: /parlor night day:saturday\nbob: /parlor night")
    assert tells(log.to("bob"), "WOKER", "Saturday", "19:00", "Europe/London")
    assert not (await table.play("at 2026-01-03T15:00:00Z")).channel


async def test_what_will_not_do_is_refused(table):
    await refused(table, "ann: /parlor night on day:someday", "“someday”", "day")
    await refused(table, "ann: /parlor night on day:friday game:wrummy", "wow", "woker")
    await refused(table, "bob: /parlor night on", "moderator")
    assert tells((await table.play("cy: /parlor night")).to("cy"), "off")


@pytest.mark.parametrize(("back", "lobbies"), [("19:30", 1), ("23:00", 0)])
async def test_after_an_outage_it_opens_only_within_the_hour(table, back, lobbies):
    await table.play(ON)
    assert (await table.restart(f"at 2026-01-02T{back}:00Z")).channel.count("Game night!") == lobbies
    assert "Game night!" not in (await table.restart()).channel
    assert (await table.play("at 2026-01-09T19:00:00Z")).channel.count("Game night!") == 1


async def test_a_game_that_is_open_is_left_alone(table):
    log = await table.play(f"{ON}\nat 2026-01-02T18:59:00Z\nbob: /wow start\nwait 60\ncy press: Join")
    assert tells(log.channel, "open", "already")
    assert "WOKER lobby" not in log.channel
    assert ((await latest(table)).game, await seated(table)) == ("wow", ["bob", "cy"])


async def test_a_shut_channel_is_given_up_after_three_weeks(table):
    await table.play(ON)
    table.shut("channel")
    log = await table.play("at 2026-01-31T00:00:00Z")
    assert [(tells(seen.text, "next week"), tells(seen.text, "off")) for seen in log.new("ann")] == [
        (True, False),
        (True, False),
        (False, True),
    ]
    assert [row.channel for row in (await dump(table.parlor))["bookings"]] == [None]


async def test_an_empty_lobby_offers_only_what_can_be_pressed(table):
    log = await table.play("ann: /parlor night on game:woker\nat 2026-01-02T19:00:00Z")
    assert log.last("channel").buttons == ("Join", "Rules")
    assert "Go" in (await table.play("bob press: Join")).last("channel").buttons


async def test_it_takes_the_zone_of_the_weekly_post(table):
    log = await table.play("ann: /woker weekly on new york\nann: /parlor night on")
    assert tells(log.last("ann").text, "Friday", "19:00", "America/New_York")


async def test_it_does_not_open_in_a_channel_that_moderators_have_since_ruled_out(table):
    await table.play(ON)
    elsewhere = servers.ServerSettings(channels=["terminal:#other"])
    await table.parlor.engine.run(lambda job: servers.save(job.connection, "terminal:server", elsewhere))
    log = await table.play("at 2026-01-02T19:00:00Z")
    assert not log.channel
    assert tells(log.to("ann"), "game night", "other channels")


async def test_remind_me_brings_a_dm_from_which_to_join_and_the_role_is_mentioned(table):
    await table.play(
        f"{ON}\nann: /parlor settings role:@players\nat 2026-01-02T17:00:00Z\nbob press: Remind me"
    )
    await table.restart()
    log = await table.play("at 2026-01-02T19:00:00Z")
    assert {seen.to for seen in log} == {"channel", "bob"}
    assert log.buttons("bob") == ["Join", "Stop these"]
    assert sum(len(seen.pinged) for seen in log) == 1
    assert "bob" in (await table.play("bob press: Join")).channel
    log = await table.play("ann: /parlor settings role none\nat 2026-01-09T19:00:00Z")
    assert not any(seen.pinged for seen in log)


@pytest.mark.parametrize("off", ["off 1", "off which:1", "off friday", "woker off"])
async def test_several_nights_each_open_and_are_turned_off_alone(table, off):
    await table.play(f"{ON}\nann: /parlor night add wow monday 8pm")
    week = (await table.play("at 2026-01-08T00:00:00Z")).channel
    assert (week.count("for WOKER"), week.count("for WOW")) == (1, 1)
    assert "which:2" in (await table.play("ann: /parlor night off")).to("ann")
    assert "already" in (await table.play("ann: /parlor night add monday 8pm")).to("ann")
    week = (await table.play(f"ann: /parlor night {off}\nat 2026-01-15T00:00:00Z")).channel
    assert (week.count("time for WOKER"), week.count("time for WOW")) == (0, 1)


async def test_settings_show_every_schedule(table):
    await table.play(f"{ON}\nann: /parlor night add wow monday 8pm\nann: /woker weekly on 10am")
    shown = (await table.play("ann: /parlor settings")).to("ann")
    for schedule in (
        "Friday at 19:00",
        "Monday at 20:00",
        "Wednesday at 10:00 (UTC), with a post",
        "Daily Wrummy",
    ):
        assert schedule in shown


@pytest.mark.parametrize(
    ("role", "pinged"), [("", [()]), ("ann: /parlor settings role:@club", [("club",), ()])]
)
async def test_only_its_lobby_and_its_role_make_a_sound(table, role, pinged):
    log = await table.play(f"{ON}\n{role}\nat 2026-01-03T00:00:00Z")
    assert [seen.pinged for seen in log.sounds("channel")] == pinged
