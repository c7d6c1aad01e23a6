"""Where the bot has no public address, the text goes alone."""

import pytest

from tests.scenarios.woker_deals import TWO

WOW = "ann: /wow start\nbob press: Join\nann: /wow go\nann dm: street"


@pytest.mark.parametrize("script", [WOW, TWO.format("draw"), "ann: /wrummy start\nann dm: draw"])
async def test_no_picture_is_shown_or_costs_a_call(rig, script):
    await rig.play(f"{script}\nwait 120")
    assert rig.log.to("ann")
    assert not [call for call in rig.slack.calls if "upload" in call.lower()]
    assert not [seen for seen in rig.log if seen.alt]
