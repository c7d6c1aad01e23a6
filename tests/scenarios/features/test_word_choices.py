"""Everyday words, very rare ones, and the refused words that a moderator sees."""

from sqlalchemy import select

from bot.storage.words.refused import refused_words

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
