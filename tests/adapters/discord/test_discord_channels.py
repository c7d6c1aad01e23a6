"""Threads, and servers that keep games to one channel."""

import pytest
from simcord.enums import ChannelType

from adapters.discord import permissions

KEEP_TO_HERE = "ann: /parlor settings\nann press: Only"


def enter_thread(rig, kind=ChannelType.PUBLIC_THREAD):
    """Gives simcord's record of the thread. Discord tells the bot of a private one only when it is added."""
    public = kind == ChannelType.PUBLIC_THREAD
    thread = rig.sim.backend.create_thread(
        rig.channel.id, "thread", rig.member("ann").id, type=kind, broadcast=public
    )
    (rig.channel,) = rig.channel.threads
    return thread


async def opens_a_lobby(rig):
    return "Join" in (await rig.play("ann: /wow start")).buttons("channel")


async def test_a_private_thread_asks_for_a_mention_and_then_plays(rig):
    thread = enter_thread(rig, ChannelType.PRIVATE_THREAD)
    assert permissions.NOT_IN_THREAD in (await rig.play("ann: /wow start")).to("ann")
    assert rig.sim.calls("POST /channels/*") == []
    thread.thread_members[rig.bot.user.id] = rig.sim.backend.now_iso()
    log = await rig.play("ann: /wow start\nann: /wow go\nann dm: street\nwait 62")
    assert "street" in log.channel


async def test_removal_from_a_private_thread_in_mid_game_is_explained(rig):
    thread = enter_thread(rig, ChannelType.PRIVATE_THREAD)
    thread.thread_members[rig.bot.user.id] = rig.sim.backend.now_iso()
    await rig.play("ann: /wow start rounds:3\nann: /wow go")
    del thread.thread_members[rig.bot.user.id]
    assert "@mention me" in (await rig.play("wait 62")).to("ann")


async def test_a_locked_thread_is_named_at_the_start(rig):
    rig.sim.backend.create_thread(
        rig.channel.id, "thread", rig.member("ann").id, broadcast=False
    ).thread_metadata.locked = True
    (rig.channel,) = rig.channel.threads
    assert permissions.THREAD_CLOSED in (await rig.play("ann: /wow start")).to("ann")


async def test_deleting_a_channel_ends_the_game_in_its_thread(rig):
    parent = rig.channel
    enter_thread(rig)
    await rig.play("ann: /wow start rounds:3\nann: /wow go")
    rig.sim.backend.delete_channel(parent.id)
    assert "The channel was deleted." in (await rig.play("wait 0")).to("ann")


async def test_a_thread_of_the_chosen_channel_is_allowed_and_another_channel_is_not(rig):
    await rig.play(KEEP_TO_HERE)
    chosen, rig.channel = rig.channel, rig.guild.create_text_channel("other")
    assert not await opens_a_lobby(rig)
    rig.channel = chosen
    enter_thread(rig)
    assert await opens_a_lobby(rig)


@pytest.mark.parametrize("while_down", [False, True])
async def test_deleting_the_chosen_channel_frees_the_others(rig, while_down):
    await rig.play(KEEP_TO_HERE)
    chosen, rig.channel = rig.channel, rig.guild.create_text_channel("other")
    if while_down:
        await rig.stop()
    rig.sim.backend.delete_channel(chosen.id)
    if while_down:
        await rig.start()
    await rig.wait(0)
    assert await opens_a_lobby(rig)


async def test_a_restart_keeps_a_chosen_channel_that_still_exists(rig):
    await rig.play(KEEP_TO_HERE)
    await rig.restart()
    rig.channel = rig.guild.create_text_channel("other")
    assert not await opens_a_lobby(rig)
