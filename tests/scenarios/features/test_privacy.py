import subprocess
import sys

import pytest

from adapters.terminal.room import CHANNEL, SERVER
from bot.chat.platform import Post
from bot.chat.screen import notice
from bot.features.mydata import wordings
from bot.storage import outbox
from bot.storage.erasure import every_table
from bot.storage.schema import REVISION
from bot.storage.sql.revisions import table_names
from tests.rigs.storage import dump, mentioning

DAY = 24 * 3600
GAME = """
    ann: /wow start rounds:1
    zebedee: /wow join
    ann: /wow go
    ann dm: street
    zebedee dm: sport statement
    wait 80
"""
EVERYTHING = f"""
    {GAME}
    ann: /parlor moderator @zebedee
    ann: /woker weekly on
    zebedee: /woker challenge
    zebedee press: Start the challenge
    zebedee dm: cat
    wait 80
    zebedee: /wrummy daily
"""


async def test_mydata_shows_ones_own_results_and_nobody_elses(rig):
    await rig.play(GAME)
    log = await rig.play("zebedee: /parlor mydata")
    assert "WOW, all time · 1 game · 0 wins · 3 points · best round 3" in log.to("zebedee")
    assert "1 point" not in log.to("zebedee")
    assert not log.channel


async def test_mydata_words_every_game_night_alike(table):
    await table.play("ann: /parlor night on\nann: /parlor night add day:monday")
    assert (await table.play("ann dm: !mydata")).to("ann").count("You turned on game night.") == 2


async def test_mydata_puts_every_kind_of_row_into_words(table):
    await table.play(f"{EVERYTHING}\nzebedee dm: !resign\nzebedee: /parlor night on")
    lines = (await table.play("zebedee dm: !mydata")).to("zebedee").split("\n")
    assert {
        f"In the server {SERVER}",
        "Your name: zebedee",
        "You are a named moderator.",
        "You turned on game night.",
        "WOW, week of 29 Dec 2025 · 1 game · 0 wins · 3 points · best round 3",
        "WOW, January 2026 · 1 game · 0 wins · 3 points · best round 3",
        "WOW · winning streak 0 (best 0) · best round 3 · longest word statement",
        "WOW, 1 Jan 2026 00:01 UTC · 3 points · place 1 · best round 3 · won · unranked",
        "WOW · finished 1 Jan 2026 00:01 UTC",
    } <= set(lines)
    assert any(line.startswith("Daily Wrummy, 1 Jan 2026 · resigned") for line in lines)
    assert any("week of 31 Dec 2025, hand 1 · " in line and "secret" in line for line in lines)


async def test_mydata_has_words_for_every_table_that_names_a_person_in_a_server(table):
    personal = {each.name for each in every_table() if {"person", "server"} <= {*each.c.keys()}}
    assert personal - {"names"} <= wordings(table.parlor.services).keys()


async def test_mydata_in_a_channel_keeps_to_its_server(table, monkeypatch):
    await table.play(GAME)
    origin = table.room._origin
    monkeypatch.setattr(table.room, "_origin", lambda *a, **k: origin(*a, **k) | {"server": "terminal:other"})
    assert "I keep nothing about you here" in (await table.play("zebedee: /parlor mydata")).to("zebedee")
    assert "3 points" in (await table.play("zebedee dm: !mydata")).to("zebedee")


async def test_forget_leaves_no_trace_of_a_person_and_keeps_the_others(table):
    await table.play(EVERYTHING)
    assert len(mentioning(await dump(table.parlor), "zebedee")) > 5
    await table.play("zebedee: /parlor forget")
    assert "standings" in mentioning(await dump(table.parlor), "zebedee")
    assert "erased" in (await table.play("zebedee press: Erase it all")).to("zebedee")
    assert mentioning(await dump(table.parlor), "zebedee") == []
    assert "Your rank: 1" in (await table.play("ann: /wow leaderboard")).to("ann")


async def test_forget_waits_for_a_game_whose_results_would_bring_them_back(rig):
    await rig.play("ann: /wow start\nbob: /wow join\nann: /wow go")
    assert "still running" in (await rig.play("bob: /parlor forget")).to("bob")
    await rig.play("ann: /wow stop")
    assert "erased" in (await rig.play("bob: /parlor forget\nbob press: Erase it all")).to("bob")


async def test_a_server_is_erased_thirty_days_after_the_bot_is_removed(table):
    await table.play(EVERYTHING)
    await table.parlor.server_gone(SERVER)
    await table.wait(30 * DAY - 1)
    assert "standings" in mentioning(await dump(table.parlor), SERVER)
    await table.wait(1)
    kept = await dump(table.parlor)
    assert mentioning(kept, SERVER) == mentioning(kept, "zebedee") == []


async def test_a_server_that_takes_the_bot_back_is_welcomed_and_keeps_its_data(table):
    await table.play(GAME)
    await table.parlor.server_gone(SERVER)
    await table.wait(29 * DAY)
    await table.parlor.installed(SERVER, CHANNEL)
    await table.wait(2 * DAY)
    assert "WOW lobby" in (await table.play("ann press: Start WOW")).channel
    assert "Your rank: 2" in (await table.play("ann: /wow leaderboard")).to("ann")


async def test_only_players_and_results_outlast_a_fortnight(table):
    await table.play(f"{GAME}\nann press: Score sheet\nann dm: hello\nwait {14 * DAY}")
    kept = await dump(table.parlor)
    assert {"results", "standings"} <= kept.keys()
    assert not {"tables", "seats", "sitters", "outbox", "slots", "shelf"} & kept.keys()
    assert all("prun" in row.key or "trusted" in row.key for row in kept["seen"])


@pytest.mark.parametrize("going", ["bob: /wow leave", "ann: /wow kick @bob"])
async def test_forget_never_takes_a_running_game_from_the_others(table, going):
    await table.play(f"ann: /wow start\nbob: /wow join\n{going}\nann: /wow go")
    log = await table.play("bob: /parlor forget")
    assert "still running" in log.to("bob")
    assert log.last("bob").buttons == ()
    log = await table.play("ann: /wow stop\nbob: /parlor forget\nbob press: Erase it all")
    assert "erased" in log.to("bob")


async def test_a_long_mydata_leaves_no_copy_behind(open_rig):
    rig = await open_rig("discord")
    await rig.play(EVERYTHING + "zebedee dm: !resign\nzebedee: /wrummy start\n" * 12)
    assert "Page 2 of" in (await rig.play("zebedee dm: !mydata\nzebedee press: More")).to("zebedee")
    assert "shelf" not in mentioning(await dump(rig.parlor), "zebedee")
    await rig.play("zebedee: /parlor forget\nzebedee press: Erase it all")
    assert mentioning(await dump(rig.parlor), "zebedee") == []


async def test_forget_drops_posts_that_have_yet_to_be_sent(table):
    zebedee = table.room.person("zebedee").id
    waiting = {"nonce": Post(zebedee, notice("Your cards"))}
    await table.parlor.engine.run(lambda job: outbox.add(job.connection, "elsewhere", waiting, None))
    assert mentioning(await dump(table.parlor), "zebedee") == ["outbox"]
    await table.play("zebedee: /parlor forget\nzebedee press: Erase it all")
    assert mentioning(await dump(table.parlor), "zebedee") == []


async def test_data_from_a_game_that_is_no_longer_offered_is_shown_and_erased(table):
    await table.play(EVERYTHING)
    for name in ("wow", "wrummy"):
        del table.parlor.services.games[name]
    assert "wow, all time · 1 game" in (await table.play("zebedee: /parlor mydata")).to("zebedee")
    await table.play("zebedee: /parlor forget\nzebedee press: Erase it all")
    assert mentioning(await dump(table.parlor), "zebedee") == []


def test_erasure_knows_every_table_whatever_has_been_imported():
    script = "from bot.storage.erasure import every_table; print(*(table.name for table in every_table()))"
    found = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True)
    assert {*found.stdout.split(), "alembic_version"} == {*table_names(REVISION)}
