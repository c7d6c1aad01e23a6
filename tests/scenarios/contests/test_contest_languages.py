"""Each language has its own dailies and weeks. The made-up language's one WOW flip is S and Ø."""

import pytest

from tests.games.words.made_up import _site_packages, made_up  # noqa: F401
from tests.scenarios.contests.apart import ANN, BOB, DAY, attempts, daily, rounds, rows
from tests.scenarios.saved_games import saved
from tests.scenarios.weekly_hands import WORDS, posts, words_in
from tests.scenarios.wrummy_deals import SMALL, always_deal

pytestmark = pytest.mark.usefixtures("made_up")
DEFAULT = "ann: /parlor settings language:zz"
OWN_WORDS = "speaoe stacø taøe maøe liøe"
WRITTEN = ["spéaø", "stacø", "taøe", "maøe", "liøe"]


async def in_zembla(table, name, words, count=3):
    await table.play(f"{name}: /wow daily language:zz")
    return await rounds(table, name, words, count)


async def season_points(table):
    return {row.name: (row.points, row.played) for row in await rows(table, "season_points")}


async def test_each_daily_has_its_own_standings_doubling_and_recap(table):
    await daily(table, "ann", ANN)
    await in_zembla(table, "bob", "speaø stacø street")
    await in_zembla(table, "cy", "speaø")
    await table.play(f"wait {DAY}")
    assert await attempts(table, "language", "points", "place") == [
        ("ann", "en", 12, 1),
        ("bob", "zz", 9, 1),
        ("cy", "zz", 3, 2),
    ]
    recap = (await table.play("cy: /wow daily yesterday language:zz")).to("cy")
    assert "bob" in recap and "spéaø" in recap and "ann" not in recap
    assert "bob" not in (await table.play("cy: /wow daily yesterday")).to("cy")


@pytest.mark.parametrize("typed", ["language:zz", "lang=Zembla", "zembla", "in Zembla", "today language:zz"])
async def test_the_language_as_people_type_it(table, typed):
    await table.play(f"ann: /wow daily {typed}")
    assert [row.language for row in await rows(table, "editions")] == ["zz"]


async def test_a_share_leads_to_its_own_language(table):
    await in_zembla(table, "ann", "speaø")
    assert "Zembla" in (await table.play("ann press: Share")).channel
    await table.play("bob press: Play")
    await rounds(table, "bob", "speaø", 1)
    assert await attempts(table, "language", "points") == [("ann", "zz", 3), ("bob", "zz", 1)]


async def test_each_language_has_its_own_streak(table):
    for english in (True, False, True):
        await in_zembla(table, "ann", "speaø", 1)
        if english:
            await daily(table, "ann", ANN, 1)
        await table.play(f"wait {DAY}")
    streaks = sorted(own for _, *own in await attempts(table, "language", "streak"))
    assert streaks == [["en", 1], ["en", 1], ["zz", 1], ["zz", 2], ["zz", 3]]


async def test_a_change_of_language_loses_no_try_and_gives_no_second(table):
    await daily(table, "ann", ANN, 1)
    await table.play(DEFAULT)
    await daily(table, "bob", "speaø", 1)
    await daily(table, "ann", ANN, 2)
    await table.play("ann: /parlor settings language:en")
    assert "Start round" not in (await table.play("ann: /wow daily")).last("ann").buttons
    await daily(table, "bob", "speaø", 2)
    assert await attempts(table, "language", "points") == [("ann", "en", 12), ("bob", "zz", 3)]


async def test_an_erased_try_shuts_only_its_own_edition(table):
    await in_zembla(table, "ann", "speaø", 1)
    await table.play("ann: /parlor forget\nann press: Erase it all")
    assert "erased" in (await table.play("ann: /wow daily language:zz")).to("ann")
    assert "Start round" in (await table.play("ann: /wow daily")).last("ann").buttons


async def test_a_season_counts_only_the_first_try_of_the_day_that_scores(table):
    await daily(table, "ann", ANN)
    await in_zembla(table, "bob", "speaø")  # Last of two, and so no better off for winning in English.
    await daily(table, "bob", f"{ANN} sweet sport split")
    await daily(table, "cy", "zzz")
    await in_zembla(table, "cy", "speaø stacø")
    await table.play(f"wait {DAY}")
    assert await season_points(table) == {"ann": (5, 1), "bob": (5, 1), "cy": (15, 1)}


async def test_a_season_waits_for_a_round_that_outlasts_the_day_in_another_language(table):
    await table.play("at 2026-01-01T23:59:30Z\nann: /wow daily\nann: /wow daily language:zz")
    await rounds(table, "ann", "zzz", 1)
    await daily(table, "ann", BOB, 1)
    await table.play("ann: /wow daily language:zz\nann press: Start round\nwait 40\nann dm: speaø\nwait 90")
    assert await season_points(table) == {"ann": (10, 1)}


@pytest.mark.parametrize(("command", "wait"), [("wow daily", DAY), ("woker weekly", 7 * DAY)])
async def test_a_post_comes_once_and_the_next_is_in_the_new_language(table, command, wait):
    await table.play(f"ann: /{command} on\n{DEFAULT}\nann: /{command}")
    log = await table.play(f"wait {wait}")
    assert [
        seen.text.count("Zembla") > 0 for seen in log if seen.to == "channel" and "⏳" not in seen.text
    ] == [True]


@pytest.mark.parametrize("command", ["wow daily", "woker weekly"])
async def test_a_post_takes_no_other_language(table, command):
    assert not (await table.play(f"ann: /{command} on language:zz")).channel
    assert not await rows(table, "bookings")


async def test_pt_with_no_label_is_a_zone(table):
    await table.play("ann: /woker weekly on PT")
    assert [row.zone for row in await rows(table, "bookings")] == ["America/Los_Angeles"]


async def test_wrummy_has_a_daily_in_each_language(table, monkeypatch):
    seeds = always_deal(monkeypatch, SMALL)
    await table.play("ann: /wrummy daily language:zz\nann dm: cat\nann press: Share")
    await table.play(
        "bob press: Play today's deal\nbob dm: !hint\nbob dm: cat\nann: /wrummy daily\nann dm: cat"
    )
    await table.play(f"wait {DAY}")
    assert len(set(seeds)) == len(seeds) == 2
    assert await attempts(table, "language", "place", contest="wrummy-daily") == [
        ("ann", "zz", 1),
        ("bob", "zz", 2),
        ("ann", "en", 1),
    ]
    assert await season_points(table) == {"ann": (15, 1), "bob": (5, 1)}


async def test_a_daily_wrummy_outlasts_a_change_of_language(table, monkeypatch):
    always_deal(monkeypatch, SMALL)
    await table.play(f"ann: /wrummy daily\nann dm: at\n{DEFAULT}\nann: /wrummy daily\nann dm: ta")
    await table.play("ann: /wrummy daily\nann: /wrummy daily language:en")
    assert await attempts(table, "language", "finished", contest="wrummy-daily") == [
        ("ann", "en", True),
        ("ann", "zz", False),
    ]


async def test_a_table_doubles_its_own_languages_words_and_shows_them_as_written(table):
    told = (await table.play(f"ann: /woker weekly words:{OWN_WORDS} language:zz")).to("ann")
    dealt = (await table.play("ann: /woker start language:zz\nann: /woker go")).to("ann")
    assert all(", ".join(WRITTEN) in text for text in (told, dealt))
    assert (await saved(table)).hand.weekly == ("speaø", *WRITTEN[1:])
    await table.play("ann: /woker stop\nwait 60\nann: /woker start\nann: /woker go")
    assert "ø" not in "".join(weekly := (await saved(table)).hand.weekly) and len(weekly) == 5


async def test_queued_words_and_meanings_stay_in_their_language(table):
    await table.play(f"ann: /woker weekly on\nann: /woker weekly queue:{WORDS}")
    await table.play(f"ann: /woker weekly meaning:table our own\n{DEFAULT}")
    await table.play(f"ann: /woker weekly queue:{OWN_WORDS.replace('liøe', 'table')}")
    [post] = posts(await table.play(f"wait {7 * DAY}"))
    assert words_in(post) == [*WRITTEN[:4], "table"] and "our own" not in post
    english = (await table.play("ann: /woker weekly language:en")).to("ann")
    assert words_in(english) == WORDS.split() and "our own" in english


async def test_a_challenge_goes_from_button_to_button_in_its_language(table):
    await table.play("ann: /woker challenge language:zz\nann press: Practice hand\nann dm: !done\nwait 2")
    await table.play("ann press: Play the challenge (starts the clock)\nann dm: !done\nwait 2")
    await table.play(
        "ann dm: !challenge\nann press: Play hand 2\nann press: Next hand\nann dm: !done\nwait 2"
    )
    assert await attempts(table, "language", "rounds", contest="weekly") == [("ann", "zz", 2)]
    assert "point" not in (await table.play("bob: /woker weekly")).to("bob")
    assert "Weekly challenge in Zembla" in (await table.play("bob: /woker leaderboard")).to("bob")


async def test_a_skipped_week_is_skipped_in_every_language(table):
    await table.play(
        "ann: /woker weekly language:zz\nann: /woker weekly skip\nann: /woker weekly language:es"
    )
    assert len({(row.day, row.closes_at) for row in await rows(table, "editions")}) == 1
    await table.play(f"wait {7 * DAY}")
    assert [row.closed_at for row in await rows(table, "editions")] == [None] * 3


async def test_a_try_left_with_no_words_cannot_replace_one_that_went_badly(table):
    await in_zembla(table, "bob", "zzz", 1)
    await daily(table, "ann", ANN)
    await daily(table, "bob", "start")
    await in_zembla(table, "bob", "speaø", 2)
    await table.play(f"wait {DAY}")
    assert ("bob", "zz", 2) in await attempts(table, "language", "points")
    assert await season_points(table) == {"ann": (15, 1), "bob": (5, 1)}


async def test_the_first_daily_post_in_a_new_language_recaps_the_old_one_too(table):
    await table.play("ann: /wow daily on")
    await daily(table, "bob", ANN, 1)
    await table.play(DEFAULT)
    await daily(table, "cy", "speaø", 1)
    log = await table.play(f"wait {DAY}")
    assert "bob" in log.channel and "cy" in log.channel
    assert "bob" in (await table.play("di press: Yesterday in English")).to("di")
    await table.play("bob: /wow daily language:en")
    await rounds(table, "bob", ANN, 1)
    assert "bob" not in (await table.play(f"wait {DAY}")).channel


async def test_the_first_weekly_post_in_a_new_language_recaps_the_old_one(table):
    await table.play(f"ann: /woker weekly on\nbob: /woker challenge\nbob press: Start\nwait 70\n{DEFAULT}")
    assert "bob" in (await table.play(f"wait {7 * DAY}")).channel
    assert "bob" in (await table.play("cy press: Last week in English")).to("cy")
