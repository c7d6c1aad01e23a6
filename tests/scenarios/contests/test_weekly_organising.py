import pytest

from tests.rigs.storage import dump
from tests.scenarios.weekly_hands import SET_WORDS, WORDS, play_hands, posts, words_in

ON = "ann: /woker weekly on timezone:UTC"
SECOND, THIRD = "apple bread chair dance eagle", "house light music night ocean"


async def words_posted(table, until):
    return [" ".join(words_in(post)) for post in posts(await table.play(f"at 2026-{until}T12:00:00Z"))]


@pytest.mark.parametrize(
    "typed",
    [
        f"queue:{SECOND} {THIRD}",
        f"queue {SECOND}\nann: /woker weekly queue:{THIRD}",
        f"words:{WORDS} {SECOND} {THIRD}",
    ],
)
async def test_queued_words_come_a_week_at_a_time(table, typed):
    await table.play(f"{ON}\nann: /woker weekly {typed}")
    assert "ocean" in (await table.play("ann: /woker weekly")).to("ann")
    assert "ocean" not in (await table.play("bob: /woker weekly")).to("bob")
    first, second, third = await words_posted(table, "01-21")
    assert (first, second) == (SECOND, THIRD)
    assert third not in (SECOND, THIRD)


async def test_clearing_the_queue_says_what_it_held(table):
    log = await table.play(
        f"{ON}\nann: /woker weekly queue:{SECOND} {THIRD}\nann: /woker weekly clear the queue"
    )
    assert "ocean" in log.last("ann").text
    assert not {SECOND, THIRD} & {*await words_posted(table, "01-14")}


@pytest.mark.parametrize(
    "typed",
    [f"queue:{SECOND} house", f"queue:{SECOND} house light music night xqzt", f"queue:{f'{SECOND} ' * 14}"],
)
async def test_a_queue_that_will_not_do_is_refused_whole(table, typed):
    await table.play(f"ann: /woker weekly {typed}")
    assert "queued_words" not in await dump(table.parlor)


@pytest.mark.parametrize("typed", [f"queue:{SECOND}", "clear", "skip", "meaning:planet a rock"])
async def test_a_member_may_not_organise(table, typed):
    await table.play(ON)
    assert "moderator" in (await table.play(f"bob: /woker weekly {typed}")).to("bob")


@pytest.mark.parametrize("skips", [1, 2])
async def test_a_skipped_week_has_no_post_and_breaks_no_streak(table, skips):
    await table.play(f"{ON}\nann: /woker weekly queue:{SECOND}" + "\nann: /woker weekly skip a week" * skips)
    await play_hands(table, "bob", 1)
    await play_hands(table, "cy", 1)
    assert not (await table.play(f"at 2026-01-{5 + 7 * skips}T12:00:00Z")).channel
    (post,) = posts(await table.play(f"at 2026-01-{7 + 7 * skips}T12:00:00Z"))
    assert ("Last week" in table.log.last("channel").buttons, words_in(post)) == (True, SECOND.split())
    await play_hands(table, "bob", 1)
    assert "2 weeks running" in (await table.play("bob: /woker weekly")).to("bob")
    await table.wait(7 * 24 * 3600)
    await play_hands(table, "cy", 1)
    assert "running" not in (await table.play("cy: /woker weekly")).to("cy")


async def test_a_skip_can_be_taken_back(table):
    await table.play(f"{ON}\nann: /woker weekly skip\nann: /woker weekly unskip")
    assert len(await words_posted(table, "01-07")) == 1


@pytest.mark.parametrize("typed", ["meaning:planet Where time: is off", "meaning Planet: Where time: is off"])
async def test_a_word_can_have_the_servers_own_meaning(table, typed):
    log = await table.play(f"{SET_WORDS}\nann: /woker weekly {typed}\n{ON}")
    assert "• planet: Where time: is off\n" in log.channel
    assert "Where" not in (await table.play("ann: /woker weekly meaning:planet\nbob: /woker weekly")).to(
        "bob"
    )


async def test_the_channel_gets_one_line_on_the_last_day(rig):
    await rig.play(ON)
    assert not await rig.play("at 2026-01-06T08:59:59Z")
    assert (await rig.play("wait 1")).buttons("channel") == ["Play"]
    assert not await rig.restart()


async def test_the_last_day_line_is_left_out_after_a_long_outage_or_with_the_post_off(table):
    await table.play(ON)
    assert not await table.restart("at 2026-01-06T15:00:00Z")
    await table.play("at 2026-01-08T00:00:00Z\nann: /woker weekly off")
    assert not await table.play("at 2026-01-14T00:00:00Z")
