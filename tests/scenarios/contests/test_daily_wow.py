"""The daily WOW. The clock starts at midnight on Thursday 1 January."""

import pytest

from bot.chat.events import Request
from tests.rigs.storage import dump, mentioning
from tests.scenarios.contests.apart import ANN, BOB, DAY, attempts, daily, rounds, rows

NEXT_DAY = f"wait {DAY}"
WHOLE_DECKS = pytest.mark.config("")


def posts(log):
    return [seen for seen in log if seen.to == "channel" and "Play" in seen.buttons]


async def test_words_score_at_once_and_those_that_nobody_else_found_double_at_the_close(rig):
    await daily(rig, "ann", ANN)
    await daily(rig, "bob", BOB)
    assert await attempts(rig, "points", "place") == [("ann", 12, None), ("bob", 6, None)]
    assert await rig.play("at 2026-01-02T00:01:00Z") == []
    assert await attempts(rig, "points", "place") == [("ann", 21, 1), ("bob", 9, 2)]


async def test_a_try_with_no_word_does_not_count_so_the_only_player_has_nothing_doubled(table):
    await daily(table, "ann", ANN)
    await daily(table, "bob", "sxxxxt")
    await table.play(NEXT_DAY)
    assert await attempts(table, "points", "place", "streak") == [("ann", 12, 1, 1), ("bob", None, None, 0)]


async def test_an_unfinished_try_counts_as_it_stands_and_equal_totals_share_a_place(table):
    await daily(table, "ann", "start", 1)
    await daily(table, "bob", "sweet", 1)
    await table.play(NEXT_DAY)
    assert await attempts(table, "points", "place") == [("ann", 2, 1), ("bob", 2, 1)]


@pytest.mark.config('[wow]\nfirst_cards = ["F"]\nlast_cards = ["R"]')
async def test_two_spellings_are_one_word_and_a_slip_is_mended(table):
    await daily(table, "ann", "flavor flwoer", 1)
    await daily(table, "bob", "flavour", 1)
    await table.play(NEXT_DAY)
    assert await attempts(table, "points") == [("ann", 3), ("bob", 1)]


async def test_a_word_doubles_if_nobody_else_found_it_in_that_round(table):
    await daily(table, "ann", "start", 2)
    await daily(table, "bob", "start", 1)
    await table.play(NEXT_DAY)
    assert await attempts(table, "points") == [("ann", 3), ("bob", 1)]


async def test_the_fifteenth_miss_closes_the_list(table):
    misses = " ".join(f"sq{letter}zqt" for letter in "abcdefghijklmno")
    await daily(table, "ann", f"start {misses} street", 1)
    assert await attempts(table, "points") == [("ann", 1)]


async def test_there_is_one_try_even_for_someone_who_is_forgotten(table):
    await daily(table, "ann", ANN)
    await table.play("ann press: Start round\nann: /wow daily")
    assert len(await rows(table, "attempt_rounds")) == 3
    await table.play("ann: /parlor forget\nann press: Erase it all")
    assert mentioning(await dump(table.parlor), "@ann") == []
    assert "erased" in (await table.play("ann: /wow daily")).to("ann")
    await table.play("ann press: Start round")
    assert await rows(table, "attempt_rounds") == []
    await table.play(NEXT_DAY)
    await daily(table, "ann", ANN, 1)
    assert await attempts(table, "points") == [("ann", 4)]


async def test_with_closed_dms_it_is_played_by_buttons_and_forms(rig):
    await rig.play("ann: /wow daily")
    rig.shut("ann")
    by_form = "ann press: Start round\nann press: Enter words\nann form: start street\n"
    await rig.play(f"{by_form}ann press: Done\nwait 2\n" * 2 + f"{by_form}wait 62")
    assert await attempts(rig, "points", "finished") == [("ann", 6, True)]
    assert "Share" in (await rig.play("ann press: Done")).buttons("ann")


async def test_on_discord_buttons_and_forms_cost_no_rate_limited_call(open_rig):
    rig = await open_rig("discord")
    await rig.play("ann: /wow daily")
    before = len(rig.sim.calls())
    by_form = "ann press: Start round\nann press: Enter words\nann form: start\n"
    await rig.play(f"{by_form}ann press: Done\nwait 2\n{by_form}wait 62\n{by_form}ann press: Done\nwait 2")
    assert await attempts(rig, "points") == [("ann", 3)]
    assert [call for call in rig.sim.calls()[before:] if "/channels/" in call or "/users/" in call] == []


async def test_cards_whose_answer_is_lost_come_by_dm_with_a_whole_minute(table):
    await table.play("ann: /wow daily")
    ann = table.room.person("ann")
    place = {"server": "terminal:server", "channel": "terminal:#channel"}
    request = Request(key="lost", at=table.clock.now(), person=ann, line="wow-daily deal", **place)
    await table.parlor.request(request)
    await table.wait(20)
    await table.parlor.reply_lost(request)
    await table.wait(55)
    dm = table.log.last("ann")
    assert dm.in_dm
    assert "Enter words" in dm.buttons
    await table.play("ann dm: start !done")
    assert await attempts(table, "points") == [("ann", 1)]


async def test_a_round_that_an_outage_interrupts_waits_for_its_player(table):
    await table.play("ann: /wow daily\nann press: Start round\nann dm: start")
    await table.restart("wait 7200")
    await table.play("wait 600\nann press: Resume\nwait 55\nann dm: street\nwait 7")
    assert await attempts(table, "points", "rounds") == [("ann", 2, 1)]


async def test_a_round_begun_before_midnight_counts_and_the_post_waits_for_it(table):
    await table.play("ann: /wow daily on\nat 2026-01-01T23:59:30Z\nann press: Play\nann press: Start round")
    assert not posts(await table.play("wait 40\nann dm: statement"))
    [post] = posts(await table.play("wait 30"))
    assert "statement" in post.text


async def test_the_post_has_the_podium_the_notable_words_and_the_streak(rig):
    assert len(posts(await rig.play("ann: /wow daily on\nann: /wow daily on"))) == 1
    await rig.play("bob press: Play")
    await rounds(rig, "bob", "start sprocket", 1)
    await daily(rig, "ann", "start statement", 1)
    [post] = posts(await rig.play("at 2026-01-02T00:01:00Z"))
    assert "ann · 5 points" in post.text
    assert "rarest word was sprocket, found by bob" in post.text
    assert "longest word was statement, found by ann" in post.text
    assert "streak is 1 day" in post.text


async def test_the_post_goes_quiet_after_a_week_unplayed_and_comes_back_with_a_player(table):
    await table.play("ann: /wow daily on")
    await daily(table, "ann", ANN, 1)
    assert len(posts(await table.play(f"wait {20 * DAY}"))) == 7
    await daily(table, "ann", ANN, 1)
    assert len(posts(await table.play(NEXT_DAY))) == 1


async def test_only_its_booker_or_a_moderator_stops_the_post(table):
    await table.play("ann: /parlor help\nbob: /wow daily on\ncy: /wow daily off")
    assert len(posts(await table.play(NEXT_DAY))) == 1
    assert not posts(
        await table.play(f"bob: /wow daily stop\nbob: /wow daily enable\nann: /wow daily off\n{NEXT_DAY}")
    )


async def test_a_channel_that_takes_no_posts_turns_the_post_off_and_its_booker_is_told(table):
    await table.play("ann: /wow daily on")
    table.shut("channel")
    log = await table.play(f"wait {6 * DAY}")
    assert [seen.to for seen in log] == ["ann", "ann"]
    assert [row.channel for row in await rows(table, "bookings")] == [None]


async def test_the_day_turns_at_midnight_in_the_servers_zone(table):
    await table.play("wait 43200\nann: /parlor settings timezone Los Angeles\nann: /wow daily on")
    assert not posts(await table.play("at 2026-01-02T07:59:00Z"))
    assert len(posts(await table.play("wait 60"))) == 1


async def test_streaks_count_days_running_and_an_outage_breaks_none(table):
    await table.play("ann: /wow daily on")
    for name in ("ann", "ann", "bob"):
        await daily(table, name, ANN, 1)
        await table.play(NEXT_DAY)
    await daily(table, "ann", ANN, 1)
    [post] = posts(await table.restart(f"wait {2 * DAY}"))
    assert "streak is 4 days" in post.text
    await daily(table, "ann", ANN, 1)
    assert await attempts(table, "streak") == [("ann", 1), ("ann", 2), ("bob", 1), ("ann", 1), ("ann", 2)]
    assert "streak of 2 days" in (await table.play("ann: /parlor stats")).to("ann")


async def test_nothing_shows_cards_or_words_before_the_close(table):
    await table.play("ann: /wow daily on")
    await daily(table, "ann", ANN)
    log = await table.play("""
        ann press: Share
        ann press: Share
        ann: /wow daily
        ann: /parlor mydata
        ann: /parlor stats
        bob: /wow daily
        bob: /wow daily 2026-01-01
        bob: /wow-daily recap
        bob: /wow-daily replay
        bob: /wow leaderboard
    """)
    assert "12 points" in log.channel
    assert len(posts(log)) == 1
    shown = " ".join(f"{seen.text} {seen.alt}" for seen in log)
    assert not [secret for secret in ("street", "statement", "🟦", "blue card") if secret in shown]
    assert "statement" in (await table.play(f"{NEXT_DAY}\nann: /parlor mydata")).to("ann")


@WHOLE_DECKS
async def test_everyone_has_the_same_cards_and_each_day_has_its_own(table):
    async def cards(name):
        return [seen.alt for seen in await daily(table, name, "a") if seen.alt]

    today = await cards("ann")
    assert len(set(today)) == 3
    assert await cards("bob") == today
    await table.play(NEXT_DAY)
    assert await cards("ann") != today


async def test_the_review_comes_after_the_close_and_like_a_look_up_not_during_a_round(table):
    await daily(table, "ann", ANN)
    await table.play(f"{NEXT_DAY}\nann: /wow daily")
    assert "You missed" in (await table.play("ann press: Yesterday")).to("ann")
    await table.play("ann press: Start round")
    log = await table.play("ann press: Yesterday\nann: /parlor define street")
    assert ["against the clock" in seen.text for seen in log] == [True, True]


async def test_a_past_day_is_played_unranked_and_unspoiled(table):
    await daily(table, "ann", ANN)
    log = await table.play(f"wait {3 * DAY}\nbob: /wow daily\nbob press: Past days\nbob pick: Thu 1 Jan")
    assert "statement" not in log.to("bob")
    log = await rounds(table, "bob", BOB, 3)
    assert "6 points" in log.last("bob").text
    assert "You missed" in log.last("bob").text
    assert await attempts(table, "points") == [("ann", 12)]


async def test_a_player_erased_before_the_close_leaves_no_trace_in_its_results(table):
    await table.play("ann: /wow daily on")
    for name, words in (("ann", "start"), ("zebedee", "start statement"), ("cy", "sweet")):
        await daily(table, name, words, 1)
    [post] = posts(await table.play(f"zebedee: /parlor forget\nzebedee press: Erase it all\n{NEXT_DAY}"))
    assert "zebedee" not in post.text
    assert "statement" not in post.text
    assert await attempts(table, "points") == [("ann", 2), ("cy", 2)]


async def test_the_recap_is_sent_only_to_those_who_ask(table):
    await daily(table, "ann", ANN)
    await table.play("ann press: Send me the recap")
    await daily(table, "bob", BOB)
    [recap] = await table.play("at 2026-01-02T09:00:00Z")
    assert recap.to == "ann"
    assert "21 points" in recap.text


async def test_one_press_on_the_post_starts_the_clock_for_all_but_a_newcomer(table):
    await table.play("ann: /wow daily on")
    await daily(table, "ann", ANN)
    assert "starts your clock" in (await table.play(f"wait {DAY}")).channel
    log = await table.play("ann press: Play\nbob press: Play")
    assert "Done" in log.buttons("ann")
    assert "Done" not in log.buttons("bob")
    for name in ("ann", "bob"):
        await rounds(table, name, ANN, 3)
    assert (await attempts(table, "points"))[1:] == [("ann", 12), ("bob", 12)]


@pytest.mark.parametrize("played", [0, 2])
@pytest.mark.parametrize(("wait", "how"), [(61, "dm"), (70, "dm"), (61, "form"), (70, "form")])
async def test_a_late_list_is_shown_with_what_it_would_have_scored(table, played, wait, how):
    await daily(table, "ann", ANN, played)
    await table.play(f"ann press: Start round\nann dm: start\nann press: Enter words\nwait {wait}")
    assert "scored 4 in place of 1" in (await table.play(f"ann {how}: {ANN}\nwait 5")).to("ann")
    assert await attempts(table, "points") == [("ann", 4 * played + 1)]


async def test_stats_remember_dailies_once_the_streak_is_gone(table):
    await daily(table, "ann", ANN)
    await daily(table, "bob", BOB)
    log = await table.play(f"wait {3 * DAY}\nann: /parlor stats")
    assert "Daily WOW · 1 day · 1 win · best day 21" in log.to("ann")


async def test_the_morning_recap_and_the_weeks_last_day_make_no_sound(table):
    await table.play("ann: /woker weekly on\nann: /parlor notify recap on")
    await daily(table, "ann", ANN)
    log = await table.play("at 2026-01-06T12:00:00Z")
    assert len(log.new("ann")) == len(log.new("channel")) == 1
    assert not [seen for seen in log if seen.notified]
