"""People press and type at random, leave and fall silent. Nothing breaks, and every game ends."""

import re
from contextlib import suppress
from itertools import islice
from random import Random

import pytest

from games.common import Refusal

NAMES = ("ann", "bob", "cy")
TYPED = (
    "check",
    "call",
    "keep",
    "e",
    "raise 25",
    "all in",
    "fold",
    "!done",
    "to at",
    "!cards",
    "!keep",
    "!call",
    "?",
)
COMMANDS = (
    "leave",
    "join",
    "join",
    "join",
    "cards",
    "status",
    "words",
    "done",
    "exchange e",
    "raise 10",
    "pause",
)


def something(table, random):
    name = random.choice(NAMES)
    screens = [shown.screen for shown in islice(table.room.visible(table.room.person(name)), 4)]
    labels = [b.label for screen in screens for row in screen.buttons for b in row if b.label != "Rematch"]
    return random.choice(
        [
            *[f"{name} dm: {random.choice(TYPED)}"] * 2,
            *[f"{name} press: {random.choice(labels or ['Status'])}"] * 3,
            f"{name} {random.choice(['form', 'pick', 'edit'])}: {random.choice(['20', 'e', 'all in', ''])}",
            f"{name}: /woker {random.choice(COMMANDS)}",
            f"wait {random.choice([1, 13, 33])}",
        ]
    )


@pytest.mark.parametrize(
    "options", ["draw teams", "stud", "jr6", "draw betting", "stud betting teams", "holdem betting"]
)
async def test_random_play(table, caplog, options):
    random = Random(options)
    await table.play(f"ann: /woker start {options} hands:4\nbob press: Join\ncy press: Join")
    await table.play("ann: /woker bot easy\nann: /woker go")
    for _ in range(150):
        if "is over" not in table.log.channel:
            with suppress(Refusal):
                await table.play(something(table, random))
    await table.wait(7200)
    assert not caplog.records
    assert "This game of WOKER is over." in table.log.channel
    chips = 600 if "teams" in options else 800
    for line in re.findall("Chips: (.*)", table.log.channel):
        assert sum(map(int, re.findall(r"\d+", line))) == chips
