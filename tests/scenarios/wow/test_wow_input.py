from itertools import islice

import pytest

from games.wow.cards import Flip
from games.wow.judge import Judge
from tests.scenarios.answers import tells
from tests.scenarios.wow_tables import BREAK, WINDOW, answer, begin, cards, rounds, to_reveal, totals


async def test_a_list_from_a_phone(rig):
    await begin(rig)
    typed = r"1. Start,\n• **Street**; ||sport||/“sweet” & spl" + "\u200bit\u00a0Sórbet. sha’n’t"
    log = await to_reveal(rig, ann=typed)
    assert "❌ sha'n't: not plain letters" in log.to("ann")
    assert "ann +6 (total 6): start, street, sport, sweet, split, sorbet" in log.channel


async def test_the_list_follows_edits_and_deletions_until_the_deadline(rig):
    await begin(rig)
    await rig.play("ann dm: start\nwait 1\nann dm: sweat\nwait 1\nann edit: sport\nbob dm: sweet\nwait 1")
    assert tells(await answer(rig, "bob delete:"), "empty")
    log = await rig.play("wait 58\nann edit: statement\nwait 1")
    assert "ann +2 (total 2): start, sport" in log.channel
    assert "bob +0" in log.channel
    await rig.play(f"ann delete:\n{BREAK}")
    assert (await totals(rig))["ann"] == 2


async def test_editing_an_old_list_does_not_enter_the_new_round(table):
    await begin(table)
    await rounds(table, 1, ann="start")
    assert "changed nothing" in await answer(table, "ann edit: sport")
    assert "ann +0 (total 1)" in (await table.play(WINDOW)).channel


async def test_a_dm_with_no_round_open_gets_one_pointer_a_minute(rig):
    log = await rig.play("ann dm: start\nann dm: hello?\nann dm: anyone")
    assert [tells(seen.text, "no round") for seen in log] == [True]
    assert "/wow start" in await answer(rig, "ann dm: hi\nwait 60\nann dm: hi")


@pytest.mark.parametrize("name", ["x@everyone", "<!channel>", "**b**_o_`b`", "[x](y.com)"])
async def test_a_name_stays_text_on_every_screen(rig, name):
    await begin(rig, "rounds:1", others=name)
    await rig.play(f"{name} dm: start @everyone <!channel>")
    assert f"{name} +1 (total 1): start" in (await rig.play(WINDOW)).channel
    assert f"{name} wins" in (await rig.play(BREAK)).channel
    assert f"1. {name} · " in await answer(rig, "ann: /wow leaderboard")


async def test_a_slur_scores_nothing_and_is_never_repeated(table):
    await table.play(
        "ann: /wow start rounds:1\nfaggot: /wow join\nann: /wow go\nann dm: faggot faggggot f4ggot"
    )
    await table.play(f"ann dm: !faggot\nann dm: !appeal faggot\nann: /wow start faggot\n{WINDOW}\n{BREAK}")
    await table.play("ann press: Score sheet\nann press: Leaderboard")
    assert "❌ •••: a slur" in table.log.to("ann")
    assert not [seen for seen in table.log if "ggot" in f"{seen.text} {seen.buttons} {seen.alt}"]


@cards("B", "T")
async def test_a_rude_word_scores_behind_a_mask(table):
    await begin(table)
    log = await to_reveal(table, ann="bullshit", bob="bullshit")
    assert "ann +1 (total 1): b•••••••" in log.channel
    assert "bullshit" not in str(log + await table.play(BREAK))


async def test_a_pasted_dictionary_gets_one_refusal(rig, lexicon):
    await begin(rig)
    paste = " ".join(islice(lexicon.familiar(), 1000))
    log = await rig.play(f"ann dm: start {paste}\n" + "ann dm: sport\n" * 5 + f"bob dm: sweet\n{WINDOW}")
    assert [tells(seen.text, 100) for seen in log if tells(seen.text, "list", "full")] == [True]
    assert "ann +1 (total 1): start\nbob +1 (total 1): sweet" in log.channel


@cards("S", "S")
async def test_twenty_long_lists_are_summarised_with_the_whole_reveal_a_button_away(rig, lexicon):
    names = ["ann", *(f"player{number}" for number in range(19))]
    await begin(rig, others=" ".join(names[1:]))
    words = [word for word in Judge(lexicon, Flip("s", "s")).familiar() if lexicon.key(word) == word]
    lists = {name: " ".join(words[40 * place :][:60]) for place, name in enumerate(names)}
    log = await to_reveal(rig, **lists)
    whole = log.channel
    assert all(f"{name} +" in whole for name in names)
    label = "Whole reveal"
    while label in log[-1].buttons or label in log.buttons("channel"):
        log, label = await rig.play(f"ann press: {label}"), "More"
        whole += log.to("ann")
    assert [word for word in words[:820] if word not in whole] == []
