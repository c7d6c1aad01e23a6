import asyncio
import logging

import pytest

from games.common import Refusal
from tests.rigs import slack_blocks
from tests.rigs.slack_events import EVENT, SkewedClock


def card(rig):
    return next(shown for shown in rig.team.shown if shown.viewer is None and shown.thread is None)


@pytest.mark.parametrize(
    "failure", [429, 500, 503, "internal_error", "org_login_required", "team_added_to_org"]
)
async def test_a_late_flip_keeps_its_whole_window(lobby, failure):
    lobby.slack.fail("chat.postMessage", failure, times=2, channel=lobby.team.channel.id, retry_after=2)
    assert "Time is up" not in (await lobby.play("ann: /wow go\nwait 2")).channel
    assert (await lobby.play("wait 2")).channel.count("Time is up in 60 seconds") >= 1
    assert "bob +1 (total 1): start" in (await lobby.play("wait 58\nbob dm: start\nwait 4")).channel


async def test_a_method_is_left_alone_for_as_long_as_slack_asks(game):
    methods = ["chat.update", "chat.postEphemeral", "chat.postMessage"]  # The ways of a verdict, in turn.
    for method in methods:
        game.slack.fail(method, 429, retry_after=20)
    game.slack.calls.clear()
    log = await game.play("bob dm: start\nbob dm: street\nbob dm: sport\nwait 19")
    assert (log, game.slack.calls) == ([], methods)
    assert [seen.text.count("3 words") for seen in await game.play("wait 1")] == [1]


async def test_a_card_that_must_wait_holds_up_no_round(lobby):
    lobby.slack.fail("chat.update", 429, retry_after=30)
    log = await lobby.play("cy press: Join\nann: /wow go")
    assert "Time is up" in log.channel
    assert "lobby" in slack_blocks.text(card(lobby).blocks)
    await lobby.play("wait 30")
    assert "cy 0" in slack_blocks.text(card(lobby).blocks)


async def test_twenty_players_finish_within_slacks_rates_and_limits(rig):
    rig.slack.rate_limited = True
    names = [f"player_{number}{'&' * 30}" for number in range(20)]
    words = " ".join(f"s{first}{second}xt" for first in "abcdefghi" for second in "abcdefghij")
    await rig.play(f"{names[0]}: /wow start rounds:1")
    await rig.play("\n".join(f"{name}: /wow join" for name in names[1:]))
    await rig.play(f"{names[0]}: /wow go\nwait 5")
    log = await rig.play("\n".join(f"{name} dm: statement start {words}" for name in names) + "\nwait 120")
    assert all("2 words" in log.to(name) for name in names)
    assert "🏆" in slack_blocks.text(card(rig).blocks)


async def test_a_channel_that_hangs_holds_up_no_other(lobby):
    lobby.slack.fail("chat.postMessage", hang := asyncio.Event(), channel=lobby.team.channel.id)
    await lobby.client("ann").command("/wow go")
    await lobby.slack.hanging.wait()
    elsewhere, posted, show = lobby.team.new_channel(), asyncio.Event(), lobby.slack.on_show

    def watch(shown, former):
        show(shown, former)
        if shown.channel is elsewhere and shown.viewer is None:
            posted.set()

    lobby.slack.on_show = watch
    await lobby.client("cy").command("/wow start", elsewhere)
    await posted.wait()
    assert "Time is up" not in lobby.log.channel
    hang.set()
    assert "Time is up" in (await lobby.play("wait 0")).channel


@pytest.mark.parametrize(
    ("refusal", "reason"),
    [
        ("not_in_channel", "/invite @wordparlor"),
        ("channel_not_found", "/invite @wordparlor"),
        ("is_archived", "The channel was archived."),
        ("ekm_access_denied", "An admin can let me post"),
        ("restricted_action", "An admin can let me post"),
    ],
)
async def test_a_channel_that_shuts_ends_its_table_and_says_why(game, refusal, reason):
    game.team.channel.refusal = refusal
    assert reason in (await game.play("wait 62")).to("ann")
    game.slack.calls.clear()
    await game.play("wait 7200")
    assert game.slack.calls == []
    assert reason in (await game.play("ann: /wow start")).to("ann")


@pytest.mark.parametrize("refusal", ["block_mismatch", "update_failed", "posting_to_channel_denied"])
async def test_a_refused_edit_ends_no_game(lobby, refusal):
    lobby.slack.fail("chat.update", refusal)
    assert "Reveal" in (await lobby.play("ann: /wow go\nwait 62")).channel


async def test_a_deleted_card_is_posted_afresh_and_the_game_goes_on(game):
    game.team.delete(card(game))
    assert "Reveal" in (await game.play("wait 62")).channel
    await game.play("wait 12")
    newest = next(shown for shown in reversed(game.team.shown) if shown.viewer is None and shown.thread)
    assert slack_blocks.text(newest.blocks).startswith("Round 2")
    assert newest.thread in game.team.channel.messages


async def test_a_game_outlasts_every_response_url(game):
    await game.play("ann: /wow pause\nwait 62\nwait 1700\nann: /wow resume\nwait 13\nbob dm: start")
    assert "bob wins" in (await game.play("wait 100")).channel


async def test_removal_from_the_workspace_ends_its_tables(game, meanwhile, caplog):
    await meanwhile(game.slack.deliver(EVENT, game.slack.wrapped(game.team, {"type": "app_uninstalled"})))
    assert "The app was removed from Slack" in caplog.text
    assert "WOW lobby" in (await game.play("ann: /wow start")).channel


async def test_a_persons_revoked_token_ends_nothing(game, meanwhile):
    revoked = {"type": "tokens_revoked", "tokens": {"oauth": ["U1"], "bot": []}}
    assert await meanwhile(game.slack.deliver(EVENT, game.slack.wrapped(game.team, revoked))) == []


async def test_a_game_outlasts_the_change_of_a_token(game, caplog):
    former, game.team.token = game.team.token, "xoxb-new"
    await game.play("wait 70")
    assert "Slack refused the token (invalid_auth)" in caplog.text
    assert former not in caplog.text
    game.settings.slack.bot_token = "xoxb-new"
    assert "Reveal" in (await game.restart()).channel


async def lost(rig, reason=None):
    noticed, notice = asyncio.Event(), rig.parlor.disconnected
    rig.parlor.disconnected = lambda: (notice(), noticed.set())
    await rig.slack.drop(reason)
    await noticed.wait()


async def test_no_deadline_fires_while_the_socket_is_down(game):
    await lost(game)
    await game.client("bob").dm("start")
    game.slack.fail("apps.connections.open", hang := asyncio.Event())
    assert await game.play("wait 90") == []
    hang.set()
    await game.reconnected()
    await game.wait(0)
    assert "you have your time back" in game.log.channel
    assert "bob +1 (total 1): start" in (await game.play("wait 62")).channel


async def test_a_routine_reconnection_goes_unnoticed(game):
    await game.play("wait 40")
    before = len(game.log)
    await lost(game, "refresh_requested")
    await game.reconnected()
    await game.wait(0)
    assert game.log[before:] == []
    assert "Reveal" in (await game.play("wait 22")).channel


async def test_a_refresh_with_warning_loses_no_press_and_reads_no_history(game, meanwhile):
    await game.play("wait 40")
    game.slack.calls.clear()
    game.slack.fail("apps.connections.open", hang := asyncio.Event())
    await game.slack.warn()
    await game.slack.hanging.wait()
    assert "Done" in (await meanwhile(game.client("bob").press("Done"))).to("bob")
    hang.set()
    await game.slack.connected.wait()
    for _ in range(2):  # Once down each connection.
        await game.reconnected()
    await game.slack.hang_up_oldest()
    assert "Reveal" in (await game.play("wait 22")).channel
    assert game.slack.calls.count("apps.connections.open") == 1
    assert "conversations.history" not in game.slack.calls


async def test_no_deadline_fires_on_a_silent_socket(game):
    await game.play("wait 21")
    game.slack.go_silent()
    game.slack.fail("apps.connections.open", hang := asyncio.Event())
    assert "Reveal" not in (await game.play("wait 4\nbob dm: start\nwait 60")).channel
    hang.set()
    await game.reconnected()
    assert "bob +1 (total 1): start" in (await game.play("wait 62")).channel


async def test_a_ping_waits_for_the_dm_that_came_before_its_answer(game):
    await game.restart()
    game.slack.fail("users.info", found := asyncio.Event())
    game.slack.spawn(game.client("cy").dm("start"))
    await game.slack.hanging.wait()
    pinging = asyncio.ensure_future(game.parlor.services.platform.capabilities.ping())
    await game.reconnected()
    await game.reconnected()
    assert not pinging.done()
    found.set()
    await pinging


@pytest.mark.parametrize("behind", [-5, 10, -86400])
async def test_slacks_clock_judges_the_deadline(rig, behind):
    rig.slack.clock = SkewedClock(rig.clock, behind)
    await rig.restart()
    await rig.play("ann: /wow start\nbob press: Join\nann: /wow go")
    log = await rig.play("wait 0.1\nann dm: sport\nwait 58\nbob dm: start\nwait 3.5\nbob dm: street\nwait 3")
    assert ("ann +1" in log.channel, "bob +1" in log.channel) == (True, True)


async def test_another_copy_on_socket_mode_is_named_and_a_refresh_is_not(game, caplog):
    await game.play("wait 40")
    await game.slack.warn()
    await game.reconnected()
    await game.reconnected()
    assert "another copy" not in caplog.text
    game.slack.other_connections = 1
    await game.restart()
    assert "another copy" in caplog.text


async def test_slack_dropping_events_is_logged(rig, caplog):
    news = {"type": "app_rate_limited", "team_id": rig.team.id, "minute_rate_limited": 1518467820}
    assert await rig.slack.deliver(EVENT, news)
    assert "past 30,000 events an hour" in caplog.text


async def test_socket_mode_turned_off_is_named(rig):
    await rig.slack.drop("link_disabled")
    with pytest.raises(Refusal, match="Socket Mode is off"):
        await rig.task


async def test_no_log_holds_a_token_or_a_list(game, caplog):
    for package in ("adapters", "bot"):
        caplog.set_level(logging.DEBUG, package)
    game.slack.fail("chat.update", 500)
    game.slack.fail("chat.update", "msg_blocks_too_long")
    game.slack.fail("chat.postMessage", "msg_blocks_too_long")
    await game.play("bob dm: statement\nwait 5")
    await game.restart()
    assert "msg_blocks_too_long" in caplog.text
    assert not [secret for secret in ("xoxb-", "xapp-", "statement") if secret in caplog.text]
