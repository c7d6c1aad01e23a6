"""What is said to someone in a private round is something that they can do."""

import pytest

from tests.scenarios.answers import refused, tells

ROUNDS = [
    "ann: /wow practice\nann press: Start round",
    "ann: /wow daily\nann press: Start round",
    "ann: /woker duel opponent:@bob\nann press: Start round",
    "ann: /woker challenge\nann press: Start the challenge",
]


@pytest.mark.parametrize("begin", ROUNDS)
async def test_a_mistaken_command_is_pointed_to_one_that_can_be_typed(table, begin):
    await table.play(begin)
    for typed, meant in [("!stop", "!leave"), ("!quit", "!leave"), ("!laeve", "!leave"), ("!xyzzy", "!help")]:
        await refused(table, f"ann dm: {typed}", typed, meant)
        assert "/" not in table.log[-1].text


@pytest.mark.parametrize("begin", [ROUNDS[2], "ann: /woker start stud\nann: /woker go"])
async def test_a_closed_list_is_not_asked_for_more_words(table, begin):
    await table.play(begin)
    assert tells((await table.play("ann dm: zzz")).to("ann"), "more")
    guesses = " ".join(f"zz{letter}" for letter in "abcdefghijklmn")
    receipt = (await table.play(f"ann dm: {guesses}")).to("ann")
    assert (tells(receipt, "closed"), tells(receipt, "more")) == (True, False)
