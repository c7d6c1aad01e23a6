"""Ways to check what someone was told that do not depend on how it is worded."""

import re

from tests.rigs.storage import dump

_GAMES_AND_SETTINGS = ("tables", "seats", "attempts", "results", "bookings", "servers", "moderators")


def tells(text, *facts):
    """Whether one line has all these names, numbers or key words, each whole, in any order and any case."""
    patterns = [re.compile(rf"(?<!\w){re.escape(str(fact))}(?!\w)", re.IGNORECASE) for fact in facts]
    return any(all(pattern.search(line) for pattern in patterns) for line in text.split("\n"))


async def refused(rig, line, *facts):
    """Plays a line that must change no game or setting, and be answered in private with these facts."""
    name = line.split(":")[0].split()[0]
    before = await dump(rig.parlor)
    log = await rig.play(line)
    after = await dump(rig.parlor)
    assert [kept for kept in _GAMES_AND_SETTINGS if before.get(kept) != after.get(kept)] == []
    assert {seen.to for seen in log} == {name}
    assert tells(log.to(name), *facts), log.to(name)
