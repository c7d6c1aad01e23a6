"""Someone who has left a server can still DM the bot, and press the buttons there."""

import discord
import pytest

from bot.chat.events import Role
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


def time_out(rig, name, seconds):
    backend = rig.sim.backend
    backend.guilds[rig.guild.id].members[rig.member(name).id].timed_out_until = backend.iso_after(seconds)


async def role_of(rig, name):
    server, person = f"discord:server:{rig.guild.id}", f"discord:user:{rig.member(name).id}"
    return await rig.bot.platform.capabilities.role_of(server, person)


@pytest.mark.parametrize(
    ("permission", "role"),
    [("manage_guild", Role.MODERATOR), ("administrator", Role.MODERATOR), ("manage_messages", Role.MEMBER)],
)
async def test_only_a_moderator_of_the_whole_server_is_one_by_dm(rig, permission, role):
    held = rig.guild.create_role("role", permissions=discord.Permissions(**{permission: True}))
    rig.sim.backend.add_member_role(rig.guild.id, rig.member("cy").id, held.id)
    assert await role_of(rig, "cy") is role


async def test_a_time_out_lasts_until_its_end(rig):
    time_out(rig, "bob", 60)
    assert await role_of(rig, "bob") is Role.TIMED_OUT
    await rig.wait(61)
    assert await role_of(rig, "bob") is Role.MEMBER


@pytest.mark.parametrize("sanction", ["ban", "time-out"])
async def test_a_sanctioned_host_cannot_stop_the_game_by_dm(game, sanction):
    if sanction == "ban":
        game.guild.remove_member(game.member("ann"))
    else:
        time_out(game, "ann", 3600)
    log = await game.play("ann dm: !stop\nann dm: street\nbob dm: sport\nwait 80")
    assert "sport" in log.channel
    assert "Round 2" in log.channel
    assert "street" not in log.channel


@pytest.mark.parametrize("act", ["bob: /wow rules", f"wait {FRESH_SECONDS + 1}\nbob dm: !woker weekly"])
async def test_the_leaderboard_follows_a_new_nickname(game, act):
    await game.play("bob dm: street\nwait 200")
    await play_hands(game, "bob", 1)
    game.sim.backend.guilds[game.guild.id].members[game.member("bob").id].nick = "Bobcat"
    assert "Bobcat" in (await game.play(f"{act}\nann: /wow leaderboard")).last("ann").text


async def test_a_banned_player_who_sends_only_words_does_not_win(game):
    game.guild.remove_member(game.member("bob"))
    log = await game.play("ann dm: start\nbob dm: street\nwait 80\nann dm: start\nbob dm: sport\nwait 150")
    assert "ann wins" in log.channel
