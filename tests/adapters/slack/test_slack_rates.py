"""Slack's cap on a workspace's posts, for which it gives no figure."""

import pytest

from adapters.slack.api import ASSUMED_CAP, EDIT, EPHEMERAL, POST, Rates
from bot.chat.platform import Post
from bot.chat.screen import notice
from bot.support.clock import ManualClock


def after(posts, channels):
    clock = ManualClock(0)
    rates = Rates(clock)
    for number in range(posts):
        rates.posted("T1", f"C{number % channels}")
    return clock, rates


@pytest.mark.parametrize(
    ("channels", "seconds"), [(20, 8), (50, 30), (100, 60)], ids=["one large table", "ten", "twenty"]
)
async def test_receipts_spread_out_before_any_429(channels, seconds):
    assert after(ASSUMED_CAP // 3 - 1, channels)[1].spare_in("T1", "C1") == 0
    clock, rates = after(ASSUMED_CAP // 3, channels)
    await clock.advance(seconds - 1, _nothing)
    assert rates.spare_in("T1", "C1") > 0
    await clock.advance(1, _nothing)
    assert rates.spare_in("T1", "C1") == 0


async def _nothing():
    pass


@pytest.mark.parametrize(
    ("posts", "channels", "held"),
    [(120, 40, False), (120, 60, True), (50, 50, False)],
    ids=["one channel's limit", "the workspace's cap", "too few for a cap"],
)
async def test_only_a_429_for_the_workspace_lowers_its_cap(posts, channels, held):
    clock, rates = after(posts, channels)
    rates.refused("T1", POST, "C0", 1)
    await clock.advance(46, _nothing)
    waits = [rates.spare_in(*where) > 0 for where in [("T1", "C1"), ("T1", "quiet"), ("T2", "C1")]]
    assert waits == [held, False, False]


async def test_past_every_rate_verdicts_merge_and_the_reveal_is_on_time(game):
    await game.play("wait 30")
    for _ in range(100):
        elsewhere = f"slack:channel:{game.team.id}:{game.team.new_channel().id}"
        await game.parlor.services.platform.send(Post(elsewhere, notice("Hello")), "", None)
    game.slack.fail(POST, 429, retry_after=1)
    game.slack.fail(EDIT, 429, retry_after=30)
    game.slack.fail(EPHEMERAL, 429, retry_after=30)
    assert await game.play("ann dm: start\nbob dm: street\nwait 29") == []
    assert "street" in (await game.play("wait 1")).to("bob")
    assert "bob +1 (total 1): street" in (await game.play("wait 2")).channel
    assert "Round 2" in (await game.play("wait 12")).to("bob")
    await game.play("wait 20")
    assert "sport" in (await game.play("bob dm: sport")).to("bob")
