"""Someone who has left a server plays Wrummy on, but not for that server."""

import pytest

from tests.scenarios.wrummy_deals import SMALL, always_deal


@pytest.mark.parametrize("left", [False, True])
async def test_a_game_begun_by_dm_counts_only_for_a_member(rig, monkeypatch, left):
    always_deal(monkeypatch, SMALL)
    await rig.play("bob: /wrummy start\nbob dm: cat")
    if left:
        rig.guild.remove_member(rig.member("bob"))
    daily = (await rig.play("bob press: Daily deal")).to("bob")
    assert ("ask in one of its channels" if left else "Daily Wrummy") in daily
    result = (await rig.play("bob press: Play again\nbob dm: cat")).last("bob").text
    assert "You won!" in result
    assert ("leaderboard" in result) is not left
