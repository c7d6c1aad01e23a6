from unittest.mock import AsyncMock

import pytest

from adapters.terminal.room import SERVER
from bot.core.settings import settings_of
from bot.storage import servers
from tests.rigs.storage import dump
from tests.scenarios.answers import refused, tells
from tests.scenarios.saved_games import latest

ROUND = "ann: /wow start rounds:1\nann: /wow go\nann dm: {words}\nwait 80"


async def settings_now(table):
    return await table.parlor.engine.run(lambda job: settings_of(job, SERVER))


async def test_a_servers_own_words_are_allowed_and_blocked(rig):
    log = await rig.play("""
        ann: /parlor settings
        ann press: Allow words
        ann form: Snorft, splurt
        ann press: Block words
        ann form: street
    """)
    assert tells(log.last("ann").text, "allowed", "snorft", "splurt")
    log = await rig.play(ROUND.format(words="snorft street"))
    assert "ann +1" in log.channel
    assert tells(log.to("ann"), "not allowed")


async def test_words_move_between_the_lists_and_off_them(table):
    log = await table.play("""
        ann: /parlor settings allow snorft splurt
        ann: /parlor settings block:splurt channel
        ann: /parlor settings unlist snorft
    """)
    assert tells(log.last("ann").text, "blocked", "channel", "splurt")
    assert ((kept := await settings_now(table)).allow, kept.block) == ((), ("channel", "splurt"))


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("allow snorft x-ray", "“x-ray” is not a word of two or more plain letters"),
        ("unlist snorft", "“snorft” is on neither list"),
        ("timezone Atlantis", "Atlantis"),
        ("defaults chess", "name the game first: wow or woker"),
        ("defaults wow rounds:99", "rounds must be a whole number from 1 to 16"),
        ("defaults wow quick handicap", "cannot have quick or rounds too"),
        ("defaults wow first:@bob", "cannot name a person"),
        ("channel remove", "To keep them out of this one, add the others."),
        ("colour red", "The settings are timezone, language, allow"),
        (
            "allow "
            + " ".join(f"zz{a}{b}" for a in "abcdefghijklmnopqrstu" for b in "abcdefghijklmnopqrstuvwx"),
            "500",
        ),
    ],
    ids=lambda text: text[:20],
)
async def test_a_bad_setting_is_refused_and_changes_nothing(table, typed, reason):
    before = (await table.play("ann: /parlor settings")).to("ann")
    assert reason in (await table.play(f"ann: /parlor settings {typed}")).to("ann")
    assert (await table.play("ann: /parlor settings")).to("ann") == before


async def test_the_time_zone_is_typed_as_people_say_it(table):
    assert tells((await table.play("ann: /parlor settings timezone: new york")).to("ann"), "America/New_York")
    assert (await settings_now(table)).timezone == "America/New_York"


async def test_default_options_hold_unless_others_are_typed(table):
    await table.play("ann: /parlor settings\nann press: WOW defaults\nann form: rounds:3 timer:90")
    assert "3 rounds · 90 seconds" in (await table.play("ann: /wow start\nann: /wow stop")).channel
    assert "10 rounds · 90 seconds" in (await table.play("ann: /wow start quick\nann: /wow stop")).channel
    assert "rounds:3 timer:90" in (await table.play("ann press: WOW defaults")).to("ann")
    assert "1 round · 60 seconds" in (await table.play("ann form:\nann: /wow start")).channel


async def test_games_keep_to_the_allowed_channels(table, monkeypatch):
    await table.play("ann: /parlor settings\nann press: Only this channel")
    origin = table.room._origin
    monkeypatch.setattr(
        table.room, "_origin", lambda *a, **k: origin(*a, **k) | {"channel": "terminal:#other"}
    )
    await refused(table, "bob: /wow start", "other channels")
    await table.play("ann: /parlor settings\nann press: Add this channel")
    await table.play("bob: /wow start")
    assert (await latest(table)).place == "terminal:#other"


async def test_a_named_moderator_runs_tables_but_names_nobody(rig):
    await rig.play("ann: /parlor help\ncy: /wow start")
    await refused(rig, "bob: /parlor settings", "moderator")
    assert tells((await rig.play("ann: /parlor moderator @bob")).to("ann"), "bob", "table")
    assert "Stopped" in (await rig.play("bob: /wow stop")).to("bob")
    await refused(rig, "bob: /parlor moderator @cy", "server's own")
    await rig.play("ann: /parlor moderator @bob remove")
    await refused(rig, "bob: /parlor settings", "moderator")


async def test_a_leaderboard_is_reset_only_on_a_fresh_confirmation(rig):
    await rig.play(ROUND.format(words="street"))
    ask = "ann: /parlor settings\nann press: Reset a leaderboard\nann press: Reset WOW"
    assert tells((await rig.play(ask)).to("ann"), "undone")
    assert "too old" in (await rig.play("wait 400\nann press: Erase them")).to("ann")
    assert "Your rank: 1" in (await rig.play("ann: /wow leaderboard")).to("ann")
    await rig.play(f"{ask}\nann press: Erase them")
    assert not tells((await rig.play("ann: /wow leaderboard")).to("ann"), "ann")
    assert "standings" not in await dump(rig.parlor)


async def test_the_form_for_defaults_opens_only_for_a_game(table):
    await refused(table, f"ann: /parlor defaults {'chess' * 30}", "defaults", "wow", "woker")
    assert "chess" not in table.log.to("ann")


@pytest.mark.parametrize("line", ["/wow start", "/woker weekly", "/woker practice", "/parlor settings"])
async def test_a_command_reads_the_settings_once(table, monkeypatch, line):
    read = AsyncMock(wraps=servers.read)
    monkeypatch.setattr(servers, "read", read)
    await table.play(f"ann: {line}")
    assert read.await_count == 1


async def test_the_only_channel_for_games_cannot_be_removed(table):
    await table.play("ann: /parlor settings channel add")
    await refused(table, "ann: /parlor settings channel remove", "no channel")
