from unittest.mock import AsyncMock

import pytest

from bot.storage import servers

ROUND = "ann: /wow start rounds:1\nann: /wow go\nann dm: {words}\nwait 80"


async def test_a_servers_own_words_are_allowed_and_blocked(rig):
    log = await rig.play("""
        ann: /parlor settings
        ann press: Allow words
        ann form: Snorft, splurt
        ann press: Block words
        ann form: street
    """)
    assert "Allowed words: snorft, splurt" in log.last("ann").text
    log = await rig.play(ROUND.format(words="snorft street"))
    assert "ann +1" in log.channel
    assert "not allowed here" in log.to("ann")


async def test_words_move_between_the_lists_and_off_them(table):
    log = await table.play("""
        ann: /parlor settings allow snorft splurt
        ann: /parlor settings block:splurt channel
        ann: /parlor settings unlist snorft
    """)
    assert "Allowed words: none\nBlocked words: channel, splurt" in log.last("ann").text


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
        ("colour red", "The settings are timezone, allow"),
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
    assert "Time zone: America/New_York" in (await table.play("ann: /parlor settings timezone: new york")).to(
        "ann"
    )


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
    assert "keep games to other channels" in (await table.play("bob: /wow start")).to("bob")
    await table.play("ann: /parlor settings\nann press: Add this channel")
    assert "Your lobby is open" in (await table.play("bob: /wow start")).to("bob")


async def test_a_named_moderator_runs_tables_but_names_nobody(rig):
    await rig.play("ann: /parlor help\ncy: /wow start")
    assert "Only a moderator" in (await rig.play("bob: /parlor settings")).to("bob")
    assert "can now run any table" in (await rig.play("ann: /parlor moderator @bob")).to("ann")
    assert "Stopped" in (await rig.play("bob: /wow stop")).to("bob")
    assert "Only the server's own" in (await rig.play("bob: /parlor moderator @cy")).to("bob")
    await rig.play("ann: /parlor moderator @bob remove")
    assert "Only a moderator" in (await rig.play("bob: /parlor settings")).to("bob")


async def test_a_leaderboard_is_reset_only_on_a_fresh_confirmation(rig):
    await rig.play(ROUND.format(words="street"))
    ask = "ann: /parlor settings\nann press: Reset a leaderboard\nann press: Reset WOW"
    assert "cannot be undone" in (await rig.play(ask)).to("ann")
    assert "too old" in (await rig.play("wait 400\nann press: Erase them")).to("ann")
    assert "Your rank: 1" in (await rig.play("ann: /wow leaderboard")).to("ann")
    await rig.play(f"{ask}\nann press: Erase them")
    assert "Nobody is on it yet" in (await rig.play("ann: /wow leaderboard")).to("ann")


async def test_the_form_for_defaults_opens_only_for_a_game(table):
    log = await table.play(f"ann: /parlor defaults {'chess' * 30}")
    assert log.to("ann") == "For defaults, name the game first: wow or woker."


@pytest.mark.parametrize("line", ["/wow start", "/woker weekly", "/woker practice", "/parlor settings"])
async def test_a_command_reads_the_settings_once(table, monkeypatch, line):
    read = AsyncMock(wraps=servers.read)
    monkeypatch.setattr(servers, "read", read)
    await table.play(f"ann: {line}")
    assert read.await_count == 1


async def test_the_only_channel_for_games_cannot_be_removed(table):
    log = await table.play("ann: /parlor settings channel add\nann: /parlor settings channel remove")
    assert "no channel for games" in log.to("ann")
