"""Pictures where the bot has no public address. The stand-in objects to one that an edit shows first."""

import asyncio

import pytest

from bot import art
from bot.chat.picture import Card, Cards, Pile
from bot.chat.platform import Post
from bot.chat.screen import Screen
from tests.rigs import slack_blocks
from tests.scenarios.woker_deals import TWO

A = Cards("A", (Pile("", (Card("A"),)),))


def flips(log):
    return [bool(seen.alt) for seen in log if "Time is up" in seen.text]


async def next_round(rig):
    """Plays on to the end of the next flip's posts."""
    log = await rig.play("wait 1")
    while not flips(log):
        log = await rig.play("wait 1")
    return flips(log)


async def test_the_first_flip_is_text_and_one_upload_serves_the_next(game):
    assert flips(game.log) == [False] * 3
    assert await next_round(game) == [True] * 3
    assert game.slack.calls.count("upload") == 1


@pytest.mark.parametrize("script", [TWO.format("draw"), "ann: /wrummy start\nann dm: draw"])
async def test_a_picture_that_is_not_known_ahead_costs_no_call(rig, script):
    await rig.play(f"{script}\nwait 120")
    assert not [call for call in rig.slack.calls if "upload" in call.lower()]
    assert not [seen for seen in rig.log if seen.alt]


async def test_only_a_post_is_the_first_to_show_a_file(rig):
    platform, channel = rig.parlor.services.platform, f"slack:channel:{rig.team.id}:{rig.team.channel.id}"
    message = await platform.send(Post(channel, Screen("Soon", coming=A)), "", None)
    await rig.wait(10)
    pictured = Post(channel, Screen("Look", picture=A))
    await platform.edit(pictured, message)
    await platform.send(
        Post(channel, pictured.screen, only=f"slack:user:T:{rig.team.user('ann').id}"), "", None
    )
    await platform.edit(pictured, await platform.send(pictured, "", None))
    assert [bool(slack_blocks.image(shown.blocks)) for shown in rig.team.shown] == [False, False, True]


async def test_an_upload_that_hangs_delays_no_post(rig):
    platform, channel = rig.parlor.services.platform, f"slack:channel:{rig.team.id}:{rig.team.channel.id}"
    rig.slack.fail("upload", hang := asyncio.Event())
    await platform.send(Post(channel, Screen("Soon", coming=A)), "", None)
    await rig.slack.hanging.wait()
    await platform.send(Post(channel, Screen("Look", picture=A)), "", None)
    hang.set()
    assert [(seen.text, seen.alt) for seen in rig.log] == [("Soon", None), ("Look", None)]


@pytest.mark.parametrize(
    ("method", "failure"),
    [
        ("files.getUploadURLExternal", 429),
        ("upload", 500),
        ("files.completeUploadExternal", "file_uploads_disabled"),
    ],
)
async def test_a_failed_upload_leaves_the_text(game, method, failure):
    game.slack.fail(method, failure, times=9)
    assert await next_round(game) == [False] * 3


async def test_a_picture_that_cannot_be_drawn_costs_no_upload(game, monkeypatch):
    monkeypatch.setattr(art, "png", lambda _: None)
    assert await next_round(game) == [False] * 3
    assert "files.getUploadURLExternal" not in game.slack.calls


async def test_a_file_that_slack_refuses_is_left_out(game):
    game.slack.processing_seconds = 60
    assert await next_round(game) == [False] * 3
