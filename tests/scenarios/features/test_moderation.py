"""The moderators' log, one person's data, how long results are kept, and whether guests may play."""

import pytest

from adapters.terminal.room import SERVER
from bot.chat.events import Person, Role
from bot.features.moderation import retention
from bot.storage.games.wow import practice_games
from bot.storage.people import moderator_log
from tests.bot.storage.ranks import assert_ranks_are_counted
from tests.rigs.base import START
from tests.rigs.storage import dump, mentioning
from tests.scenarios.contests.apart import ANN, BOB, DAY, daily, duel, rows
from tests.scenarios.wrummy_deals import SMALL, always_deal

GAME = (
    "ann: /wow start rounds:1\nzed: /wow join\nann: /wow go\nann dm: street\nzed dm: sport statement\nwait 80"
)
OTHER_SERVER = {"server": "terminal:other", "channel": "terminal:#other"}
ERASE_ZED = "ann: /parlor member zed\nann press: Erase their data\nann press: Erase it all"
KEEP_30 = "ann: /parlor settings keep 30 days\nann press: Erase them"
PRACTICE = practice_games.insert().values(
    person="terminal:@zed",
    table_id="1",
    server=SERVER,
    at=START,
    level="easy",
    won=True,
    points=1,
    best=1,
    letters=5,
)


async def logged(rig):
    """Oldest first: who, the command with its options, and whom it was about."""
    found = await rig.parlor.engine.run(lambda job: moderator_log.entries(job.connection, SERVER, 0, 99))
    return [
        (e.by and e.by.name, f"{e.command} {e.options}".strip(), e.about and e.about.name)
        for e in found[::-1]
    ]


async def test_what_takes_a_moderator_is_logged_and_nothing_else(table):
    await table.play("""
        ann: /parlor settings
        ann press: Time zone
        ann form: London
        ann: /parlor settings timezone Atlantis
        bob: /parlor settings threads on
        ann: /parlor moderator @cy
        ann: /parlor reset wow
        ann press: Erase them
        ann: /parlor log
        ann: /parlor refused
        ann: /parlor night
        ann: /parlor night on
        ann: /wow start
        ann: /wow stop
        bob: /wow start
        zed: /wow join
        cy: /wow kick
        cy press: zed
        ann: /wow stop
    """)
    assert await logged(table) == [
        ("ann", "parlor settings timezone London", None),
        ("ann", "parlor moderator", "cy"),
        ("ann", "parlor reset game:wow", None),
        ("ann", "parlor night on", None),
        ("cy", "wow kick", "zed"),
        ("ann", "wow stop", None),
    ]


@pytest.mark.parametrize("how", ["queue:", "queue ", "words:", ""])
async def test_the_log_never_holds_the_weeks_words(table, how):
    await table.play(f"ann: /woker weekly {how}garden planet silver bridge candle")
    [(_, line, _)] = await logged(table)
    assert line in ("woker weekly queue:…", "woker weekly words:…")


async def test_the_log_is_paged_bounded_and_for_its_own_moderators(table, origins, monkeypatch):
    monkeypatch.setattr(moderator_log, "MOST_ENTRIES", 10)
    await table.play("\n".join(f"ann: /parlor settings allow zz{letter}" for letter in "abcdefghijkl"))
    first = (await table.play("ann: /parlor log")).to("ann")
    second = (await table.play("ann press: More")).to("ann")
    assert ("zzl" in first, "zzc" in first, "zzc" in second, "zzb" in second) == (True, False, True, False)
    assert len(await rows(table, "moderator_log_people")) == 10
    assert "zzl" not in (await table.play("bob: /parlor log")).to("bob")
    origins["ann"] = OTHER_SERVER
    assert "zzl" not in (await table.play("ann: /parlor log")).to("ann")
    await table.parlor.engine.run(lambda job: moderator_log.prune(job.connection, job.now + 366 * DAY))
    assert not {"moderator_log", "moderator_log_people"} & (await dump(table.parlor)).keys()


async def test_mydata_shows_the_log_and_forget_takes_only_the_name_off_it(table):
    await table.play("ann: /parlor moderator @zed\nzed: /parlor settings threads on")
    shown = (await table.play("zed: /parlor mydata")).to("zed")
    assert "/parlor moderator · used on you" in shown
    assert "/parlor settings · used by you" in shown
    await table.play("zed: /parlor forget\nzed press: Erase it all")
    assert mentioning(await dump(table.parlor), "zed") == []
    assert await logged(table) == [
        ("ann", "parlor moderator", None),
        (None, "parlor settings threads on", None),
    ]


async def test_a_moderator_sees_and_erases_someones_data(rig):
    await rig.play(GAME)
    assert "3 points" in (await rig.play("ann: /parlor member ZE")).to("ann")
    await rig.play("ann press: Erase their data")
    assert len(await rows(rig, "results")) == 2
    await rig.play("ann press: Erase it all")
    assert [row.points for row in await rows(rig, "results")] == [1]
    assert "zed" not in (await rig.play("ann: /parlor log")).to("ann")


@pytest.mark.parametrize("typed", ["terminal:@zed", "@Zed", " zéd ", "Зед"])
async def test_a_leaver_is_found_by_id_or_name(table, origins, typed):
    await table.play(GAME)
    if typed == "Зед":
        origins["zed"] = {"person": Person("terminal:@zed", "ЗЕД")}
        await table.play("zed: /parlor stats")
    assert "3 points" in (await table.play(f"ann: /parlor member {typed}")).to("ann")
    assert await logged(table) == [("ann", "parlor member", "ЗЕД" if typed == "Зед" else "zed")]


async def test_several_matches_are_offered_and_a_player_is_refused(table):
    await table.play(f"{GAME}\n{GAME.replace('zed', 'zelda')}\nann: /parlor member ze")
    assert await logged(table) == []
    assert "3 points" in (await table.play("ann pick: zed")).to("ann")
    assert "3 points" not in (await table.play("zelda: /parlor member zed")).to("zelda")


async def test_it_reaches_no_other_server(table, origins):
    await table.play(f"{GAME}\nzed: /wrummy daily\nann: /parlor moderator @zed")
    origins["zed"] = origins["ann"] = OTHER_SERVER
    assert "3 points" not in (await table.play("ann: /parlor member zed")).to("ann")
    await table.play("zed: /parlor team otters")
    del origins["ann"]
    assert "otters" not in (await table.play("ann: /parlor member zed")).to("ann")
    await table.play(ERASE_ZED)
    kept = await dump(table.parlor)
    theirs = {
        (name, row.server)
        for name, found in kept.items()
        for row in found
        if {"server", "person"} <= {*row._fields} and "zed" in row.person
    }
    assert {("team_members", "terminal:other"), ("wrummy_players", None)} <= theirs
    assert SERVER not in {server for _, server in theirs}
    assert not {"tables", "sitters", "seats", "chores"} & {*mentioning(kept, "zed")}


async def test_nothing_of_an_open_contest_is_shown(table):
    await table.play("ann: /parlor help")
    await daily(table, "zed", ANN)
    await table.play("zed: /wrummy daily\nzed dm: !resign")
    shown = (await table.play("ann: /parlor member zed")).to("ann")
    assert not any(text in shown for text in ("Contests", "Results", "statement", "12 points"))
    assert "12 points" in (await table.play(f"wait {DAY}\nann: /parlor member zed")).to("ann")


async def test_erasing_waits_for_a_game_and_is_no_way_to_dismiss_or_hide(table):
    await table.play("ann: /parlor moderator @zed\nann: /parlor moderator @cy\nbob: /wow start")
    for asker, whom in (("ann", "bob"), ("cy", "zed"), ("ann", "ann")):
        log = await table.play(f"{asker}: /parlor member {whom}\n{asker} press: Erase their data")
        assert "Erase it all" not in log.buttons(asker)


async def test_shortening_asks_first_and_erases_every_kind_of_old_result(table, monkeypatch):
    monkeypatch.setattr(retention, "PEOPLE_A_BATCH", 1)
    await table.play(GAME)
    await duel(table)
    await daily(table, "bob", BOB)
    await table.play("zed: /wrummy daily\nzed dm: !resign")
    await table.parlor.engine.run(lambda job: job.connection.execute(PRACTICE))
    await table.wait(DAY + 60)
    await table.restart(f"wait {125 * DAY}")
    await table.play(GAME.replace("zed", "cy").replace("street", "start"))
    before = await dump(table.parlor)
    assert {"attempts", "season_points", "practice_games"} <= before.keys()
    await table.play("ann: /parlor settings keep 30 days")
    assert await rows(table, "results") == before["results"]

    await table.play("ann press: Erase them\nwait 5")
    kept = await dump(table.parlor)
    assert not {"attempts", "attempt_rounds", "season_points", "practice_games"} & kept.keys()
    assert sorted(row.name for row in kept["names"]) == ["ann", "cy"]
    assert sorted((row.name, row.games, row.wins, row.points) for row in kept["standings"]) == [
        *[("ann", 1, 0, 1)] * 3,
        *[("cy", 1, 0, 3)] * 3,
    ]
    assert sorted((row.name, row.best, row.best_streak) for row in kept["profiles"]) == [
        ("ann", 1, 0),
        ("cy", 3, 0),
    ]
    assert (await table.play("ann: /parlor export")).last("ann").file[1].count("\n") == 3
    await table.parlor.engine.run(lambda job: assert_ranks_are_counted(job.connection))


@pytest.mark.parametrize(
    ("script", "left"), [("", 2), (KEEP_30, 0), (f"{KEEP_30}\nann: /parlor settings keep forever", 2)]
)
async def test_results_expire_day_by_day_and_by_default_never(table, script, left):
    await table.play(f"{GAME}\n{script}\nwait {30 * DAY - 100}")
    assert len(await rows(table, "results")) == 2
    await table.wait(3 * DAY)
    assert len(await rows(table, "results")) == left


async def test_a_season_is_kept_whole_while_its_contests_expire(table):
    await daily(table, "ann", ANN)
    await table.restart(f"wait {DAY}")
    await table.restart(f"wait {70 * DAY}")
    await table.play(f"{KEEP_30}\nwait 5")
    assert await rows(table, "attempts") == []
    assert [row.played for row in await rows(table, "season_points")] == [1]


async def test_a_clock_that_leaps_ahead_expires_nothing(table):
    await table.play(f"{GAME}\n{KEEP_30}")
    await table.restart(f"wait {365 * DAY}")
    await table.wait(5)
    assert len(await rows(table, "results")) == 2


@pytest.mark.parametrize(
    ("typed", "days"),
    [
        ("90", 90),
        ("6 Months", 182),
        ("results for a year.", 365),
        ("1,000d", 1000),
        ("29 days", None),
        ("99 years", None),
        ("soon", None),
    ],
)
async def test_how_long_is_typed_as_people_say_it(table, typed, days):
    shown = (await table.play(f"ann: /parlor settings keep {typed}")).last("ann")
    assert f"over {days:,} days old" in shown.text if days else not shown.buttons


@pytest.mark.parametrize("role", [Role.GUEST, Role.OUTSIDER])
async def test_with_guests_off_they_cannot_play_and_keep_their_rights(table, origins, roles, role):
    await table.play("ann: /parlor settings\nann press: Guests off\nann: /wow start")
    origins["gus"] = {"role": role}
    for line in ("wow join", "wow daily", "wrummy start", "woker challenge", "wow leaderboard"):
        await table.play(f"gus: /{line}")
    assert not {"sitters", "attempts"} & {*mentioning(await dump(table.parlor), "gus")}
    assert "Forget me" in (await table.play("gus: /parlor mydata")).buttons("gus")
    await table.play("ann: /parlor settings guests on\ngus: /wow join")
    assert "sitters" in mentioning(await dump(table.parlor), "gus")


async def test_with_guests_off_a_dm_is_no_way_round(table, roles):
    await table.play("ann: /parlor help")
    await daily(table, "gus", ANN)
    roles["gus"] = Role.GUEST
    log = await table.play(f"ann: /parlor settings guests off\nwait {DAY}\ngus dm: !wow daily")
    assert "full members" in log.last("gus").text


async def test_with_guests_off_a_game_of_wrummy_is_no_way_round(table, roles, monkeypatch):
    always_deal(monkeypatch, SMALL)
    await table.play("ann: /parlor help\ngus: /wrummy start")
    roles["gus"] = Role.GUEST
    await table.play("ann: /parlor settings guests off\ngus dm: !daily")
    assert not await rows(table, "attempts")
    await table.play("ann: /parlor settings guests on\ngus dm: !daily")
    assert await rows(table, "attempts")


async def test_a_guest_finishes_the_game_under_way(table, origins):
    origins["zed"] = {"role": Role.GUEST}
    await table.play(
        "ann: /wow start rounds:1\nzed: /wow join\nann: /wow go\nann: /parlor settings guests off"
    )
    log = await table.play("zed: /wow words sport\nwait 80")
    assert "zed wins" in log.channel
