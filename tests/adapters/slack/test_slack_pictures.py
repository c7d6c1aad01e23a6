import asyncio

import pytest

from adapters.slack.pictures import EDITS_A_MINUTE
from bot import art
from bot.courier import Post
from bot.picture import Card, Cards, Pile
from bot.screen import Screen
from tests.rigs import slack_blocks


def flip(rig):
    return next(shown for shown in rig.team.shown if shown.viewer is None and shown.thread)


def pictured(rig, letter, text="Look"):
    picture = Cards(letter, (Pile("", (Card(letter),)),))
    return Post(f"slack:channel:{rig.team.id}:{rig.team.channel.id}", Screen(text, picture=picture))


async def test_one_upload_serves_every_message_that_shows_it(game):
    await game.play("wait 75")
    flips = [seen for seen in game.log if "Time is up" in seen.text]
    assert len(flips) == 6
    assert all(seen.alt for seen in flips)
    assert game.slack.calls.count("upload") == 1


async def test_an_upload_that_hangs_delays_no_round(lobby):
    lobby.slack.fail("upload", hang := asyncio.Event())
    await lobby.client("ann").command("/wow go")
    await lobby.slack.hanging.wait()
    assert "Time is up" in lobby.log.channel
    hang.set()
    await lobby.wait(0)
    assert slack_blocks.image(flip(lobby).blocks)


@pytest.mark.parametrize(
    ("method", "failure"),
    [
        ("files.getUploadURLExternal", 429),
        ("upload", 500),
        ("files.completeUploadExternal", "file_uploads_disabled"),
    ],
)
async def test_a_failed_upload_leaves_the_text(lobby, method, failure):
    lobby.slack.fail(method, failure, times=9)
    log = await lobby.play("ann: /wow go")
    assert [seen.alt for seen in log if "Time is up" in seen.text] == [None] * 3


async def test_a_picture_that_cannot_be_drawn_costs_no_upload(lobby, monkeypatch):
    monkeypatch.setattr(art, "png", lambda _: None)
    assert "Time is up" in (await lobby.play("ann: /wow go")).channel
    assert "files.getUploadURLExternal" not in lobby.slack.calls


@pytest.mark.parametrize(("seconds", "shown"), [(2, True), (60, False)])
async def test_a_file_that_is_not_ready_is_tried_again_and_then_dropped(lobby, seconds, shown):
    lobby.slack.processing_seconds = seconds
    await lobby.play("ann: /wow go\nwait 59")
    assert bool(slack_blocks.image(flip(lobby).blocks)) == shown


async def test_a_deleted_file_is_uploaded_again(game):
    game.team.files.clear()
    log = await game.play("wait 75")
    assert log.last("channel").alt
    assert game.slack.calls.count("upload") == 2


async def test_pictures_leave_half_of_the_edits_to_the_games(rig):
    for number in range(40):
        await rig.parlor.house.courier.send(pictured(rig, str(number)), "", None)
    await rig.wait(0)
    assert len(rig.log) == 40
    assert rig.slack.calls.count("chat.update") == rig.slack.calls.count("upload") == EDITS_A_MINUTE


@pytest.mark.parametrize("slow", ["upload", "chat.update"])
async def test_a_slow_picture_never_undoes_an_edit(rig, slow):
    courier = rig.parlor.house.courier
    rig.slack.fail(slow, hang := asyncio.Event())
    message = await courier.send(pictured(rig, "A", "Before"), "", None)
    await rig.slack.hanging.wait()
    await courier.edit(pictured(rig, "B", "After"), message)
    hang.set()
    await rig.wait(0)
    assert slack_blocks.text(rig.team.shown[0].blocks) == "After"
