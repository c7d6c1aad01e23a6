import pytest

from adapters.terminal.room import CHANNEL, SERVER


@pytest.mark.parametrize("asked", ["bob: /parlor help", "bob dm: help"])
async def test_help_leads_with_what_one_person_can_play(rig, asked):
    shown = (await rig.play(asked)).last("bob")
    for alone in ("/wow daily", "/wow practice", "/woker weekly", "/wrummy daily"):
        assert shown.text.index(alone) < shown.text.index("/wow start")
    assert shown.buttons.index("Daily WOW") < shown.buttons.index("Start WOW")
    assert len(set(shown.buttons)) == len(shown.buttons)


async def test_the_welcome_leads_with_the_same_and_turns_the_daily_on(table):
    await table.parlor.installed(SERVER, CHANNEL)
    await table.wait(0)
    assert table.log.channel.index("/wow daily") < table.log.channel.index("/wow start")
    await table.play("ann press: Turn the daily on")
    assert "Play" in (await table.play("wait 86400\nwait 43200")).buttons("channel")
    assert "Daily WOW: turns at midnight, with a post" in (await table.play("ann: /parlor settings")).to(
        "ann"
    )
