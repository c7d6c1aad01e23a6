from datetime import date

import pytest

from bot.contests import attempts, editions, seasons
from bot.contests.attempts import Attempt
from bot.contests.editions import Edition
from bot.features.home import home
from bot.features.seasons import results
from bot.storage.contests import Stage
from tests.rigs.storage import dump
from tests.scenarios.weekly_hands import SET_WORDS, play_hands

SERVER = "terminal:server"
FIRST_DAY = date(2025, 10, 1).toordinal()
SEASON = seasons.season_of(date(2025, 10, 1))


async def stored(table, days, contest="wrummy-daily"):
    """Stores closed editions that no season has counted. `days` gives each day's players, best first."""

    async def fill(job):
        for offset, names in days.items():
            day = FIRST_DAY + offset
            await editions.add(
                job.connection, Edition(SERVER, contest, day, day, 0, 1, stage=Stage.CLOSED, closed_at=1)
            )
            for place, name in enumerate(names, 1):
                figures = {"finished": True, "points": 9, "merit": -place, "place": place, "streak": 1}
                await attempts.save(
                    job.connection, Attempt(SERVER, contest, day, f"terminal:@{name}", day, name, **figures)
                )

    await table.parlor.engine.run(fill)


async def points(table, season=SEASON):
    async def read(job):
        await seasons.catch_up(job, SERVER)
        return {each.name: each.points for each in await results.standings(job.connection, SERVER, season)}

    return await table.parlor.engine.run(read)


@pytest.mark.parametrize("others", [0, 1, 2, 13])
async def test_always_turning_up_in_mid_table_beats_a_star_who_plays_a_third_of_the_time(table, others):
    """The star picks the contests that are worth most: every weekly one, and dailies to make up a third."""
    crowd = [f"p{number}" for number in range(others)]
    field = [*crowd[: others // 2], "steady", *crowd[others // 2 :]]
    await stored(table, {day: ["star", *field] if day < 3 else field for day in range(21)})
    await stored(table, {day: ["star", *field] for day in (0, 7, 14)} | {21: field}, "weekly")
    await stored(table, {day: ["star", *field] if day < 23 else field for day in range(21, 28)})
    found = await points(table)
    assert found["steady"] > found["star"]


async def test_points_follow_the_place_and_are_counted_once(table):
    await stored(table, {0: ["ann", "bob", "cy"], 1: ["cy"]})
    await stored(table, {0: ["bob", "ann"]}, "weekly")
    assert await points(table) == await points(table) == {"bob": 10 + 45, "ann": 15 + 15, "cy": 5 + 10}


async def test_a_past_season_has_a_winner_a_most_improved_player_and_a_best_team_whatever_its_size(table):
    await table.restart("at 2025-10-01T00:00:00Z")
    big, small = ("ann", "di", "ed", "flo"), ("bob", "cy")
    await table.play(
        "\n".join(f"{name}: /parlor team {'Big' if name in big else 'the small'}" for name in big + small)
    )
    await table.play("cy: /parlor team The  SMALL\nat 2026-01-02T00:00:00Z\nbob: /parlor team big")
    early, late = ["ann", "bob", "cy", "di", "ed", "flo"], ["ann", "bob", "flo", "cy", "di", "ed"]
    await stored(table, {0: early, 1: early, 40: late, 70: late})
    past = (await table.play("di: /parlor season\ndi press: Past winners")).last("di").text
    assert past.split("\n")[1:] == [
        "Q4 2025",
        "🏆 ann won with 60 points.",
        "📈 Most improved: flo",
        "🤝 Best team: the small",
    ]


async def test_the_challenge_counts_once_it_closes_and_shows_in_leaderboard_stats_and_home(rig):
    await rig.play(f"{SET_WORDS}\nann: /parlor settings timezone UTC")
    await play_hands(rig, "bob", 2)
    for asked in ("/woker leaderboard", "/woker leaderboard week", "/woker leaderboard month"):
        assert "1. bob" in (await rig.play(f"ann: {asked}")).to("ann")
    assert "bob" not in (await rig.play("ann: /parlor season")).to("ann")
    await rig.play("at 2026-01-07T10:00:00Z")
    assert "1. bob · 30 points" in (await rig.play("ann: /parlor season")).to("ann")
    assert "Weekly challenge · 1 week · 1 win" in (await rig.play("bob: /parlor stats")).to("bob")


async def test_home_leads_with_the_words_the_progress_and_the_deadline(table):
    await table.play(SET_WORDS)
    await play_hands(table, "bob", 2)
    screen = await table.parlor.engine.run(lambda job: home(job, SERVER, "terminal:@bob"))
    lead = str(screen.body[:7])
    assert all(part in lead for part in ("planet", "2 of 5", "Time("))
    assert screen.buttons[0][0].label == "Play hand 3"


async def test_the_end_of_a_season_is_posted_once_and_the_next_starts_from_nothing(table):
    await table.restart("at 2026-03-19T00:00:00Z")
    await table.play("ann: /woker weekly on")
    await play_hands(table, "bob", 1)
    log = await table.play("at 2026-04-01T10:00:00Z") + await table.restart()
    assert [seen.text.split("\n")[1] for seen in log if seen.text.startswith("Season")] == [
        "🏆 bob won with 30 points."
    ]
    assert await points(table, SEASON + 2) == {}


@pytest.mark.parametrize(
    "erase", ["bob: /parlor forget\nbob press: Erase", "ann: /parlor unrank @bob\nann press: Erase"]
)
async def test_an_erased_player_leaves_the_season_and_the_others_keep_their_points(table, erase):
    await table.play("ann: /parlor season")
    await play_hands(table, "bob", 1)
    await stored(table, {0: ["bob", "cy"]})
    await table.play(f"bob: /parlor team Owls\n{erase}")
    assert await points(table) == {"cy": 5}
    assert "team_members" not in await dump(table.parlor)


@pytest.mark.parametrize("name", ["x" * 25, "!!!", "\u200b"])
async def test_an_unfit_team_name_is_refused(table, name):
    await table.play(f"ann: /parlor team {name}")
    assert "team_members" not in await dump(table.parlor)


async def test_a_team_is_joined_by_form_and_left_by_button(rig):
    log = await rig.play("ann: /parlor season\nann press: Teams\nann press: Join a team\nann form: Owls")
    assert "You are in Owls" in log.to("ann")
    assert "Owls" not in (await rig.play("ann press: Leave the team")).to("ann")
