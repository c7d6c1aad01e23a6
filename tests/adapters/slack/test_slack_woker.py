from tests.rigs import slack_blocks
from tests.scenarios.woker_deals import TWO


async def test_no_betting_message_keeps_its_buttons(rig):
    await rig.play(TWO.format("betting") + "\nbob dm: check\nann dm: check\nann dm: keep\nbob dm: keep")
    await rig.play("bob dm: check\nann dm: check")
    thread = [shown.blocks for shown in rig.team.shown if shown.viewer is None and shown.thread]
    titles = [slack_blocks.text(blocks).split("\n")[0].split(" · ")[1] for blocks in thread]
    assert titles == ["Exchange", "Betting is closed", "Words"]
