"""The messages sent and edited for one hand, among four people who play it all by DM, which costs most."""

import pytest

from bot.runtime.outbound.sender import Sender

NAMES = ("bob", "cy", "dee", "ann")  # In the order that they act.
EXCHANGE, CHECKS = "exchange", "checks"


@pytest.mark.parametrize(
    ("options", "rounds", "expected"),
    [
        ("draw", [EXCHANGE], 23),
        ("jr6", [EXCHANGE], 23),
        ("stud", [], 15),
        ("holdem", [], 15),
        ("draw betting", [CHECKS, EXCHANGE, CHECKS], 46),
        ("stud betting", [CHECKS] * 5, 74),
        ("holdem betting", [CHECKS] * 2, 39),
    ],
)
async def test_a_hand_takes_this_many_calls(table, monkeypatch, options, rounds, expected):
    await table.play(f"ann: /woker start {options}\nbob press: Join\ncy press: Join\ndee press: Join")
    calls, call = [], Sender._call
    monkeypatch.setattr(Sender, "_call", lambda *args: calls.append(1) or call(*args))
    await table.play("ann: /woker go")
    for said in [*("keep" if each is EXCHANGE else "check" for each in rounds), "to at !done"]:
        await table.play("\n".join(f"{name} dm: {said}" for name in NAMES))
    assert "Showdown" in table.log.channel
    assert len(calls) - 1 == expected  # Go also edits the lobby.


async def test_a_list_that_ends_in_done_gets_one_answer(table):
    await table.play("ann: /woker start stud\nbob press: Join\nann: /woker go")
    (answer,) = await table.play("ann dm: xyzzy !done")
    assert answer.text.endswith("❌ xyzzy: not in the dictionary\nDone. Waiting for bob.")
    assert answer.buttons == ()
