import pytest

from bot.hosts.woker.weekly.weeks import streaks_of
from bot.support.seeds import secret
from tests.rigs.storage import dump, mentioning
from tests.scenarios.answers import refused, tells
from tests.scenarios.saved_games import saved
from tests.scenarios.weekly_hands import SET_WORDS, WORDS, cards_in, crowd, deal, play_hands, posts, words_in

SERVER = "terminal:server"


async def test_a_week_from_the_post_to_the_recap(rig):
    log = await rig.play(f"{SET_WORDS}\nann: /woker weekly on timezone:UTC\nbob press: Play")
    assert log.last("bob").buttons == ("Practice hand", "Start the challenge")
    log = await rig.play("bob press: Practice hand\nbob press: Done\nwait 2")
    assert tells(log.to("bob"), "best play")

    log = await rig.play("bob press: Play the challenge")
    for number in range(1, 6):
        assert f"Challenge hand {number} of 5" in log.to("bob")
        log = await rig.play(f"bob dm: {WORDS}\nbob press: Done")
        assert "Best play" not in log.to("bob")
        assert not log.channel
        if number < 5:
            log = await rig.play("bob press: Next hand")
    assert tells(log.to("bob"), "49 points", "1st of 1", "so far")

    log = await rig.play("wait 2\nbob press: Share\nbob press: Share")
    assert tells(log.channel, "bob", "31 Dec", "49 points", "1st of 1", "so far")
    assert len(log.new("channel")) == 1
    assert tells(log.to("bob"), "shared", "already")

    log = await rig.play("at 2026-01-07T09:00:00Z")
    (recap,) = posts(log)
    assert tells(recap, "bob won")
    assert tells(recap, "bob", "49 points", "46%")
    assert tells(recap, "C O D D L U U L D", "cloud", "dud", 18)
    assert log.to("bob").count("familiar words") == 5
    shared = await rig.play("bob press: Share\nbob press: Share")
    assert tells(shared.channel, "49 points", "1st of 1", "46%")
    assert not tells(shared.channel, "so far")
    assert shared.channel.count("bob") == 1
    assert not cards_in((await rig.play("bob press: Play this week")).to("bob"))
    assert "Done" in (await rig.play("bob press: Start the challenge")).buttons("bob")


async def test_it_can_be_played_with_dms_closed(rig):
    await rig.play(f"{SET_WORDS}\nann: /woker weekly on timezone:UTC\nbob: /woker weekly")
    rig.shut("bob")
    await deal(rig, "bob")
    log = await rig.play(f"bob press: Enter words\nbob form: {WORDS}\nbob press: Done")
    assert tells(log.to("bob"), "×2")
    log = await rig.play("bob press: Next hand\nwait 62\nbob press: Enter words")
    assert tells(log.to("bob"), "hand", "over")
    assert "Next hand (starts the clock)" in log.last("bob").buttons
    assert not log.channel
    log = await rig.play("at 2026-01-07T09:00:00Z\nbob press: Last week")
    assert log.to("bob").count("familiar words") == 2


async def test_everyone_has_the_same_hands_in_an_order_of_their_own(table):
    await table.play(SET_WORDS)
    bob, cy = cards_in(await play_hands(table, "bob")), cards_in(await play_hands(table, "cy"))
    assert len(bob) == 5
    assert bob != cy
    assert sorted(bob) == sorted(cy)
    await refused(table, "bob: /woker challenge", "played")

    log = await table.play("dee: /woker weekly\ndee dm: /challenge recap\ncy dm: /challenge final")
    assert "🥇 1. bob · 49 points\n🥇 1. cy · 49 points" in log.to("dee")
    assert tells(log.to("cy"), "no results")
    public = table.log.channel + log.to("dee") + log.to("cy")
    assert "%" not in public
    assert not any(cards in public for cards in bob)


async def test_a_started_hand_cannot_be_started_again(table):
    (cards,) = cards_in((await deal(table, "bob")).to("bob"))
    log = await table.play("wait 20\nbob: /woker challenge")
    assert cards_in(log.to("bob")) == [cards]
    assert "in 40 seconds" in log.to("bob")
    for number, leave in enumerate(("bob: /woker leave", "bob dm: !leave", "wait 62"), 2):
        log = await table.play(f"{leave}\nwait 86400\nbob: /woker challenge")
        assert f"Challenge hand {number} of 5\n" in log.last("bob").text
    assert "(3 of 5 hands)" in (await table.play("bob: /woker weekly")).to("bob")


async def test_a_hand_that_an_outage_interrupts_waits_for_its_player(rig):
    await rig.play(SET_WORDS)
    await deal(rig, "bob")
    await rig.play(f"bob dm: {WORDS}")
    assert (await rig.restart("wait 7200")).last("bob").buttons == ("Resume (starts the clock)",)
    assert not await rig.play("wait 86400")
    assert "Done" in (await rig.play("bob press: Resume\nwait 59")).buttons("bob")
    assert "You found a word of the week" in (await rig.play("wait 4")).to("bob")


async def test_words_after_the_deadline_do_not_count(table):
    await table.play(SET_WORDS)
    await deal(table, "bob")
    log = await table.play(f"wait 61\nbob dm: {WORDS}\nwait 1")
    assert "Time was up" in log.to("bob")
    assert "×2" not in log.to("bob")


async def test_a_last_dm_that_done_overtakes_still_counts(table, monkeypatch):
    monkeypatch.setattr(
        table.room, "capabilities", type(table.room.capabilities)("terminal", max_length=2000)
    )
    await table.play(SET_WORDS)
    await deal(table, "bob")
    log = await table.play(f"bob press: Done\nbob dm: {WORDS}\nwait 2")
    assert tells(log.last("bob").text, "×2")


async def test_a_hand_is_a_timed_seat(table):
    await deal(table, "bob")
    log = await table.play(
        "bob: /wow start\nbob press: Leave that game\nbob: /wow start\nbob: /woker challenge"
    )
    assert log.to("bob").count("another game") == 2
    log = await table.play("bob: /wow leave\nbob: /woker challenge")
    assert "Challenge hand 2 of 5" in log.to("bob")


async def test_last_weeks_button_deals_nothing(table):
    await play_hands(table, "bob", 1)
    log = await table.play("at 2026-01-08T00:00:00Z\nbob press: Next hand")
    assert "You won" in log.to("bob")
    assert tells(log.last("bob").text, "week", "over")
    assert not cards_in(log.to("bob"))
    assert not log.channel


async def test_results_come_with_the_post_off_though_the_next_week_is_under_way(table):
    await table.play("at 2026-01-07T08:59:30Z")
    await deal(table, "bob")
    await table.wait(35)
    await deal(table, "cy")
    assert "You won" in (await table.play("wait 60")).to("bob")
    assert "You won" in (await table.play("at 2026-01-14T09:00:00Z")).to("cy")


async def test_a_streak_grows_each_week_and_ends_with_a_missed_one(table):
    async def streak():
        return await table.parlor.engine.run(lambda job: streaks_of(job, SERVER, "terminal:@bob"))

    streaks = []
    for plays in (True, True, True, False, False, True):
        await play_hands(table, "bob", plays)
        streaks.append((await streak()).get("en", 0))
        await table.wait(604800)
    assert streaks == [1, 2, 3, 3, 0, 1]


@pytest.mark.parametrize(
    "typed", ["words: Planet, stone, river, cloud, table.", f"set {WORDS}", f"words {WORDS}", WORDS]
)
async def test_a_moderator_sets_the_words(table, typed):
    log = await table.play(f"ann: /woker weekly on\nann: /woker weekly {typed}")
    assert words_in(log.last("channel").text) == WORDS.split()
    assert len(posts(log)) == 1


async def test_words_that_will_not_do_are_refused(table):
    await refused(table, "ann: /woker weekly words:planet stone", "five")
    await refused(table, "ann: /woker weekly words:planet stone river cloud tablx", 5, "dictionary")
    await refused(table, f"bob: /woker weekly words:{WORDS}", "moderator")
    log = await table.play("cy: /woker weekly")
    assert "planet" not in log.to("cy")


async def test_once_anyone_has_played_new_words_wait_for_next_week(table):
    before = words_in((await table.play("ann: /woker weekly on")).channel)
    await deal(table, "bob")
    log = await table.play(f"{SET_WORDS}\nbob: /woker weekly")
    assert tells(log.to("ann"), "next week")
    assert words_in(log.to("bob")) == before
    assert "planet" not in log.to("bob") + log.channel
    assert words_in(posts(await table.play("at 2026-01-07T09:00:00Z"))[0]) == WORDS.split()


async def test_the_words_are_in_every_woker_game_with_the_post_off(table):
    log = await table.play(f"{SET_WORDS}\nann: /woker start\nann: /woker go")
    assert tells(log.to("ann"), "double", *WORDS.split())
    assert (await saved(table)).weekly == tuple(WORDS.split())


async def test_the_week_uses_up_no_games_seed(table):
    await table.play("ann: /woker weekly on\nann press: Play\nann press: Practice hand")
    assert table.new_seed() == 1


def test_live_secrets_follow_from_nothing():
    assert len({secret(lambda: 1, "hands") for _ in range(3)}) == 3


@pytest.mark.config('[woker]\ncards = ["Q 20 1", "Z 10 1"]')
async def test_a_deck_that_spells_nothing_still_plays(table):
    log = await table.play("ann: /woker weekly on\nann: /woker challenge\nann: /woker start\nann: /woker go")
    assert tells(posts(log)[0], "moderator", "words")
    assert tells(log.to("ann"), "moderator", "words")
    assert "Your cards" in log.to("ann")


async def test_hundreds_of_players_fit_one_message(table, monkeypatch):
    monkeypatch.setattr(
        table.room, "capabilities", type(table.room.capabilities)("terminal", max_length=2000)
    )

    await table.play("ann: /woker weekly on")
    await crowd(table, 300)
    log = await table.play("p7: /woker weekly")
    assert "293. " in log.to("p7")
    assert "Page 1 of" in (await table.play("p7 press: Everyone")).to("p7")

    log = await table.play("at 2026-01-07T09:00:00Z")
    (recap,) = posts(log)
    assert len(words_in(recap)) == 5
    assert tells(recap, "300 players")
    assert "Page 1" not in recap
    assert len({seen.to for seen in log}) == 301
    assert "You came 293rd of 300" in log.to("p7")


async def test_a_hand_is_shown_in_full_once(rig):
    log = await deal(rig, "bob")
    assert log.to("bob").count("Challenge hand 1 of 5") == 1
    in_full, in_brief = sorted(log, key=lambda seen: seen.in_dm)
    assert in_brief.text.startswith(cards_in(in_full.alt or in_full.text)[0])
    assert log.to("bob").count("type your words here") == 1


async def test_only_the_first_result_says_that_the_rest_can_wait(table):
    seen = await play_hands(table, "bob", 3)
    assert (seen.count("The rest can wait"), seen.count("so far")) == (1, 2)


async def test_erasure_gives_no_second_try(table):
    await play_hands(table, "bob", 1)
    await table.play("bob: /parlor forget\nbob press: Erase it all\nwait 86400")
    assert not mentioning(await dump(table.parlor), "@bob")
    log = await deal(table, "bob")
    assert tells(log.to("bob"), "your try")
    assert not cards_in(log.to("bob"))
    await table.play("at 2026-01-07T09:00:00Z")
    assert "Challenge hand 1 of 5" in (await deal(table, "bob")).to("bob")


async def test_a_deal_that_is_refused_does_not_use_up_the_try(table):
    await table.play("bob: /wow start")
    assert tells((await deal(table, "bob")).to("bob"), "another game")
    assert "attempts" not in await dump(table.parlor)
    await table.play("bob: /wow leave")
    assert "Challenge hand 1 of 5" in (await deal(table, "bob")).to("bob")


async def test_typing_challenge_in_a_dm_shows_the_way_on_and_starts_no_clock(table):
    await deal(table, "bob")
    assert tells((await table.play("bob dm: !help")).to("bob"), "!done", "hand")
    log = await table.play("wait 62\nbob dm: !challenge")
    assert log.last("bob").buttons == ("Play hand 2", "Season")
    assert not cards_in(log.to("bob"))


async def test_a_dm_from_a_table_is_about_that_tables_server(table):
    log = await table.play(f"{SET_WORDS}\nann: /woker start\nann dm: !weekly")
    assert words_in(log.last("ann").text) == WORDS.split()


async def test_practice_has_a_command_and_uses_up_no_try(rig):
    log = await rig.play("bob: /woker practice\nbob press: Done\nwait 2")
    assert "Practice hand: " in log.to("bob")
    assert "Challenge hand 1 of 5" in (await deal(rig, "bob")).to("bob")


async def test_weekly_play_is_no_attempt_to_change_the_post(table):
    log = await table.play("ann: /woker weekly on\nbob: /woker weekly play")
    assert log.last("bob").buttons == ("Play", "Season")


async def test_an_unfinished_challenge_is_a_reminder_until_its_week_ends(table):
    await play_hands(table, "bob", 1)
    log = await table.play("bob dm: cat")
    assert tells(log.to("bob"), "Hand 1", "over")
    assert tells((await table.play("at 2026-01-07T09:00:00Z\nbob dm: cat")).to("bob"), "no round")


async def test_a_command_that_only_woker_has_needs_no_game_named(table):
    await play_hands(table, "bob", 1)
    assert len(words_in((await table.play("bob dm: !weekly")).to("bob"))) == 5
