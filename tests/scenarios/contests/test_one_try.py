"""A challenge hand is never spent unless its player asked for it and could see it."""

import pytest
from msgspec.structs import replace

from bot.chat.events import Person, Request, Role
from bot.contests.closing import BATCH
from tests.rigs.storage import dump
from tests.scenarios.weekly_hands import SET_WORDS, WORDS, cards_in, crowd, deal, play_hands, posts, words_in


async def points(table):
    return [hand.points for hand in (await dump(table.parlor)).get("attempt_rounds", ())]


async def test_play_starts_no_clock(table):
    await play_hands(table, "bob", 1)
    log = await table.play("bob: /woker weekly\nbob press: Play hand 2\nwait 600")
    assert not cards_in(log.to("bob"))
    assert len(await points(table)) == 1
    assert cards_in((await table.play("bob press: Next hand (starts the clock)")).to("bob"))


async def test_the_clock_waits_for_the_cards(table, monkeypatch):
    send, works_at = table.room.send, table.clock.now() + 90

    async def failing(*post):
        if table.clock.now() < works_at:
            raise ConnectionError
        return await send(*post)

    monkeypatch.setattr(table.room, "send", failing)
    await deal(table, "bob")
    while "type your words here" not in (await table.play("wait 5")).to("bob"):
        assert await points(table) == [None]
    await table.wait(54)
    assert await points(table) == [None]
    await table.wait(9)
    assert await points(table) != [None]


async def test_a_waiting_hand_takes_no_seat_and_no_stray_dm_starts_its_clock(table):
    (cards,) = cards_in((await deal(table, "bob")).to("bob"))
    await table.restart("wait 7200")
    await table.play("bob dm: hello there\nwait 600\nbob: /woker weekly\nbob press: Play\nwait 600")
    log = await table.play("bob: /wow start\nbob: /woker challenge")
    assert "You are in another game" in log.last("bob").text
    assert await points(table) == [None]
    assert cards_in((await table.play("bob: /wow leave\nbob: /woker challenge")).to("bob")) == [cards]
    await table.wait(62)
    assert await points(table) != [None]


async def test_a_waiting_hand_can_be_ended_with_done(table):
    await table.play(SET_WORDS)
    await deal(table, "bob")
    await table.restart("wait 7200")
    await table.play(f"bob dm: {WORDS} !done\nwait 2")
    assert "hand 2 of 5" in (await table.play("bob press: Next hand")).to("bob")


@pytest.mark.parametrize(("words", "hands"), [("zzzz", 1), (WORDS, 2)])
async def test_a_hand_still_waiting_at_the_close_counts_only_if_it_has_words(table, words, hands):
    await table.play(f"{SET_WORDS}\nann: /woker weekly on")
    await play_hands(table, "bob", 1)
    await deal(table, "bob")
    await table.play(f"bob dm: {words}")
    (post,) = posts(await table.restart("at 2026-01-07T11:00:00Z"))
    assert f"({hands} of 5 hands)" in post
    assert "hand 1 of 5" in (await deal(table, "bob")).to("bob")


@pytest.mark.parametrize("practises", [False, True])
async def test_share_goes_to_the_channel_where_the_challenge_was_begun(rig, practises):
    await rig.play("bob: /woker challenge")
    if practises:
        await rig.play("bob press: Practice hand\nbob dm: !done\nwait 2")
    await rig.play("bob press: Play the challenge" if practises else "bob press: Start the challenge")
    await rig.play("bob dm: !done\nwait 2\nbob press: Next hand\n" * 4 + "bob dm: !done\nwait 2")
    assert "WOKER challenge" in (await rig.play("bob press: Share")).channel


async def test_a_moderator_is_told_which_queued_words_theirs_replace(table):
    await play_hands(table, "ann", 1)
    log = await table.play(f"{SET_WORDS}\nann: /woker weekly words:garden window candle bridge market")
    assert "planet, stone, river, cloud, table" in log.last("ann").text


async def test_a_queued_word_that_is_blocked_is_replaced_alone_and_its_moderator_told(table):
    await table.play("ann: /woker weekly\nbob: /woker weekly on")
    await play_hands(table, "bob", 1)
    log = await table.play(f"{SET_WORDS}\nann: /parlor settings block river\nann: /woker weekly")
    assert "no longer allows: river" in log.last("ann").text
    log = await table.play("at 2026-01-07T09:00:00Z")
    words = words_in(posts(log)[0])
    assert (words[:4], len({*words, "river"})) == (["planet", "stone", "cloud", "table"], 6)
    assert "no longer allows: river" in log.to("ann")


@pytest.mark.parametrize(
    ("typed", "reason"),
    [("reroll", "weekly skip"), ("onn", "takes on, off")],
)
async def test_what_weekly_cannot_do_gets_a_true_reason(table, typed, reason):
    log = await table.play(f"ann: /woker weekly on\nann: /woker weekly {typed}")
    assert reason in log.last("ann").text
    assert "time zone" not in log.last("ann").text


@pytest.mark.parametrize(
    ("role", "line"),
    [
        *(
            (Role.OUTSIDER, line)
            for line in ("woker weekly", "challenge standings", "challenge deal", "wrummy today")
        ),
        (Role.GUEST, "woker weekly on"),
    ],
)
async def test_outsiders_see_no_standings_and_guests_change_nothing(table, role, line):
    await play_hands(table, "bob", 1)
    request = Request(key="x", at=table.clock.now(), person=Person("terminal:@x", "x"), line=line, role=role)
    reply = await table.parlor.request(
        replace(request, server="terminal:server", channel="terminal:#channel")
    )
    assert "bob" not in str(reply.screen)
    assert not reply.screen.buttons


async def test_everyone_is_paged_from_the_data_with_distinct_labels(table):
    await crowd(table, 40)
    log = await table.play("ann: /woker weekly\nann press: Everyone\nann press: More")
    lines = [line for line in log.last("ann").text.split("\n") if " points" in line]
    assert lines[0].startswith("16. ")
    assert len({line.split(" · ")[0].split(". ")[1] for line in lines}) == 15
    assert "shelf" not in await dump(table.parlor)


async def test_a_big_week_closes_in_steps_and_tells_each_player_once_across_a_restart(table):
    size = 2 * BATCH + 30
    await crowd(table, size)
    await table.stop()
    await table.play("at 2026-01-07T09:00:00Z")
    await table.start()
    for _ in range(3):
        await table.stop()
        await table.start()
    await table.wait(600)
    told = [seen.to for seen in table.log if seen.text.startswith("Your WOKER challenge")]
    assert len(told) == len(set(told)) == size
    assert sorted(row.place for row in (await dump(table.parlor))["attempts"]) == [*range(1, size + 1)]
