import asyncio

import pytest

from tests.scenarios.answers import tells
from tests.scenarios.saved_games import latest, seated
from tests.scenarios.woker_deals import TWO, chips, held, pot, scores, stack


@pytest.fixture(autouse=True)
def _known_deal(monkeypatch):
    stack(monkeypatch, "planetsqv wokertans ox")


async def test_each_bad_exchange_is_answered_and_changes_nothing(table):
    await table.play(TWO.format(""))
    for text, answer in [
        ("p l a n e t", "You can exchange up to 5 cards, and that is 6."),
        ("q z", "You have no Z to exchange."),
        ("!q z", "You have no Z to exchange."),
        ("1 2", "Name the cards to exchange by their letters"),
        ("plan", "Words come later."),
        ("?", "Words come later."),
        ("call", "This game has no betting."),
        ("!raise 20", "This game has no betting."),
    ]:
        log = await table.play(f"ann dm: {text}")
        assert answer in log.to("ann")
        assert not log.channel
        assert "Keep all" in log.last("ann").buttons or text.startswith("!")
    await table.play("ann dm: Q, V.")
    assert (await held(table)).cards == "planetsox"


async def test_an_exchange_that_spells_a_word_is_a_button_away(table):
    await table.play(TWO.format("") + "\nann dm: at\nann press: Exchange A T")
    assert (await held(table)).discards == "at"


async def test_each_bad_bet_is_answered_and_changes_nothing(table):
    await table.play(TWO.format("betting") + "\nbob dm: bet 20")
    for line, answer in [
        ("bob dm: raise 50", "It is not your turn. Waiting for ann."),
        ("bob: /woker fold", "It is not your turn."),
        ("ann dm: check", "You cannot check: it costs 20 to call."),
        ("ann dm: raise 30", "You can raise to between 40 and 195."),
        ("ann dm: raise 500", "You can raise to between 40 and 195."),
        ("ann dm: !raise", "Say how much, from 40 to 195"),
        ("ann dm: planets", "words come later"),
        ("ann dm: !keep", "It is your turn to bet"),
        ("cy press: Call", "You are not in this game."),
    ]:
        log = await table.play(line)
        assert answer in log.to(line[:3].strip())
        assert not log.channel
    await table.play("ann dm: call")
    assert await pot(table) == 50


async def test_an_old_call_does_not_match_a_newer_raise(table):
    await table.play(TWO.format("betting") + "\nbob dm: bet 10")
    ann = table.room.person("ann")
    shown = next(s for s in table.room.visible(ann) if s.viewer is None)
    await table.play("ann dm: raise 20\nbob dm: raise 100")
    await table.room.push(ann, shown.screen.buttons[0][0].action, shown)
    assert tells(table.log.last("ann").text, "moved on")
    assert await chips(table) == (175, 95)


async def test_partners_who_bet_at_one_instant_make_one_bet(table):
    await table.play("ann: /woker start betting teams\nbob press: Join\ncy press: Join\nann: /woker go")
    await table.play("cy dm: bet 10")
    await asyncio.gather(table.dm("ann", "raise 30"), table.dm("bob", "raise 50"))
    await table.play("wait 0")
    assert await chips(table) == (165, 185)
    assert tells(table.log.to("bob"), "not your", "turn")


async def test_leaving_on_ones_turn_folds_and_coming_back_brings_no_fresh_chips(rig):
    await rig.play(TWO.format("betting") + "\nbob: /woker leave")
    assert await chips(rig) == (205, 195)
    log = await rig.play("bob: /woker join\ncy: /woker join\nwait 12")
    assert await chips(rig) == (200, 190)
    assert tells(log.to("cy"), "new players")
    assert await seated(rig) == ["ann", "bob"]


async def test_coming_back_brings_no_fresh_hand(table):
    await table.play(TWO.format("") + "\nann dm: q v\nann: /woker leave\nann: /woker join\nann dm: o x")
    assert (await held(table)).cards == "planetsox"


async def test_a_restart_loses_no_bet_and_reads_the_one_sent_meanwhile(rig):
    await rig.play(TWO.format("betting") + "\nbob dm: bet 20\nwait 1")
    await rig.restart("ann dm: raise 60\nwait 100")
    assert await pot(rig) == 90
    await rig.play("wait 20\nbob dm: call")
    assert await pot(rig) == 130


async def test_when_everyone_is_silent_the_table_closes(table):
    log = await table.play(TWO.format("betting") + "\nwait 3600")
    assert tells(log.channel, "2 hands", "silent")
    assert (await latest(table)).over
    await table.play("ann: /woker start")
    assert (await latest(table)).in_lobby


async def test_words_follow_edits_and_deletions(table):
    await table.play(TWO.format("") + "\nwait 32\nann dm: plan")
    for line, points in [("ann edit: planets", 1), ("ann delete:", -18)]:
        assert f"{points} point" in (await table.play(line)).to("ann")
        assert (await held(table)).play.score == points


async def test_a_late_list_is_told_what_it_would_have_scored_and_changes_nothing(table):
    await table.play(TWO.format("") + "\nann dm: q v\nbob dm: keep\nann dm: ox\nwait 62")
    assert tells((await table.play("ann dm: planets")).to("ann"), "would have", 19)
    assert (await scores(table))[0] == -2
    assert "would have" not in (await table.play("bob dm: xyzzy")).to("bob")


async def test_a_deleted_dm_is_no_exchange(table):
    await table.play(TWO.format("") + "\nann dm: z\nann delete:\nann dm: q v")
    assert (await held(table)).discards == "qv"


async def test_a_flood_gets_one_refusal(table):
    await table.play(TWO.format("") + "\nwait 32")
    flood = [" ".join(f"{a}{b}{c}" for b in "abcdefghijk" for c in "abcdefghijk") for a in "xyz"]
    log = await table.play("\n".join(f"ann dm: {words}" for words in flood))
    assert len(log) == 1
    assert tells(log.to("ann"), "list", "closed")


async def test_each_partner_has_fifteen_misses_and_leaving_brings_no_more(table):
    await table.play("ann: /woker start teams\nbob press: Join\ncy press: Join\nann: /woker go\nwait 32")
    guesses = " ".join(f"zz{letter}" for letter in "abcdefghijklmno")
    await table.play(f"ann dm: plan {guesses}\nann delete:\nann: /woker leave\nann: /woker join")
    await table.play("ann dm: planets\nbob dm: plants\nwait 62")
    assert [word.word for word in (await held(table)).play.words] == ["plants"]


async def test_rude_words_are_masked_and_slurs_never_repeated(table, monkeypatch, lexicon):
    slur = next(word for word in sorted(lexicon._tables.slurs) if len(word) == 5)
    stack(monkeypatch, f"tihs{slur[::-1]} eeeeeeeee")
    await table.play(TWO.format("hands:1"))
    log = await table.play(f"bob dm: {slur}\nbob dm: keep {slur}\nwait 32\nann dm: shit {slur}\nwait 62")
    said = "".join(seen.text + (seen.alt or "") for seen in log)
    assert "•••: a slur" in said
    assert "s••• 5" in log.channel
    assert slur not in said.lower().replace(" ", "")
    assert "shit" not in said
