import pytest

from tests.scenarios.answers import refused, tells
from tests.scenarios.wow_tables import answer, begin, request, rounds


async def game(table, count, **lists):
    await begin(table, f"rounds:{count}", " ".join(name for name in lists if name != "ann"))
    return await rounds(table, count, **lists)


async def rows(table, period="all", name="ann"):
    text = await answer(table, f"{name}: /wow leaderboard {period}")
    return [row.lstrip("🥇🥈🥉 ") for row in text.split("\n") if " point" in row and " · " in row]


async def test_wins_come_before_points_and_points_count_from_every_game(table):
    await game(table, 5, ann="start", bob="sweet sport")
    podium = await game(table, 4, ann="statement superintendent", bob="!done")
    assert tells(podium.channel, "unranked", "5 rounds")
    assert await rows(table) == [
        "1. bob · 1 win · 10 points · ★1024",
        "2. ann · 0 wins · 21 points · ★976",
    ]


async def test_a_shared_win_counts_for_both(table):
    await game(table, 5, ann="start", bob="sweet")
    assert [row[:14] for row in await rows(table)] == ["1. ann · 1 win", "1. bob · 1 win"]


@pytest.mark.parametrize(("bobs_rounds", "wins"), [(1, "0 wins"), (2, "1 win")])
async def test_a_win_needs_two_people_who_each_played_two_rounds(table, bobs_rounds, wins):
    await begin(table, "rounds:6")
    await rounds(table, bobs_rounds, ann="statement", bob="sweet")
    await rounds(table, 6 - bobs_rounds, ann="statement")
    assert (await rows(table))[0].startswith(f"1. ann · {wins} · 12 points")


async def test_a_round_watched_by_a_latecomer_is_not_one_played(table):
    await begin(table, "rounds:6", others="")
    await rounds(table, 4, ann="statement")
    await table.play("bob: /wow join")
    assert "Unranked" in (await rounds(table, 2, ann="statement", bob="sweet")).channel


async def test_a_handicap_race_adds_points_but_no_win(table):
    await begin(table, "target:10")
    await rounds(table, 5, ann="statement", bob="sweet")
    assert (await rows(table))[0].startswith("1. ann · 0 wins · 10 points")


async def test_a_game_stopped_past_halfway_can_be_a_win(table):
    await begin(table, "quick")
    await rounds(table, 6, ann="statement", bob="sweet")
    await table.play("ann: /wow stop\nbob press: Agree")
    assert (await rows(table))[0].startswith("1. ann · 1 win · 12 points")


async def test_computer_players_are_not_on_it_and_are_no_second_person(table):
    await table.play("ann: /wow start rounds:5 first:@ann\nann: /wow bot easy\nann: /wow go")
    podium = await rounds(table, 5, ann="superintendent subcontract scapegoat supplement")
    assert "ann wins" in podium.channel
    assert await rows(table) == ["1. ann · 0 wins · 40 points"]


async def test_weeks_and_months_turn_over(table):
    await game(table, 1, ann="start")  # Thursday the 1st of January.
    await table.play("at 2026-01-04T23:59:59Z")
    assert len(await rows(table, "week")) == 1
    await table.play("wait 1")
    assert await rows(table, "week") == []
    await game(table, 1, ann="statement")
    points = [(await rows(table, period))[0].split(" · ")[2] for period in ("week", "month", "all")]
    assert points == ["2 points", "3 points", "3 points"]
    await table.play("at 2026-02-01T00:00:00Z")
    assert [len(await rows(table, period)) for period in ("month", "all")] == [0, 1]


async def test_the_periods_are_a_button_apart(rig):
    await game(rig, 1, ann="start")
    await rig.play("ann: /wow leaderboard")
    for label in ("This week", "This month", "All time"):
        board = await answer(rig, f"ann press: {label}")
        assert f"WOW leaderboard · {label.lower()}" in board
        assert "1. ann · 0 wins · 1 point" in board


async def test_ones_own_rank_shows_below_the_top_ten(table):
    words = [
        "start",
        "sport",
        "split",
        "sweet",
        "street",
        "short",
        "shirt",
        "skirt",
        "smart",
        "scout",
        "shoot",
    ]
    await game(table, 1, ann="!done", **{f"p{place}": word for place, word in enumerate(words)})
    board = await rows(table)
    assert (len(board), board[-1][:7]) == (11, "12. ann")
    assert "You are not on it yet." in await answer(table, "zed: /wow leaderboard")


async def test_a_leaderboard_belongs_to_its_server(table):
    await game(table, 1, ann="start")
    other = await table.parlor.request(request(table, "ann", "wow leaderboard", server="terminal:other"))
    assert tells(str(other), "nobody")
    assert not tells(str(other), "ann")
    await refused(table, "ann dm: /wow leaderboard", "its channels")
