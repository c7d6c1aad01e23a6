"""One game's channel and players, and all that they have been shown there."""

import asyncio
import re
from dataclasses import dataclass
from itertools import count

_numbers = count(1)


@dataclass(eq=False)
class Shown:
    text: str
    buttons: dict  # By label, each a function that presses it.
    message: object  # The same for a message and each edit of it.
    new: bool
    at: float = 0


class Room:
    """A platform's subclass adds `command`, `dm` and `change`, which edits the last DM or deletes it.

    None waits for the bot: only what is shown counts.
    """

    platform = ""

    def __init__(self, seats, random, ledger):
        self.number = next(_numbers)
        self.names = [f"{name}{self.number}" for name in ("ann", "bob", "cat")[:seats]]
        self.random, self.ledger = random, ledger
        self.channel, self.private = [], {name: [] for name in self.names}
        self.acts = []
        self._changed = asyncio.Event()

    def show(self, viewer, shown):
        shown.at = asyncio.get_running_loop().time()
        (self.private[viewer] if viewer else self.channel).append(shown)
        self._changed.set()

    def note(self, name, act):
        self.acts.append((asyncio.get_running_loop().time(), f"{name} does: {act}"))

    async def until(self, found, seconds=None):
        """What `found` gives once that is true, or None when the time is up."""
        try:
            async with asyncio.timeout(seconds):
                while not (result := found()):
                    self._changed.clear()
                    await self._changed.wait()
        except TimeoutError:
            return None
        return result

    async def insist(self, act, found):
        """Commands and presses are lost while no bot is running, so a person tries again."""
        while not (result := found()):
            act()
            await self.until(found, self.random.uniform(4, 8))
        return result

    async def think(self):
        await asyncio.sleep(self.random.uniform(0.3, 2))

    def breach(self, kind, what):
        self.ledger.breach(kind, f"{self.platform}, room {self.number}: {what}")

    def transcript(self):
        seen = [
            (shown.at, f"to {viewer}{'' if shown.new else ', edited'}:\n{shown.text}")
            for viewer, screens in (("channel", self.channel), *self.private.items())
            for shown in screens
        ]
        return "".join(f"── {at:.2f} {what}\n" for at, what in sorted(seen + self.acts))


def matching(screens, pattern):
    return [found for shown in screens if (found := re.search(pattern, shown.text, re.MULTILINE))]


def latest(screens, pattern):
    return next((shown for shown in reversed(screens) if re.search(pattern, shown.text, re.MULTILINE)), None)
