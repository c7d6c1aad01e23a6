"""Several people do anything at all, in a seeded order."""

import logging
import re
from contextlib import suppress
from itertools import islice
from random import Random

import pytest

from games.common import Refusal
from tests.rigs.base import Log

PEOPLE = ["ann", "bob", "cy", "di"]
STARTS = ["rounds:2", "rounds:6 timer:30", "target:4", "quick lenient advanced first:@cy", "handicap quick"]
COMMANDS = [
    *["join"] * 5,
    *["go", "resume"] * 3,
    *["leave", "pause", "status", "skip", "done", "appeal", "yes", "no", "rematch", "leaderboard week"],
    *["bot hard", "kick", "kick @di", "kick sage", "join target:2", "handicap 3 @bob", "words", "strat"],
]
# The first three are valid. The lesson never names a word this short, and no computer player one this rare.
SECRETS = ["stoat", "swart", "sprat", "snorft", "sblart", "stoatt"]


async def act(table, random):
    name = random.choice(PEOPLE)
    person, words = table.room.person(name), " ".join(random.sample(SECRETS, random.randint(1, 3)))
    match random.choices(["command", "press", "write", "wait", "restart"], [30, 35, 22, 12, 1])[0]:
        case "command":
            line = random.choice([*COMMANDS, *(f"start {options}" for options in STARTS)])
            await table.play(random.choice([f"{name}: /wow {line}", f"{name} dm: !{line}"]))
        case "press":
            recent = islice(table.room.visible(person), random.choice([2, 4, 8, 200]))
            if pressable := [
                (b.action, shown) for shown in recent for row in shown.screen.buttons for b in row
            ]:
                await table.room.push(person, *random.choice(pressable))
                await table.wait(0)
        case "write":
            how = random.choice(["dm", "dm", "dm", "edit", "delete", "form", "pick"])
            with suppress(Refusal):  # They have no DM to change, or no form or menu open.
                await table.play(f"{name} {how}: {random.choice(['30', '2']) if how == 'pick' else words}")
        case "wait":
            await table.wait(random.choice([1, 5, 12, 12, 31, 62]))
        case "restart":
            await table.restart(f"{name} dm: {words}\nwait {random.choice([1, 100])}")


def leaks(log):
    """The channel's posts that show an entry between a flip and its reveal."""
    found, window_open = [], False
    for seen in log:
        if seen.to == "channel":
            window_open = seen.text.startswith("Round ") or (
                window_open and not seen.text.startswith("Reveal")
            )
            if window_open and re.search("|".join(SECRETS), str(seen)):
                found.append(seen)
    return found


@pytest.mark.parametrize("seed", range(4))
async def test_nothing_breaks_leaks_or_stays_open(table, caplog, seed):
    random = Random(seed)
    for _ in range(350):
        await act(table, random)
    played = Log(table.log)
    await table.wait(2 * 3600)

    assert [record.getMessage() for record in caplog.records if record.levelno >= logging.WARNING] == []
    assert [seen for seen in table.log if "not saved" in seen.text] == []
    assert "Reveal" in played.channel
    assert leaks(table.log) == []
    assert "No game is running here." in (await table.play("ann: /wow status")).to("ann")
    for name in PEOPLE:
        assert "You are not in a game." in (await table.play(f"{name}: /wow leave")).to(name)
