import pytest

from games.woker import Happening, Stage
from tests.scenarios.answers import refused, tells
from tests.scenarios.saved_games import saved, seat_of
from tests.scenarios.woker_deals import TWO, chips, everything, scores, stack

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
    assert await chips(rig) == (162, 238)
    assert "238 chips" in everything(log, "channel")


async def test_stud_has_five_rounds_of_betting(rig, monkeypatch):
    stack(monkeypatch, "plan woke er tt sa qn v s")
    await rig.play(TWO.format("stud betting hands:1"))
    log = await rig.play("bob dm: bet 10\nann dm: call\n" * 4)
    assert "ann · 155 chips · shows E T S Q" in log.channel
    assert (await saved(rig)).stage is Stage.BETTING
    await rig.play("bob dm: check\nann dm: check\nann dm: planets\nwait 62")
    assert await chips(rig) == (245, 155)


async def test_holdem_all_in_ends_the_game(rig, monkeypatch):
    stack(monkeypatch, "siiii eeeee camp")
    log = await rig.play(TWO.format("holdem betting") + "\nbob dm: !all in")
    assert log.last("channel").buttons == ("Call 195, all in", "Fold", "My cards")
    log = await rig.play("ann dm: call\nann dm: scamp\nwait 62\nwait 12")
    assert "C A M P" in everything(log, "channel")
    assert (await chips(rig), (await saved(rig)).stage) == ((400, 0), Stage.OVER)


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
    assert await chips(table) == (195, 310, 95)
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
    assert tells(log.channel, "cy", "main pot", 285)
    assert tells(log.channel, "ann", "bob", "side pot", 200, 100)
    assert await chips(table) == (100, 215, 285)


async def test_woker_beats_a_higher_score(table, monkeypatch):
    stack(monkeypatch, "quizjoxes wokeriiii")
    await table.play(TWO.format("betting") + "\nbob dm: all in\nann dm: call\nwait 32")
    log = await table.play("ann dm: quiz joe\nann dm: ox jo sex\nbob dm: woker\nwait 62")
    assert (await scores(table), await chips(table)) == ((29, 22), (0, 400))
    assert "WOKER beats" in log.channel


async def test_silence_checks_if_that_is_free_and_otherwise_folds(table):
    await table.play(TWO.format("betting") + "\nwait 32\nann dm: bet 10\nwait 32")
    moves = [event.what for event in (await saved(table)).hand.log if event.seat == 1]
    assert moves == [Happening.CHECK, Happening.FOLD]


async def test_two_silent_hands_sit_a_player_out_until_they_write(table):
    await table.play(TWO.format("betting"))
    log = await table.play("wait 32\nann dm: bet 10\nwait 32\nwait 12\nann dm: bet 10\nwait 32")
    assert tells(log.channel, "sitting out", "bob")
    assert (await seat_of(table, "bob")).resting
    log = await table.play("wait 12")
    assert await chips(table) == (215, 185)
    assert not log.to("bob")
    log = await table.play("bob press: I'm back\nwait 12\nann dm: check")
    assert "Check" in log.last("bob").buttons


async def test_the_game_ends_when_no_person_has_chips(table, monkeypatch):
    stack(monkeypatch, "iiiii woker aeiou tans")
    await table.play("ann: /woker start holdem betting\nann: /woker bot hard\nann: /woker bot easy")
    log = await table.play("ann: /woker go\nann dm: all in\nwait 62\nwait 12")
    assert "Sage 🤖 wins" in log.channel
    assert len((await saved(table)).sheet) == 1


async def test_betting_needs_a_rival(table):
    await table.play("ann: /woker start betting")
    await refused(table, "ann: /woker go", "two seats", "computer player")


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
    assert tells(log.last("cy").text, "ann", "all-in", 195)


@pytest.mark.parametrize(
    "hand",
    [
        "ann: /woker pause" + "\nbob dm: check\ncy dm: check\nann dm: check" * 2,
        "bob dm: fold\ncy dm: bet 5\nann dm: call\ncy dm: check\nann dm: check",
        "bob dm: all in\ncy dm: fold\nann dm: call\nann dm: scamp",
    ],
    ids=["a pause", "a fold", "no chips left"],
)
async def test_every_player_is_sent_the_showdown(table, monkeypatch, hand):
    stack(monkeypatch, "siiii eeeee ooooo camp")
    log = await table.play(f"{THREE.format('holdem')}\n{hand}\nwait 62")
    assert "Score sheet" in log.last("bob").buttons
