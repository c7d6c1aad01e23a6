"""One game's channel and players, and all that they have been shown there."""

import asyncio
import re
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import count

from msgspec import json

from adapters.game_list import all_games
from adapters.settings import Settings
from bot.chat.events import Person, pressed
from tests.chaos import facts

_numbers = count(1)
_NUMBER = re.compile(r"(?<!\w)[-−]?\d+")


@dataclass(eq=False)
class Shown:
    """A message, or one edit of it. All that the checks know of wording is in `words` and `shows`."""

    text: str
    facts: facts.Facts
    actions: dict  # For each button's action, a function that presses it.
    message: object  # The same for a message and each edit of it.
    new: bool
    at: float

    @property
    def table(self):
        return self.facts.table

    @cached_property
    def state(self):
        """The game's own state. None for a lobby, and for a screen that is about no table."""
        if self.table and not self.table.in_lobby:
            return json.decode(self.table.state, type=_state_types()[self.table.game])
        return None

    @cached_property
    def words(self):
        return set(re.findall("[a-z]+", self.text.lower()))

    def shows(self, number, beside=""):
        """Whether the number is on the screen, in a line with the name `beside`."""
        lines = [line for line in self.text.splitlines() if re.search(rf"\b{beside}\b", line)]
        return str(number) in {found.replace("−", "-") for found in _NUMBER.findall("\n".join(lines))}

    def button(self, command, step=None):
        """What presses the button that runs this command, if the screen has one that is good for the step."""
        return next((press for bound, press in self._buttons(command) if step in (None, bound)), None)

    def step_of(self, command):
        """The step, or for a contest the edition, that such a button is good for."""
        return next(bound for bound, _ in self._buttons(command))

    def _buttons(self, command):
        for action, press in self.actions.items():
            request = pressed(action, key="", at=0, person=Person("", ""))
            if request.line.partition(" ")[2] == command:
                yield request.step, press


class Room:
    """A platform's subclass adds `command`, `send_dm` and `change`, which edits the last DM or deletes it.

    None waits for the bot: only what is shown counts.
    """

    platform = ""
    links = page_ports = None  # What signs a link to the page, and a function that gives the workers' ports.

    def __init__(self, seats, random, ledger, weather, tags):
        self.number = next(_numbers)
        self.names = [f"{name}{self.number}" for name in ("ann", "bob", "cat")[:seats]]
        self.random, self.ledger, self.weather = random, ledger, weather
        self.channel, self.private = [], {name: [] for name in self.names}
        self.acts = []
        self._tags = tags
        self._changed = asyncio.Event()

    @property
    def now(self):
        return asyncio.get_running_loop().time()

    def show(self, viewer, text, actions, message, *, new):
        shown = Shown(*facts.read(self._tags, text), actions, message, new, self.now)
        (self.private[viewer] if viewer else self.channel).append(shown)
        self._changed.set()

    def seen_by(self, name):
        """The screens about a table, in the order in which the bot made them."""
        screens = [shown for shown in self.channel + self.private[name] if shown.table]
        return sorted(screens, key=lambda shown: shown.facts.made)

    def button(self, name, command, step=None):
        """What presses the newest such button that they have been shown."""
        screens = sorted(self.channel + self.private[name], key=lambda shown: shown.at, reverse=True)
        return next((press for shown in screens if (press := shown.button(command, step))), None)

    def dm(self, name, text):
        """Gives what will become of the DM on its way."""
        self.note(name, text)
        with self.weather.tracking() as journey:
            self.send_dm(name, text)
        return journey

    def note(self, name, act):
        self.acts.append((self.now, f"{name} does: {act}"))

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

    async def press_until(self, name, command, found, step=None):
        """Waits for the button if they have not been shown it yet."""
        await self.until(lambda: found() or self.button(name, command, step))
        return await self.insist(lambda: self.button(name, command, step)(name), found)

    async def think(self):
        await asyncio.sleep(self.random.uniform(1, 2))

    async def linger(self):
        """Before a move that has no deadline."""
        await self.think()
        while self.now < self.weather.lull_until:
            await self.think()

    def breach(self, kind, what):
        self.ledger.breach(kind, f"{self.platform}, room {self.number}: {what}")

    def compare(self, what, found, expected):
        if found != expected:
            self.breach("lost" if found < expected else "doubled", f"{what}: {found}, and not {expected}")

    def check_shown(self, what, shown, number, beside=""):
        if not shown.shows(number, beside):
            self.breach("wrong screens", f"{what} does not show {beside} {number}")

    def check_order(self):
        """Posts reach a channel or a DM in the order made, and no edit puts back an older screen."""
        for screens in (self.channel, *self.private.values()):
            posts = [shown for shown in screens if shown.facts.posted]
            arrived, in_message = set(), {}
            for shown in posts:
                made = shown.facts.made
                if shown.new and made in arrived:
                    self.ledger.counts[f"repeated on {self.platform}"] += 1
                    if self.platform == "Discord":
                        self.breach("other", f"the post at {shown.at:.2f} came twice")
                    continue
                self.ledger.counts["posts checked"] += 1
                newest = max(arrived, default=made) if shown.new else in_message.get(shown.message, made)
                if made < newest and not self.weather.in_doubt(shown.at):
                    self.breach("out of order", f"the post at {shown.at:.2f} came after a later one")
                in_message[shown.message] = made
                if shown.new:
                    arrived.add(made)

    def transcript(self):
        seen = [
            (shown.at, f"to {viewer}{'' if shown.new else ', edited'}:\n{shown.text}")
            for viewer, screens in (("channel", self.channel), *self.private.items())
            for shown in screens
        ]
        return "".join(f"── {at:.2f} {what}\n" for at, what in sorted(seen + self.acts))


def first(screens, holds):
    """Of the screens about a game under way or over."""
    return next((shown for shown in screens if shown.state and holds(shown)), None)


def id_of(shown, name):
    return next(seat.id for seat in shown.table.seats if seat.name == name)


@cache
def _state_types():
    return {game.name: game.state_type for game in all_games(Settings())}
