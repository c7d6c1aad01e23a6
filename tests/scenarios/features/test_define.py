import pytest


async def test_a_word_has_its_verdict_and_its_meaning(rig):
    text = (await rig.play("ann: /parlor define Planets")).to("ann")
    assert "planets counts." in text
    assert rig.parlor.services.lexicon.define("planet") in text


@pytest.mark.parametrize(
    ("word", "answer"),
    [
        ("London", "london does not count: a name."),
        ("recieve", "Did you mean receive?"),
        ("x-ray", "x-ray does not count: not plain letters."),
        ("two words", "Give me one word."),
    ],
)
async def test_a_word_that_does_not_count_has_its_reason(table, word, answer):
    assert answer in (await table.play(f"ann dm: !define {word}")).to("ann")


async def test_nobody_looks_a_word_up_in_their_own_open_round(table):
    await table.play("ann: /wow start\nann: /wow go")
    for line in ("ann: /parlor define street", "ann dm: !define street"):
        assert "No looking words up" in (await table.play(line)).to("ann")
    assert "street counts" in (await table.play("bob: /parlor define street")).to("bob")
    assert "street counts" in (await table.play("wait 62\nann dm: !define street")).to("ann")
