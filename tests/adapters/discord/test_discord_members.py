"""Someone who has left a server can still DM the bot, and press the buttons there."""

import pytest

from bot.chat.members import FRESH_SECONDS
from tests.rigs.discord_sim import refusal
from tests.scenarios.weekly_hands import play_hands

LEFT = "a server that you or I have left"
ASKING = "GET /guilds/*/members/*"


@pytest.mark.parametrize(
    "line", ["bob press: Next hand", "bob dm: !woker challenge", "bob dm: !woker weekly"]
)
async def test_the_challenge_is_for_members(rig, line):
    await play_hands(rig, "bob", 1)
    rig.guild.remove_member(rig.member("bob"))
    log = await rig.play(line)
    assert LEFT in log.to("bob")
    assert "Your cards" not in log.to("bob")


async def test_a_member_is_asked_after_once_in_a_while(rig):
    await play_hands(rig, "bob", 1)
    assert not rig.sim.calls(ASKING)
    assert "hand 2 of 5" in (await rig.play("bob dm: !woker weekly\nbob press: Next hand")).to("bob")
    assert len(rig.sim.calls(ASKING)) == 1
    rig.guild.remove_member(rig.member("bob"))
    assert LEFT in (await rig.play(f"wait {FRESH_SECONDS + 1}\nbob press: Next hand")).to("bob")


async def test_they_play_on_if_discord_does_not_say(rig):
    await play_hands(rig, "bob", 1)
    rig.sim.fail(ASKING, refusal(500))
    assert "hand 2 of 5" in (await rig.play("bob press: Next hand")).to("bob")


async def test_they_cannot_open_a_rematch_in_its_channel(rig):
    await rig.play("ann: /wow start\nbob: /wow join\nann: /wow go\nann: /wow stop")
    rig.guild.remove_member(rig.member("bob"))
    rig.shown = {key: message for key, message in rig.shown.items() if message.channel_id != rig.channel.id}
    log = await rig.play("bob press: Rematch")
    assert LEFT in log.to("bob")
    assert not log.channel
