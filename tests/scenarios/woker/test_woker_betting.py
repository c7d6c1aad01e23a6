import pytest

from tests.scenarios.pictures import shows_every_picture
from tests.scenarios.woker_deals import TWO, stack

THREE = "ann: /woker start betting {}\nbob press: Join\ncy press: Join\nann: /woker go"


async def test_draw_with_buttons_and_a_raise_of_any_amount(rig, monkeypatch):
    stack(monkeypatch, "planetsqv wokertans ox")
    log = await rig.play(TWO.format("betting hands:1"))
    assert log.last("channel").buttons == ("Check", "Bet 5", "Bet more…", "All in", "Fold", "My cards")
    log = await rig.play("bob press: Bet 5")
    assert log.last("channel").buttons[:3] == ("Call 5", "Raise to 10", "Raise more…")
    log = await rig.play("""
        ann press: Raise more…
        ann form: 33
        bob press: Call 28
        ann dm: swap q and v
        bob dm: !keep
        bob dm: check
        ann dm: !check
        ann dm: planets ox
        bob dm: woker
        wait 62
        wait 12
    """)
    assert "ann raised to 33" in log.channel
    assert "bob won the pot of 76." in log.channel
    assert "Chips: bob 238 · ann 162" in log.channel
    assert "bob · 238 chips" in log.channel


async def test_stud_has_five_rounds_of_betting(rig, monkeypatch):
    stack(monkeypatch, "plan woke er tt sa qn v s")
    await rig.play(TWO.format("stud betting hands:1"))
    log = await rig.play("bob dm: bet 10\nann dm: call\n" * 4)
    assert "ann · 155 chips · shows E T S Q" in log.channel
    assert "Words" not in log.channel
    log = await rig.play("bob dm: check\nann dm: check\nann dm: planets\nwait 62")
    assert "ann won the pot of 90." in log.channel


async def test_holdem_all_in_ends_the_game(rig, monkeypatch):
    stack(monkeypatch, "siiii eeeee camp")
    log = await rig.play(TWO.format("holdem betting") + "\nbob dm: !all in")
    assert log.last("channel").buttons == ("Call 195, all in", "Fold", "My cards")
    log = await rig.play("ann dm: call\nann dm: scamp\nwait 62\nwait 12")
    if shows_every_picture(rig):
        assert "Face up. Community: C A M P." in [seen.alt for seen in log]
    assert "ann won the pot of 400." in log.channel
    assert "ann wins" in log.channel


async def test_a_short_stack_makes_a_side_pot_and_a_tie_splits_it(table, monkeypatch):
    stack(monkeypatch, "siiii siiii slyee camp")
    await table.play(THREE.format("holdem"))
    log = await table.play("""
        bob dm: bet 100
        cy dm: call
        ann dm: fold
        bob dm: bet 5
        cy dm: fold
    """)
    assert "bob won the pot of 215: the rest folded." in log.channel
    assert "S I I I I" not in log.channel
    log = await table.play("""
        wait 12
        cy dm: all in
        ann dm: all in
        bob dm: call
        ann dm: scamp
        bob dm: scamp
        cy dm: clamps
        wait 62
    """)
    assert "cy won the main pot of 285." in log.channel
    assert "ann and bob split a side pot of 200: 100 and 100." in log.channel
    assert "Chips: cy 285 · bob 215 · ann 100" in log.channel


async def test_woker_beats_a_higher_score(table, monkeypatch):
    stack(monkeypatch, "quizjoxes wokeriiii")
    await table.play(TWO.format("betting") + "\nbob dm: all in\nann dm: call\nwait 32")
    log = await table.play("ann dm: quiz joe\nann dm: ox jo sex\nbob dm: woker\nwait 62")
    assert "ann 29" in log.channel
    assert "bob won the pot of 400.\n  A hand that spells WOKER beats" in log.channel


async def test_silence_checks_if_that_is_free_and_otherwise_folds(table):
    log = await table.play(TWO.format("betting") + "\nwait 32\nann dm: bet 10\nwait 32")
    assert "bob checked · ann bet 10 · bob folded" in log.channel


async def test_two_silent_hands_sit_a_player_out_until_they_write(table):
    await table.play(TWO.format("betting"))
    log = await table.play("wait 32\nann dm: bet 10\nwait 32\nwait 12\nann dm: bet 10\nwait 32")
    assert "Sitting out until they write again: bob." in log.channel
    log = await table.play("wait 12")
    assert "Chips: ann 215 · bob 185" in log.channel
    assert not log.to("bob")
    log = await table.play("bob press: I'm back\nwait 12\nann dm: check")
    assert "Your turn." in log.to("bob")


async def test_the_game_ends_when_no_person_has_chips(table, monkeypatch):
    stack(monkeypatch, "iiiii woker aeiou tans")
    await table.play("ann: /woker start holdem betting\nann: /woker bot hard\nann: /woker bot easy")
    log = await table.play("ann: /woker go\nann dm: all in\nwait 62\nwait 12")
    assert "Sage 🤖 wins" in log.channel
    assert "Hand 2" not in log.channel


async def test_betting_needs_a_rival(table):
    log = await table.play("ann: /woker start betting\nann: /woker go")
    assert "Betting needs at least two seats. Add a computer player" in log.to("ann")


async def test_a_betting_message_loses_its_buttons_when_its_turns_are_over(rig):
    await rig.play(TWO.format("betting") + "\nbob dm: bet 10")
    exchange = (await rig.play("ann dm: call")).last("channel")
    assert ("bob bet 10 · ann called 10" in exchange.text, exchange.buttons) == (True, ("My cards",))
    log = await rig.play("ann dm: keep\nbob dm: keep\nbob dm: check\nann dm: fold")
    log += await rig.play("wait 12\nann dm: bet 5\nann: /woker stop")
    closed = [seen for seen in log if "Betting is closed" in seen.text]
    assert [(seen.to, seen.text.split("\n")[1].strip(), seen.buttons) for seen in closed] == [
        ("channel", "bob checked · ann folded", ()),
        ("channel", "ann bet 5", ()),
    ]


async def test_cards_left_over_are_not_shown_as_a_cost(table, monkeypatch):
    stack(monkeypatch, "planetsqv wokertans")
    await table.play(TWO.format("betting") + "\nbob dm: all in\nann dm: call")
    log = await table.play("wait 32\nann dm: planets\nwait 62")
    assert "Each card in a word scores, and the rest cost nothing." in log.to("ann")
    assert "ann 11: planets 8 +3 for length · Q V left over" in log.channel


async def test_those_who_folded_share_a_line_and_the_channel_reads_each_move_once(table):
    log = await table.play(THREE.format("holdem") + "\nbob dm: fold")
    assert "ann · 195 chips\n▶ cy · 195 chips\n  Folded: bob.\n" in log.last("channel").text
    log = await table.play("cy dm: all in\nann dm: call")
    assert "Words" in log.last("channel").text
    assert "all-in" not in log.last("channel").text
    assert "ann went all-in for 195" in log.last("cy").text


SHOWN_DOWN = "\nbob dm: check\nann dm: check" * 2 + "\nann dm: scamp\nbob dm: spam\nwait 62"


async def test_the_result_of_a_shown_hand_comes_with_the_next_cards(rig, monkeypatch):
    stack(monkeypatch, "siiii seeee camp")
    log = await rig.play(TWO.format("holdem betting hands:2") + SHOWN_DOWN)
    assert "Showdown" in log.channel
    assert "You scored" not in log.to("bob")
    dealt = (await rig.play("wait 12")).last("bob").text
    assert "Your cards: S E E E E" in dealt
    assert "Last hand: 💰 ann won the pot of 10." in dealt
    assert "You scored 6: spam" in dealt
    assert "Best play in familiar words: " in dealt
    log = await rig.play("\nann dm: check\nbob dm: check" * 2 + "\nwait 62")
    assert "Last hand" not in log.to("bob")
    assert "Hand 2 of 2 · Result" in log.to("bob")


@pytest.mark.parametrize(
    "hand",
    [
        "ann: /woker pause" + "\nbob dm: check\ncy dm: check\nann dm: check" * 2,
        "bob dm: fold\ncy dm: bet 5\nann dm: call\ncy dm: check\nann dm: check",
        "bob dm: all in\ncy dm: fold\nann dm: call\nann dm: scamp",
    ],
    ids=["a pause", "a fold", "no chips left"],
)
async def test_a_result_that_no_deal_will_soon_carry_goes_at_once(table, monkeypatch, hand):
    stack(monkeypatch, "siiii eeeee ooooo camp")
    log = await table.play(f"{THREE.format('holdem')}\n{hand}\nwait 62")
    assert "Hand 1 of 10 · Result" in log.to("bob")
