"""Someone who never looks at the channel still knows what happened, and what to do."""

import pytest

S_AND_T = '[wow]\nfirst_cards = ["S"]\nlast_cards = ["T"]'


def woker(options, *guests):
    return "\n".join(
        [f"ann: /woker start {options}", *(f"{g}: /woker join" for g in guests), "ann: /woker go"]
    )


@pytest.mark.config(S_AND_T)
async def test_the_dm_brings_the_last_round_of_wow(rig):
    await rig.play("ann: /wow start rounds:1 first:ann\nbob: /wow join\nann: /wow go")
    told = (await rig.play("ann dm: street\nbob dm: street statement\nwait 75")).to("bob")
    assert "bob +2 (total 2): statement (2)" in told
    assert "bob wins" in told
    assert "by ann" in told


@pytest.mark.config(S_AND_T)
async def test_a_game_stopped_in_a_window_repeats_no_result(table):
    await table.play("ann: /wow start rounds:3\nbob: /wow join\nann: /wow go\nbob dm: street\nwait 80")
    told = (await table.play("ann: /wow stop")).to("bob")
    assert "ann ended it" in told
    assert "Last round" not in told


@pytest.mark.seed(3)
async def test_a_turn_warns_of_folding_only_when_a_bet_is_owed(table):
    assert "Silence folds" not in (await table.play(woker("betting", "bob"))).to("bob")
    assert "Silence folds." in (await table.play("bob dm: bet 10")).to("ann")
    assert "Betting comes next." in (await table.play("ann dm: call")).to("bob")


@pytest.mark.seed(2)
async def test_going_broke_is_announced(table):
    await table.play(woker("holdem betting hands:5", "bob", "cy"))
    shown = await table.play("bob dm: all in\ncy dm: call\nann dm: fold\nbob dm: !done\ncy dm: at !done")
    assert "You are out of chips. Stay to watch, or type !leave." in shown.to("bob")
    assert "out of chips" not in shown.to("ann")


@pytest.mark.seed(4)
async def test_a_hints_word_can_be_typed_though_it_uses_hidden_cards(table):
    await table.play("ann: /wrummy start\nwait 1\nann dm: !hint")
    assert "Hint: RIGIDITY on F3" in (await table.play("ann dm: d")).to("ann")
    assert "⚠" in (await table.play("ann dm: rigidity f1")).to("ann")
    told = (await table.play("ann dm: rigidity")).to("ann")
    assert "1 word" in told
    assert "⚠" not in told
