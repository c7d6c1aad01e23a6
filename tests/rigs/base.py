"""What a scenario may do and see. Each platform has a rig, so one scenario runs through all of them."""

import re
from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from datetime import UTC, datetime

from bot.support.clock import ManualClock
from bot.support.seeds import SeedsFrom

START = datetime(2026, 1, 1, tzinfo=UTC).timestamp()  # A Thursday, and where simcord's clock starts.
_ACT = re.compile(r"(.+?)(?: (dm|press|form|pick|edit|delete))?:(.*)", re.DOTALL)


@dataclass(frozen=True)
class Seen:
    """A message that appeared or changed, a private reply, or a form that opened."""

    to: str  # "channel", or the name of the one person who can see it.
    text: str  # As it reads, with no markup. How a time is worded differs between platforms.
    buttons: tuple[str, ...] = ()
    alt: str | None = None
    # How it came, which may differ between platforms.
    new: bool = field(default=False, compare=False)  # A new message, and not an edit or a form.
    notified: bool = field(default=False, compare=False)  # It makes a phone sound.
    in_dm: bool = field(default=False, compare=False)
    in_thread: bool = field(default=False, compare=False)
    pinged: tuple[str, ...] = ()  # The names of the people and roles whom its mentions notified.
    links: tuple[str, ...] = ()  # Where its link buttons lead.
    file: tuple[str, str] | None = None  # The name and text of a file to download.


class Log(list):
    def to(self, name):
        """All the text that only this person saw, or that the channel saw."""
        return "\n".join(seen.text for seen in self if seen.to == name)

    def last(self, name):
        return next(seen for seen in reversed(self) if seen.to == name)

    def buttons(self, name):
        return [label for seen in self if seen.to == name for label in seen.buttons]

    def new(self, name):
        """The new messages that only this person saw, or that the channel saw."""
        return [seen for seen in self if seen.to == name and seen.new]

    def sounds(self, name):
        return [seen for seen in self if seen.to == name and seen.notified]

    @property
    def channel(self):
        return self.to("channel")


class Rig(ABC):
    """One server with one channel. People exist once named, and the first to act is a moderator."""

    def __init__(self, settings, seed):
        self.settings = settings
        self.clock = ManualClock(START)
        self.new_seed = SeedsFrom(seed)
        self.log = Log()
        self.parlor = None
        self.tables_saved = []  # Their ids, in the order of saving. The clock stands still, so times tie.

    @property
    def parlor(self):
        """The running bot's."""
        return self._parlor

    @parlor.setter
    def parlor(self, parlor):
        self._parlor = parlor
        if parlor:
            parlor.watchers.append(lambda jobs: self.tables_saved.extend(jobs[0].tables.changed))

    async def play(self, script):
        """Plays lines as `wordparlor play --script` reads them, and returns what they brought."""
        before = len(self.log)
        for line in filter(None, map(str.strip, script.split("\n"))):
            if line.startswith("wait "):
                await self.wait(float(line[5:]))
            elif line.startswith("at "):
                await self.wait(datetime.fromisoformat(line[3:]).timestamp() - self.clock.now())
            else:
                name, how, text = _ACT.fullmatch(line).groups()
                await getattr(self, how or "command")(name, text.strip().replace("\\n", "\n"))
                await self.wait(0)
        return Log(self.log[before:])

    async def restart(self, meanwhile=""):
        """Kills the bot and starts another. `meanwhile` may wait, and send, edit or delete DMs."""
        before = len(self.log)
        await self.stop()
        await self.play(meanwhile)
        await self.start()
        await self.wait(0)
        return Log(self.log[before:])

    async def wait(self, seconds):
        await self.clock.advance(seconds, self.settle)

    @abstractmethod
    async def settle(self):
        """Returns once the bot and the platform have nothing to do but wait for the clock."""

    @abstractmethod
    async def start(self): ...

    @abstractmethod
    async def stop(self): ...

    async def close(self):
        await self.stop()

    @abstractmethod
    async def command(self, name, line):
        """A slash command in the channel, typed as text: `/wow start quick first:@ann`."""

    @abstractmethod
    async def dm(self, name, text): ...

    @abstractmethod
    async def edit(self, name, text):
        """Edits their last DM."""

    @abstractmethod
    async def delete(self, name, _text): ...

    @abstractmethod
    async def press(self, name, label):
        """The newest button that they can see with that label, or else whose label starts so."""

    @abstractmethod
    async def form(self, name, text):
        """Submits the form that they have opened."""

    @abstractmethod
    async def pick(self, name, values):
        """Picks these values, parted by spaces, from the newest menu that they can see."""

    @abstractmethod
    def shut(self, name):
        """From now on, this person's DMs (or with "channel", the channel) take no posts."""
