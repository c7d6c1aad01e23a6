"""Random kicks, stops, votes, pauses and leavings: every game ends, with one podium and no fault."""

from random import Random

import pytest

NAMES = ("ann", "bob", "cy", "dee")
COMMANDS = ("leave", "join", "join", "kick @{other}", "pause", "resume", "resume", "bot", "status", "stop")
DMS = ("start sweet", "statement at to", "!done", "!done", "keep", "call", "all in", "!skip", "yes", "no")


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(
    "start",
    [
        "wow start rounds:5",
        "wow start target:6",
        "woker start teams hands:5",
        "woker start stud betting hands:5",
    ],
)
async def test_the_game_ends_once(table, caplog, start, seed):
    random, game = Random(f"{start} {seed}"), start.split()[0]
    await table.play(
        f"ann: /{start}\n" + "".join(f"{name}: /{game} join\n" for name in NAMES[1:]) + f"ann: /{game} go"
    )
    for _ in range(150):
        name, other = random.sample(NAMES, 2)
        command = f"{name}: /{game} {random.choice(COMMANDS).format(other=other)}"
        lines = command, f"{name} dm: {random.choice(DMS)}", f"wait {random.choice((5, 13, 33))}"
        await table.play(random.choices(lines, (2, 8, 2))[0])
        if "Leaderboard" in table.log.buttons("channel"):
            break
    await table.play("wait 4000")
    assert table.log.buttons("channel").count("Leaderboard") == 1
    assert not [record for record in caplog.records if record.levelname == "ERROR"]
