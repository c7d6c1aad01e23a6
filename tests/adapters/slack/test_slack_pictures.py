import asyncio

import pytest
from msgspec.structs import replace

from adapters.slack.pictures import DM_EDITS_A_MINUTE, EDITS_A_MINUTE
from bot import art
from bot.chat.picture import Card, Cards, Pile
from bot.chat.platform import Post
from bot.chat.screen import Screen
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


@pytest.mark.config("")
async def test_the_next_flip_is_uploaded_unseen_in_the_break_and_needs_no_edit(rig):
    rig.slack.processing_seconds = 1
    await rig.play("ann: /wow start\nbob press: Join\nann: /wow go\nwait 61")
    rig.slack.calls.clear()
    assert [seen.alt for seen in await rig.play("wait 12") if seen.alt] == []
    assert rig.slack.calls.count("upload") == 1
    rig.slack.calls.clear()
    assert [seen.alt[:11] for seen in await rig.play("wait 1")] == ["A blue card"] * 3
    assert rig.slack.calls == ["chat.postMessage"] * 3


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


async def test_a_picture_that_a_channel_refuses_ends_no_game(game):
    await game.play("wait 73")
    game.slack.fail(
        "chat.postMessage", "slack_connect_file_link_sharing_blocked", channel=game.team.channel.id
    )
    assert "Time is up" in (await game.play("wait 2")).channel


async def test_once_a_file_has_needed_time_a_picture_costs_one_edit(rig):
    rig.slack.processing_seconds, edits = 1, []
    for letter in "AB":
        rig.slack.calls.clear()
        await rig.parlor.services.platform.send(pictured(rig, letter), "", None)
        await rig.wait(5)
        edits.append(rig.slack.calls.count("chat.update"))
    assert ([seen.alt for seen in rig.log], edits) == (["A", "B"], [2, 1])


async def test_a_picture_for_one_person_goes_only_while_edits_are_plentiful(rig):
    platform = rig.parlor.services.platform
    to_ann = replace(pictured(rig, "A"), to=f"slack:user:{rig.team.id}:{rig.team.user('ann').id}")
    plain = replace(pictured(rig, ""), screen=Screen("Scores"))
    message = await platform.send(plain, "", None)
    for _ in range(DM_EDITS_A_MINUTE):
        await platform.edit(plain, message)
    for post in (to_ann, pictured(rig, "B"), to_ann):
        await platform.send(post, "", None)
        await rig.wait(40)
    assert [(seen.to, seen.alt) for seen in rig.log[-3:]] == [("ann", None), ("channel", "B"), ("ann", "A")]


async def test_pictures_leave_edits_to_the_games(rig):
    for number in range(40):
        await rig.parlor.services.platform.send(pictured(rig, str(number)), "", None)
    await rig.wait(0)
    assert len(rig.log) == 40
    assert rig.slack.calls.count("chat.update") == rig.slack.calls.count("upload") == EDITS_A_MINUTE


@pytest.mark.parametrize("slow", ["upload", "chat.update"])
async def test_a_slow_picture_never_undoes_an_edit(rig, slow):
    platform = rig.parlor.services.platform
    rig.slack.fail(slow, hang := asyncio.Event())
    message = await platform.send(pictured(rig, "A", "Before"), "", None)
    await rig.slack.hanging.wait()
    await platform.edit(pictured(rig, "B", "After"), message)
    hang.set()
    await rig.wait(0)
    assert slack_blocks.text(rig.team.shown[0].blocks) == "After"
