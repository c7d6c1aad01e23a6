"""How many messages, sounds and calls WOKER takes, and that one window is enough to play it in."""

import pytest

from bot.runtime.outbound.sender import Sender
from games.woker import Stage
from tests.scenarios.saved_games import saved
from tests.scenarios.woker_deals import TWO, everything, held, pot, scores, stack

FOUR = "ann: /woker start {}\nbob press: Join\ncy press: Join\ndee press: Join\nann: /woker go"
NAMES = ("ann", "bob", "cy", "dee")
DRAW = "planetsqv wokertans ox"


async def play_hand(rig, bet="check", answer="check", words=("to", "xyzzy", "at", "!done")):
    """Everyone plays one hand by DM. Each round's first seat says `bet`, and the others `answer`."""
    while (state := await saved(rig)).stage is not Stage.BREAK:
        names = [NAMES[seat] for seat in state.awaited]
        if state.stage is Stage.BETTING:
            lines = ["wait 10", f"{names[0]} dm: {answer if state.hand.betting.highest else bet}"]
        else:
            said = ["!keep"] if state.stage is Stage.EXCHANGE else words
            lines = [f"{name} dm: {text}" for text in said for name in names]
        await rig.play("\n".join(lines))
        if state.stage is Stage.WRITING:
            await rig.wait(2 if "!done" in words else state.options.writing_seconds + 2)
    await rig.wait(12)


def buttons_in_sight(table, name):
    shown = table.room.visible(table.room.person(name))
    return {button.label for each in shown for row in each.screen.buttons for button in row}


@pytest.mark.parametrize(("options", "a_hand"), [("draw", 2), ("stud betting", 3)])
@pytest.mark.parametrize("platform", ["discord", "slack"])
async def test_a_hand_sends_each_player_few_new_messages(open_rig, platform, options, a_hand):
    rig = await open_rig(platform)
    await rig.play(FOUR.format(f"{options} hands:2"))
    for _ in range(2):
        await play_hand(rig, "bet 5", "call")
    for name in NAMES:  # The podium is the other one.
        assert 2 + 1 <= sum(seen.in_dm for seen in rig.log.new(name)) <= 2 * a_hand + 1
    assert len(rig.log.sounds("channel")) <= 2


@pytest.mark.parametrize(
    ("options", "most"),
    [("draw", 22), ("stud", 15), ("holdem", 15), ("draw betting", 46)],
)
async def test_a_hand_by_dm_takes_few_calls(table, monkeypatch, options, most):
    await table.play(FOUR.format(options))
    await play_hand(table, words=["to"])
    calls, prepared = [], Sender._prepared  # It runs once for each call.
    monkeypatch.setattr(Sender, "_prepared", lambda *args: calls.append(1) or prepared(*args))
    await play_hand(table, words=["to"])
    assert 0 < len(calls) <= most


async def test_a_turn_reaches_its_player_when_slack_has_no_edits_left(open_rig):
    rig = await open_rig("slack")
    await rig.play(FOUR.format("stud betting"))
    while (state := await saved(rig)).stage is Stage.BETTING:  # 100 edits in no time at all.
        name = NAMES[state.awaited[0]]
        assert "Fold" in rig.log.last(name).buttons
        await rig.play(f"{name} dm: {'call' if state.hand.betting.highest else 'bet 5'}")


async def test_only_cards_and_a_turn_that_silence_would_fold_make_a_sound(table):
    await table.play(FOUR.format("stud betting"))
    assert [len(table.log.sounds(name)) for name in NAMES] == [1] * 4
    for line, called in [("bob dm: check", []), ("cy dm: bet 5", ["dee"]), ("dee dm: raise 10", ["ann"])]:
        log = await table.play(line)
        assert [name for name in (*NAMES, "channel") if log.sounds(name)] == called


async def test_the_call_for_words_sounds_and_becomes_the_showdown(table):
    log = await table.play(TWO.format("") + "\nann dm: keep\nbob dm: keep\nwait 62")
    assert (len(log.sounds("ann")), len(log.sounds("bob"))) == (2, 1)  # Bob's own move ended the exchange.
    assert not {"Keep all", "Done", "Enter words"} & buttons_in_sight(table, "ann")


async def test_someone_who_plays_in_the_channel_gets_no_more_dms(rig, monkeypatch):
    stack(monkeypatch, DRAW)
    await rig.play(TWO.format("betting hands:2") + "\nbob: /woker cards\nbob press: Check\nann dm: check")
    hand = "bob press: My cards\nbob press: Keep all\nann dm: keep\nbob press: Bet 5\nann dm: call"
    log = await rig.play(f"{hand}\nbob press: Enter words\nbob form: woker\nwait 62\nwait 12")
    assert await scores(rig) == (0, 22)
    assert not any(seen.in_dm for seen in log if seen.to == "bob")


async def test_the_dm_shows_the_bets_the_shared_cards_and_the_showdown(table, monkeypatch):
    stack(monkeypatch, "siiii eeeee ooooo uuuuu camp")
    await table.play(FOUR.format("holdem betting"))
    log = await table.play("bob dm: bet 17")
    assert all("bob bet 17" in log.last(name).text for name in NAMES)
    assert [name for name in NAMES if "Fold" in log.last(name).buttons] == ["cy"]
    log = await table.play("cy dm: fold\ndee dm: call\nann dm: call")
    assert all("C A M P" in log.last(name).text for name in NAMES)
    log = await table.play("bob dm: check\ndee dm: check\nann dm: check\nann dm: scamp\nwait 62")
    assert all("scamp" in log.last(name).text and "71" in log.last(name).text for name in NAMES)


async def test_the_channel_has_a_turns_buttons_unless_everyone_plays_by_dm(table):
    await table.play(TWO.format("holdem betting"))
    assert "Check" in table.log.last("channel").buttons
    await play_hand(table)
    assert table.log.last("channel").buttons == ("My cards",)
    assert not (await table.play("ann dm: check")).channel
    assert "Call 5" in (await table.play("bob: /woker bet 5\nann dm: raise 10")).last("channel").buttons


async def test_a_partners_moves_are_shown_as_they_happen(table, monkeypatch):
    stack(monkeypatch, DRAW)
    await table.play("ann: /woker start teams\nbob press: Join\ncy press: Join\nann: /woker go")
    shown = (await table.play("bob dm: q v")).last("ann")
    assert ("P L A N E T S O X" in shown.text, shown.buttons, shown.new) == (True, (), False)
    log = await table.play("cy dm: keep\nbob dm: planets xyzzy")
    assert "planets" in log.last("ann").text
    assert "xyzzy" not in log.to("ann")
    assert "planets 8" not in everything(log, "cy")


async def test_each_word_gets_its_verdict_once(rig, monkeypatch):
    stack(monkeypatch, DRAW)
    await rig.play("ann: /woker start\nann: /woker go\nann dm: keep")
    verdicts = [(await rig.play(f"ann dm: {word}")).last("ann").text for word in ("xyzzy", "plan", "dog")]
    named = [[word for word in ("xyzzy", "plan 5", "dog") if word in text] for text in verdicts]
    assert named == [["xyzzy"], ["plan 5"], ["plan 5", "dog"]]


async def test_a_turn_that_runs_out_leaves_no_buttons_behind(table):
    await table.play(TWO.format("") + "\nwait 32")
    assert "Keep all" not in buttons_in_sight(table, "ann")
    assert len(table.log.sounds("ann")) == 2


@pytest.mark.parametrize(("computers", "seconds", "pictured"), [(1, 12, True), (3, 12, True), (7, 16, False)])
async def test_a_showdown_has_a_line_for_each_hand_and_time_to_read_them(table, computers, seconds, pictured):
    await table.play("ann: /woker start stud\n" + "ann: /woker bot easy\n" * computers + "ann: /woker go")
    shown = (await table.play("ann dm: !done")).last("channel")
    assert len(shown.text.split("\n")) <= (computers + 1) + 3  # With the title, totals and footer.
    assert all(f"{points:+}" in shown.text for points in await scores(table))
    assert (shown.alt is not None) == pictured
    await table.play(f"wait {seconds - 1}")
    assert (await saved(table)).stage is Stage.BREAK
    await table.play("wait 1")
    assert (await saved(table)).stage is Stage.WRITING


async def test_a_picture_takes_the_place_of_its_text(open_rig, monkeypatch):
    stack(monkeypatch, DRAW)
    rig = await open_rig("discord")
    hand = (await rig.play(TWO.format(""))).last("ann")
    showdown = (await rig.play("ann dm: keep\nbob dm: keep\nann dm: planets\nwait 62")).last("channel")
    for shown, fact in [(hand, "P L A N E T S Q V"), (hand, "Q 6"), (showdown, "planets 8 +3 for length")]:
        assert (fact in shown.alt, fact in shown.text) == (True, False)


async def test_the_exchange_is_no_way_to_try_words(table, monkeypatch):
    stack(monkeypatch, DRAW)
    await table.play(TWO.format(""))
    for word, guess in [("planets", "plenats"), ("zax", "zix")]:
        assert await table.play(f"ann dm: {word}") == await table.play(f"ann dm: {guess}")
    assert ((await held(table)).discards, await pot(table)) == (None, 0)


async def test_a_showdown_that_would_be_out_of_view_is_a_new_and_silent_message(table):
    await table.play(TWO.format("") + "\nann dm: keep\nbob dm: keep\nbob dm: to\nbob dm: at\nbob dm: in")
    log = await table.play("ann dm: to\nwait 62")
    (showdown,) = log.new("bob")
    assert ("Showdown" in showdown.text, showdown.notified) == (True, False)
    assert not [seen for seen in log.new("ann") if "Showdown" in seen.text]
