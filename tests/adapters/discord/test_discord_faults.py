"""Discord refuses, fails or hangs, and channels and permissions go away."""

import aiohttp
import discord
import pytest

from tests.rigs.discord_sim import refusal

FAILURES = {
    "500": refusal(500),
    "429": refusal(429),
    "long 429": discord.RateLimited(40),
    "blocked by the proxy": refusal(403),
    "token reset": refusal(401),
    "connection lost": aiohttp.ServerDisconnectedError(),
    "hang": None,
}


def posts(rig):
    return f"POST /channels/{rig.channel.id}/messages"


async def until(rig, text):
    for _ in range(200):
        if text in rig.log.channel:
            return
        await rig.wait(1)
    raise AssertionError(f"The channel never saw {text}")


@pytest.mark.parametrize("failure", FAILURES)
async def test_a_late_flip_keeps_its_whole_window(lobby, failure):
    lobby.sim.fail(posts(lobby), FAILURES[failure], times=3)
    log = await lobby.play("ann: /wow go")
    assert "Round 1" not in log.channel
    await until(lobby, "Round 1")
    log = await lobby.play("wait 59\nann dm: street\nwait 3")
    assert "ann +1 (total 1): street" in log.channel


async def test_a_long_rate_limit_is_waited_out(lobby):
    lobby.sim.fail(posts(lobby), discord.RateLimited(40))
    assert "Round 1" not in (await lobby.play("ann: /wow go\nwait 39")).channel
    assert "Round 1" in (await lobby.play("wait 1")).channel


async def test_posts_keep_their_order_through_failures(game):
    game.sim.fail(posts(game), refusal(500), times=5)
    log = await game.play("ann dm: street\nwait 120")
    assert 0 <= log.channel.index("Reveal") < log.channel.index("Round 2")


async def test_a_channel_that_hangs_holds_up_no_other(lobby):
    lobby.sim.fail(posts(lobby), times=float("inf"))
    await lobby.play("ann: /wow go")
    lobby.channel = lobby.guild.create_text_channel("other")
    log = await lobby.play("cy: /wow start rounds:1\ncy: /wow go\ncy dm: sport\nwait 62")
    assert "cy +1 (total 1): sport" in log.channel


@pytest.mark.parametrize("failure", ["500", "connection lost", "hang"])
async def test_a_send_whose_answer_was_lost_is_not_posted_twice(game, failure):
    game.sim.fail(posts(game), FAILURES[failure], lands=True)
    log = await game.play("wait 110")
    assert sum("Reveal" in message.content for message in game.visible("cy")) == 1
    assert "Round 2" in log.channel


async def test_a_send_cut_short_by_a_restart_is_not_posted_twice(game):
    game.sim.fail(posts(game), lands=True)
    await game.play("wait 74")
    await game.restart()
    await game.play("wait 20")
    assert sum("Round 2" in seen.text for seen in game.log.new("channel")) == 1


@pytest.mark.parametrize("code", [40003, 40004])
async def test_a_refusal_that_passes_is_not_taken_for_closed_dms(rig, code):
    rig.sim.fail("POST /users/@me/channels", refusal(400, code))
    log = await rig.play("ann: /wow start\nann: /wow go\nwait 2")
    assert "Round 1" in log.to("ann")
    assert "cannot DM" not in log.to("ann")


@pytest.mark.parametrize(
    ("permission", "named"), [("send_messages", "Send Messages"), ("view_channel", "View Channel")]
)
async def test_a_missing_permission_is_named_at_the_start(rig, permission, named):
    rig.deny(permission)
    log = await rig.play("ann: /wow start")
    assert f"I need {named}" in log.to("ann")
    assert rig.sim.calls("POST /channels/*") == []


async def test_a_thread_needs_its_own_permission(rig):
    rig.deny("send_messages_in_threads")
    rig.sim.backend.create_thread(rig.channel.id, "thread", rig.member("ann").id)
    (rig.channel,) = rig.channel.threads
    assert "I need Send Messages in Threads" in (await rig.play("ann: /wow start")).to("ann")


async def test_a_game_plays_in_a_thread_until_that_is_deleted(rig):
    rig.sim.backend.create_thread(rig.channel.id, "thread", rig.member("ann").id)
    (rig.channel,) = rig.channel.threads
    log = await rig.play("ann: /wow start rounds:3\nann: /wow go\nann dm: street\nwait 62")
    assert "ann +1 (total 1): street" in log.channel
    rig.sim.backend.delete_channel(rig.channel.id)
    assert "The channel was deleted." in (await rig.play("wait 0")).to("ann")


async def test_a_permission_lost_in_mid_game_is_named_and_not_tried_again(game):
    game.deny("send_messages")
    assert "Send Messages" in (await game.play("wait 74")).to("ann")
    calls = len(game.sim.calls())
    await game.play("wait 7200")
    assert len(game.sim.calls()) == calls


@pytest.mark.parametrize("error", [refusal(400, 50083), refusal(403, 160005)])
async def test_a_closed_thread_ends_its_table(game, error):
    game.sim.fail(posts(game), error, times=float("inf"))
    assert "That thread is locked or archived." in (await game.play("wait 74")).to("ann")


async def test_a_deleted_channel_ends_its_table(game):
    game.sim.backend.delete_channel(game.channel.id)
    assert "The channel was deleted." in (await game.play("wait 0")).to("bob")


async def test_a_channel_deleted_while_the_bot_was_down_ends_its_table(game):
    await game.stop()
    game.sim.backend.delete_channel(game.channel.id)
    await game.start()
    await game.play("wait 62")
    assert "The channel was deleted." in game.log.to("bob")


async def test_removal_from_the_server_ends_its_tables(game):
    game.sim.backend.remove_guild(game.guild.id)
    assert "I was removed from the server." in (await game.play("wait 0")).to("bob")


async def test_a_deleted_lobby_message_is_posted_afresh(lobby):
    card = lobby.visible("cy")[0]
    lobby.sim.backend.delete_message(card.channel_id, card.id)
    assert "ann, bob, cy" in (await lobby.play("cy: /wow join")).channel
    assert lobby.visible("dee")[0].id != card.id


async def test_no_deadline_fires_while_the_gateway_is_down(game):
    game.sim.dispatch("disconnect")
    assert await game.play("wait 100") == []
    game.sim.dispatch("resumed")
    assert "in 30 seconds" in (await game.play("wait 0")).channel


async def test_commands_that_discord_did_not_take_are_declared_again(rig):
    rig.sim.backend.commands.clear()
    rig.sim.fail("PUT /applications/*/commands", refusal(500))
    await rig.restart()
    assert "lobby" in (await rig.play("wait 60\nann: /wow start")).channel
