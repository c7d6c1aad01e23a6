import asyncio
from datetime import UTC, datetime
from functools import partial

import pytest

from bot.chat.events import Person, Request
from bot.hosts.woker.weekly.weeks import words_now
from tests.rigs.storage import dump
from tests.scenarios.answers import refused, tells
from tests.scenarios.weekly_hands import SET_WORDS, deal, play_hands, posts, words_in

WEEK = 7 * 24 * 3600
NO_SERVER = "its channels"


async def is_on(rig):
    (booking,) = (await dump(rig.parlor))["bookings"]
    return booking.channel is not None


async def post_times(rig, until):
    """When each post comes, to the half hour, in UTC."""
    times, end = [], datetime.fromisoformat(until).timestamp()
    while rig.clock.now() < end:
        stamp = datetime.fromtimestamp(rig.clock.now() + 1800, UTC).strftime("%d %b %H:%M")
        times += [stamp] * len(posts(await rig.play("wait 1800")))
    return times


async def ask(rig, /, line, **origin):
    where = {"server": "terminal:server", "channel": "terminal:#channel"} | origin
    person = where.pop("person", Person("terminal:@ann", "ann"))
    request = Request(key=f"{line} {origin}", at=rig.clock.now(), person=person, line=line, **where)
    reply = await rig.parlor.request(request)
    await rig.wait(0)
    return str(reply.screen)


async def test_the_words_are_posted_at_once_and_then_each_wednesday(rig):
    log = await rig.play("ann: /woker weekly on timezone:Europe/Paris time:10:30")
    (first,) = posts(log)
    assert len(words_in(first)) == 5
    assert first.count(": ") >= 5
    assert log.buttons("channel") == ["Play", "Standings"]
    assert tells(log.to("ann"), "Wednesday", "10:30", "Europe/Paris")

    assert not posts(await rig.play("at 2026-01-07T09:29:59Z"))
    (second,) = posts(await rig.play("wait 1"))
    assert tells(second, "nobody")
    assert not set(words_in(first)) & set(words_in(second))
    assert not posts(await rig.restart())


@pytest.mark.parametrize(
    ("start", "options", "until", "expected"),
    [
        ("2026-03-03", "timezone:new york", "2026-03-12", ["04 Mar 14:00", "11 Mar 13:00"]),
        ("2026-10-20", "timezone:london time:1:30am", "2026-10-29", ["21 Oct 00:30", "28 Oct 01:30"]),
        ("2026-03-30", "timezone:sydney", "2026-04-09", ["31 Mar 22:00", "07 Apr 23:00"]),
    ],
)
async def test_the_post_keeps_local_time_when_the_clocks_change(table, start, options, until, expected):
    await table.restart(f"at {start}T00:00:00Z")
    await table.play(f"ann: /woker weekly on {options}")
    assert await post_times(table, f"{until}T00:00:00Z") == expected


async def test_a_bot_that_is_down_all_wednesday_posts_once_on_its_return(rig):
    await rig.play("ann: /woker weekly on timezone:UTC")
    assert len(posts(await rig.restart("at 2026-01-08T15:00:00Z"))) == 1
    assert not posts(await rig.restart())
    assert await post_times(rig, "2026-01-08T16:00:00Z") == []
    assert len(posts(await rig.play("at 2026-01-14T09:00:00Z"))) == 1


async def test_weeks_of_outage_bring_one_post_and_break_no_streak(table):
    await table.play("ann: /woker weekly on")
    await play_hands(table, "bob", 1)
    (post,) = posts(await table.restart("at 2026-02-06T00:00:00Z"))
    assert "bob won" in post
    await play_hands(table, "bob", 1)
    assert "🔥 2 weeks running" in (await table.play("bob: /woker weekly")).to("bob")


async def test_a_return_early_on_wednesday_waits_for_that_days_post(table):
    await table.play("ann: /woker weekly on")
    await play_hands(table, "bob", 1)
    log = await table.restart("at 2026-01-21T08:00:00Z")
    assert not posts(log)
    assert "You won" in log.to("bob")
    assert await post_times(table, "2026-01-22T00:00:00Z") == ["21 Jan 09:00"]


@pytest.mark.parametrize(
    ("at", "change", "at_once", "later"),
    [
        ("2026-01-07T10:00", "time:3pm", 0, ["14 Jan 15:00"]),
        ("2026-01-07T10:00", "timezone:los angeles", 0, ["14 Jan 17:00"]),
        ("2026-01-07T08:00", "time:7", 1, ["14 Jan 07:00"]),
        ("2026-01-07T08:00", "time:noon", 0, ["07 Jan 12:00", "14 Jan 12:00"]),
        ("2026-01-06T20:00", "timezone:UTC+14", 1, ["13 Jan 19:00"]),
    ],
)
async def test_a_change_of_time_neither_repeats_nor_skips_a_week(table, at, change, at_once, later):
    await table.play(f"ann: /woker weekly on\nat {at}:00Z")
    assert len(posts(await table.play(f"ann: /woker weekly {change}"))) == at_once
    assert await post_times(table, "2026-01-15T00:00:00Z") == later


async def test_off_stops_the_posts_and_on_again_repeats_none(table):
    await table.play("ann: /woker weekly on time:10am")
    log = await table.play("ann: /woker weekly on\nann: /woker weekly off\nbob: /woker weekly on")
    assert not posts(log)
    assert tells(log.to("bob"), "Wednesday", "10:00", "UTC", "been posted")
    assert not posts(await table.play("bob: /woker weekly off\nat 2026-01-22T00:00:00Z"))
    assert len(posts(await table.play("cy: /woker weekly on"))) == 1


async def test_only_whoever_turned_it_on_or_a_moderator_changes_it(table):
    await table.play("ann: /woker weekly\nbob: /woker weekly on")
    for change in ("off", "on", "time:5pm"):
        await refused(table, f"cy: /woker weekly {change}", "whoever")
    assert "at 17:00" in (await table.play("bob: /woker weekly time:5pm")).to("bob")
    assert tells((await table.play("ann: /woker weekly off")).to("ann"), "off")
    assert not await is_on(table)


@pytest.mark.parametrize(
    "options",
    [
        "on timezone:new york time:5:30 pm",
        "time: 17.30 timezone: America/New_York ON",
        "on 5:30pm New York",
        "on wednesdays at 17:30 EST",
        'on tz="new york" at:1730',
    ],
)
async def test_times_and_zones_are_read_as_people_type_them(table, options):
    log = await table.play(f"ann: /woker weekly {options}")
    assert tells(log.to("ann"), "Wednesday", "17:30", "America/New_York")


async def test_a_bad_time_or_zone_changes_nothing(table):
    for options, reason in (
        ("on time:25:00", "“25:00” is not a time of day"),
        ("on time:soon", "“soon” is not a time of day"),
        ("on time:early morning", "“early” is not a time of day"),
        ("on timezone:Londn", "Did you mean Europe/London?"),
        ("on timezone:2", "Is 2 a time or a zone?"),
        ("on friday", "always come on Wednesday"),
        ("time:9am", "The weekly post is off"),
        ("off", "off already"),
        ("onn", "I do not know “onn”"),
    ):
        log = await table.play(f"ann: /woker weekly {options}")
        assert reason in log.to("ann")
        assert not log.channel
    assert "bookings" not in await dump(table.parlor)


async def test_the_zone_is_their_own_or_else_the_servers(table):
    assert "09:00 (Asia/Tokyo)" in await ask(
        table, "woker weekly on", server="terminal:b", timezone="Asia/Tokyo"
    )
    log = await table.play("ann: /parlor settings timezone:Lisbon\nann: /woker weekly on")
    assert "09:00 (Europe/Lisbon)" in log.to("ann")


async def test_a_missing_permission_is_named_at_once(table):
    assert "Let me post" in await ask(table, "woker weekly on", obstacle="Let me post here.")
    assert "bookings" not in await dump(table.parlor)


async def test_a_shut_channel_is_tried_for_three_days_and_then_given_up(rig):
    await rig.play("ann: /woker weekly on timezone:UTC")
    rig.shut("channel")
    assert tells((await rig.play("at 2026-01-07T10:00:00Z")).to("ann"), "tomorrow")
    assert await is_on(rig)
    assert not await rig.play("at 2026-01-09T08:00:00Z")
    assert tells((await rig.play("at 2026-01-09T10:00:00Z")).to("ann"), "off")
    assert not await is_on(rig)
    assert not await rig.play("at 2026-01-15T00:00:00Z")


async def test_a_channel_that_is_mended_gets_its_post_the_next_day(table):
    await table.play("ann: /woker weekly on")
    table.shut("channel")
    await table.play("at 2026-01-07T10:00:00Z")
    table.room.shut.clear()
    assert await post_times(table, "2026-01-15T00:00:00Z") == ["08 Jan 09:00", "14 Jan 09:00"]


async def test_a_timer_that_fires_twice_posts_once(table):
    await table.play("ann: /woker weekly on")
    await play_hands(table, "bob", 1)
    table.parlor.disconnected()
    await table.play("at 2026-01-07T10:00:00Z")
    before = len(table.log)
    chore = partial(table.parlor.services.scheduled_jobs["weekly"], subject="terminal:server")
    await asyncio.gather(
        table.parlor.engine.run(chore), table.parlor.engine.run(chore), table.parlor.connected()
    )
    await table.wait(0)
    assert sorted(seen.to for seen in table.log[before:]) == ["bob", "channel"]


async def test_the_recap_waits_for_a_hand_that_is_open_as_the_week_turns(table):
    await table.play(f"{SET_WORDS}\nann: /woker weekly on\nat 2026-01-07T08:59:30Z")
    await deal(table, "bob")
    assert not (await table.play("wait 40")).channel
    assert tells((await table.play("ann: /woker weekly\nann press: Last week")).to("ann"), "finishing")
    log = await table.play("bob dm: planet stone river cloud table !done\nwait 5")
    assert "×2" in log.to("bob")
    assert tells(log.to("bob"), "hand", "counted")
    assert "bob won" in posts(log)[0]


async def test_no_word_comes_twice_in_a_year(table):
    async def weeks_go_by(job):
        words = []
        for _ in range(56):
            words += await words_now(job, "terminal:server")
            job.now += WEEK
        return words

    await play_hands(table, "bob", 1)
    words = await table.parlor.engine.run(weeks_go_by)
    assert len(set(words[:270])) == 270


async def test_hands_and_then_words_are_forgotten_but_points_and_places_are_kept(table):
    await play_hands(table, "bob", 1)
    await table.play(f"wait {WEEK}\nann: /woker weekly\nwait {7 * WEEK}")
    assert "attempt_rounds" in await dump(table.parlor)
    await table.wait(WEEK)
    assert "attempt_rounds" not in await dump(table.parlor)
    await table.restart(f"wait {47 * WEEK}")
    rows = await dump(table.parlor)
    assert [week.deal for week in rows["editions"]] == [None]
    assert [(row.name, row.place, row.points is None) for row in rows["attempts"]] == [("bob", 1, False)]


async def test_each_server_has_its_own_week(table):
    await table.play(SET_WORDS)
    await play_hands(table, "bob", 1)
    elsewhere = await ask(table, "woker weekly", server="terminal:other")
    assert tells(elsewhere, "nobody")
    assert not tells(elsewhere, "bob")
    assert "planet" not in elsewhere
    assert NO_SERVER in await ask(table, "woker weekly", server=None, channel=None)
    bob = Person("terminal:@bob", "bob")
    assert "planet" in await ask(table, "woker weekly", server=None, channel=None, person=bob)
    from_button = {"server": None, "channel": None, "person": bob}
    assert "planet" in await ask(table, "challenge week", table="terminal:server", **from_button)
    assert NO_SERVER in await ask(table, "challenge week", table="terminal:other", **from_button)
