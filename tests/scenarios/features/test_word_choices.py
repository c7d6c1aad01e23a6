"""Everyday words, very rare ones, and the refused words that a moderator sees."""

import json

import pytest
from sqlalchemy import select

from bot.storage.words.refused import refused_words
from tests.scenarios.contests import apart
from tests.scenarios.wrummy_deals import SMALL, always_deal, has_won, played

ROUND = "ann: /wow start rounds:1 {options}\nann: /wow go\nann dm: {words}\nwait 120"


async def wow(table, words, options=""):
    return await table.play(ROUND.format(words=words, options=options))


async def listed(table):
    text = (await table.play("ann: /parlor refused")).last("ann").text
    return [line.split(" · ")[:2] for line in text.splitlines() if " · " in line]


async def test_a_table_can_keep_to_everyday_words(table):
    assert "ann +2" in (await wow(table, "street sprent")).channel
    log = await wow(table, "street sprent", "words:everyday")
    assert "ann +1" in log.channel
    assert "sprent: not an everyday word" in log.to("ann")


async def test_a_server_can_and_a_table_overrules_it(table):
    await table.play("ann: /parlor settings words:everyday")
    assert "ann +1" in (await wow(table, "street sprent")).channel
    assert "ann +2" in (await wow(table, "street sprent", "words:all")).channel
    assert "everyday words" in (await table.play("ann: /woker start")).channel


async def test_the_common_word_is_offered_beside_a_very_rare_one(table):
    assert "If you meant" in (await wow(table, "sprent")).to("ann")
    assert "If you meant" not in (await wow(table, "sprint")).to("ann")


async def test_a_moderator_allows_the_word_typed_most_with_a_press(rig):
    await wow(rig, "snorft splurft street zzz")
    await wow(rig, "splurft splurft")
    assert await listed(rig) == [["splurft", "2 times"], ["snorft", "1 time"]]
    await rig.play("ann press: Allow splurft")
    assert await listed(rig) == [["snorft", "1 time"]]
    assert "ann +1" in (await wow(rig, "splurft")).channel


async def test_woker_counts_no_slur_and_no_word_that_only_the_cards_refuse(table):
    await table.play("""
        ann: /woker start hands:1 variant:stud
        ann: /woker go
        wait 30
        ann dm: snorft faggot faggotx pizzazz
        wait 120
    """)
    stored = await table.parlor.engine.run(lambda job: job.connection.scalars(select(refused_words.c.word)))
    assert list(stored) == ["snorft"]


async def test_the_list_is_for_moderators_and_empties_when_dismissed_or_stale(table):
    await wow(table, "snorft")
    assert "snorft" not in (await table.play("bob: /parlor refused")).to("bob")
    assert await listed(table)
    await table.play("ann press: Dismiss these")
    assert await listed(table) == []
    await wow(table, "splurft")
    await table.play(f"wait {91 * 24 * 3600}")
    assert await listed(table) == []


EVERYDAY, ALL = "ann: /parlor settings words:everyday", "ann: /parlor settings words:all"


async def test_an_edition_keeps_the_choice_of_words_that_it_opened_with(table):
    await table.play(EVERYDAY)
    await apart.daily(table, "ann", "street sprent", 1)
    await table.play(ALL)
    await apart.daily(table, "bob", "street sprent", 1)
    await table.play(f"wait {apart.DAY}")
    await apart.daily(table, "bob", "street sprent", 1)
    assert await apart.attempts(table, "points") == [("ann", 1), ("bob", 1), ("bob", 2)]


@pytest.mark.parametrize(
    "script",
    [
        "ann: /wow duel\nann press: Start round",
        "ann: /woker duel\nann press: Start round",
        "ann: /wow practice\nann press: Start round",
        "ann: /woker practice",
        "ann: /woker challenge\nann press: Start the challenge",
        "ann: /wrummy start",
        "ann: /wrummy daily",
    ],
)
async def test_the_servers_choice_reaches_every_way_to_play(table, script, monkeypatch):
    always_deal(monkeypatch, SMALL)
    await table.play(f"{EVERYDAY}\n{script}")
    [row] = await apart.rows(table, "tables")
    assert json.loads(row.data)["options"]["words"] == "everyday"


@pytest.mark.parametrize("level", ["standard", "expert"])
async def test_an_everyday_wrummy_is_won_by_its_proof(table, level):
    await table.play(f"ann: /wrummy start {level} words:everyday")
    assert "xu" not in (await table.play("ann dm: !twos")).to("ann").split()
    await table.play("\n".join(f"ann dm: {line}" for line in (await played(table)).proof))
    assert await has_won(table)
