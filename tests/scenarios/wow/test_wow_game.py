import re

import pytest

from tests.scenarios.answers import tells
from tests.scenarios.pictures import shows_every_picture
from tests.scenarios.wow_tables import answer, begin, rounds, to_reveal


async def test_duplicates_are_resolved_in_turn_order(rig):
    log = await rig.play("""
        ann: /wow start rounds:1 first:@ann
        bob press: Join
        cy: /wow join
        ann: /wow go
        ann dm: start, street, statement, sport
        bob dm: street start sweet statement
        cy press: Enter words
        cy form: start statement split
        wait 62
    """)
    assert "ann +3 (total 3): statement (2), sport" in log.channel
    assert "bob +2 (total 2): street, sweet" in log.channel
    assert "cy +2 (total 2): start, split" in log.channel
    assert "ann wins" in (await rig.play("wait 12")).channel
    board = await answer(rig, "bob press: Leaderboard")
    assert "1. ann · 0 wins · 3 points" in board
    assert "Your rank: 2" in board


async def test_the_flip_reaches_the_channel_and_each_dm_with_a_picture(rig):
    log = await begin(rig)
    for name in ("channel", "ann", "bob"):
        flip = next(seen for seen in log if seen.to == name and "Time is up" in seen.text)
        assert "Round 1 of 5" in flip.text
        assert "start with S and end with T, of 5 letters or more. 9 or more scores 2." in flip.text
        if shows_every_picture(rig):
            assert flip.alt == "A blue card, S, and a red card, T."
    assert tells(log.channel, "ann", "first")


async def test_the_receipt_lists_the_words_and_says_why_any_will_not_count(rig):
    await begin(rig)
    await rig.play("ann dm: start\nwait 20")
    receipt = await answer(rig, "ann dm: Statement salt treat sxxxt Stuart")
    assert "Time is up" in receipt
    assert receipt.split("\n")[1:-1] == [
        "✅ 2 words, up to 3 points: start, statement (2)",
        "❌ salt: must have 5 letters or more",
        "❌ treat: must start with S",
        "❌ sxxxt: not in the dictionary",
        "❌ stuart: a name",
    ]


async def test_the_form_reopens_with_its_words_and_adds_to_those_sent_by_dm(rig):
    await begin(rig)
    await rig.play("ann: /wow status\nann press: Enter words\nann form: Start, sweat\nann dm: sport")
    assert "start sweat" in await answer(rig, "ann press: Enter words")
    assert "start, sweet, sport" in await answer(rig, "ann form: start sweet")


async def test_the_reveal_leads_with_scores_and_steals_and_teaches_a_word(table, lexicon):
    await begin(table)
    await table.play("ann dm: start\nbob dm: start stoat")
    log = await to_reveal(table)
    reveal = log.last("channel")
    lines = reveal.text.split("\n")
    assert lines[:5] == [
        "Reveal · Round 1 of 5 · 🟦 S … 🟥 T",
        "ann +1 (total 1): start",
        "bob +1 (total 1): stoat",
        "✂️ ann stole start from bob.",
        f"📖 Word of the round: stoat (bob): {lexicon.define('stoat')}",
    ]
    assert re.fullmatch(
        r"  These cards had \d+ familiar words. Nobody found s\w+t, s\w+t or s\w+t.", lines[5]
    )
    assert reveal.buttons == log.last("ann").buttons == ("Next round", "Score sheet", "Whole reveal")
    assert log.last("bob").buttons == ("Score sheet", "Whole reveal")
    assert "start by ann" in log.to("bob")
    assert tells((await table.play("wait 12")).channel, "bob", "first")


async def test_the_example_is_for_a_newcomers_first_round(table):
    example = "Example: with W and R, winter would score 1 and wallpaper 2."
    log = await begin(table, "rounds:2")
    assert [example in log.to(name) for name in ("channel", "ann", "bob")] == [True, True, True]
    await table.play("cy: /wow join")
    log = await rounds(table, 1, ann="start")
    assert [example in log.to(name) for name in ("channel", "ann", "cy")] == [False, False, True]
    await rounds(table, 1, ann="start")
    assert "Example" not in str(await begin(table))


async def test_the_score_sheet_has_each_round_and_the_running_total(table):
    await begin(table, "rounds:2")
    await rounds(table, 1, ann="start", bob="statement")
    await rounds(table, 1, ann="start sport split", bob="sweet")
    sheet = (await table.play("bob press: Score sheet")).last("bob")
    rows = [re.findall(r"\+?\d+", row) for row in sheet.text.split("\n") if "+" in row]
    assert rows == [["1", "+1", "1", "+2", "2"], ["2", "+3", "4", "+1", "3"]]
    assert sheet.alt == "Score sheet, round by round. ann: 1, 3, total 4. bob: 2, 1, total 3."


async def test_status_shows_the_cards_once_and_only_ones_own_words(table):
    await begin(table)
    await table.play("ann dm: sport\nbob dm: sweet !done")
    status = await answer(table, "ann: /wow status")
    assert (status.count("🟦"), "sport" in status, "sweet" in status) == (1, True, False)
    assert tells(status, "writing", "ann")
    assert not tells(status, "writing", "bob")
    bystander = (await table.play("cy: /wow status")).last("cy")
    assert (bystander.buttons, "sport" in bystander.text) == (("Join",), False)
    await table.play("cy press: Join")
    assert tells(await answer(table, "cy: /wow status"), "next round")


async def test_rules_and_help(rig):
    assert "How to play WOW" in await answer(rig, "ann: /wow rules")
    commands = await answer(rig, "ann press: Commands")
    for name in ("start", "join", "go", "leave", "kick", "pause", "resume", "stop", "status", "leaderboard"):
        assert f"/wow {name} " in commands
    await rig.play("ann: /parlor help")
    assert "WOW lobby" in (await rig.play("ann press: Start WOW")).channel


@pytest.mark.config("")
async def test_a_standard_game_uses_up_the_red_deck(table):
    await table.play("ann: /wow start\nann: /wow bot easy\nann: /wow bot hard\nann: /wow go")
    log = await table.play(
        "ann press: Done\nann press: Next round\n" * 15 + "ann press: Done\nann press: Final"
    )
    reds = re.findall(r"Reveal · Round \d+ of 16 · 🟦 \w … 🟥 (\S+)", log.channel)
    assert " ".join(sorted(reds)) == "3 4 A/W/X C D E G H K/O/P L M N R S T Y"
    assert "Sage 🤖 wins" in log.channel
