"""People at many tables of WOW, who write by the clock and never wait for an answer."""

import asyncio
from collections import defaultdict
from collections.abc import Awaitable, Callable
from functools import cache, partial

from benchmarks.harness.hall import Hall, typed
from benchmarks.harness.report import fresh
from bot.chat.events import Message, Person
from bot.chat.platform import Post
from bot.chat.screen import Screen, Time
from bot.core.open_table import STRAGGLER_SECONDS
from bot.runtime.inbound.dms import is_plain
from games.common import break_seconds
from games.words.load import load_lexicon
from games.wow.cards import Flip

PLAYERS = 4
_FILLED_TOGETHER = 50
BREAK_SECONDS = break_seconds(PLAYERS)
ROUND_SECONDS = 60 + STRAGGLER_SECONDS + BREAK_SECONDS  # The window, the wait for stragglers, and the break.


class Crowd:
    """It reads only the posts, as people do. Every figure is in seconds, and is kept from `since` on."""

    def __init__(self, hall: Hall, pace: float, grain: float = 0.001) -> None:
        """Each person sends a word every `pace` seconds. Acts within one `grain` happen together."""
        self._grain = grain
        self._planned: dict[int, list[Callable[[], Awaitable[None]]]] = {}
        self._hall, self._clock, self._pace, self._random = hall, hall.parlor.clock, pace, fresh("crowd")
        self.since = self.until = float("inf")
        self.words = 0
        self.receipts: list[float] = []  # For each word, the wait for a receipt that covers it.
        self.channels: list[float] = []  # How late each flip and reveal was.
        self.dms: list[float] = []  # How long after the channel's each flip reached a DM.
        self._lobbies: dict[int, tuple[Person, str]] = {}  # The host and channel of each that is full.
        self._due: dict[str, float] = {}
        self._flipped: dict[str, float] = {}
        self._unanswered: dict[str, list[float]] = defaultdict(list)
        # A moment later, since whoever awaits the commit behind a receipt has yet to wake.
        hall.platform.watch = lambda post: asyncio.get_running_loop().call_soon(self._see, post)

    async def fill_lobbies(self, tables: int) -> None:
        """Seats the players ahead of `gather`, which then has only to begin their games."""
        for first in range(0, tables, _FILLED_TOGETHER):
            await asyncio.gather(*map(self._fill_lobby, range(first, min(first + _FILLED_TOGETHER, tables))))

    def gather(self, tables: int, seconds: float) -> None:
        """The games begin at random times over one round. The figures are of the `seconds` after that."""
        now = self._clock.now()
        self.since, self.until = now + ROUND_SECONDS, now + ROUND_SECONDS + seconds
        for number in range(tables):
            self._at(now + self._random.uniform(0, ROUND_SECONDS), partial(self._open, number))

    def overdue(self) -> list[float]:
        """How long each flip or reveal that has still not come has been due."""
        return [self._clock.now() - due for due in self._due.values() if due < self.until]

    def unanswered(self) -> int:
        return sum(at >= self.since for times in self._unanswered.values() for at in times)

    def _at(self, when: float, act: Callable[[], Awaitable[None]]) -> None:
        tick = round(when / self._grain)
        if tick not in self._planned:
            self._clock.call_at(tick * self._grain, partial(self._act, tick))
        self._planned.setdefault(tick, []).append(act)

    def _act(self, tick: int) -> None:
        for act in self._planned.pop(tick):
            self._hall.parlor.tasks.spawn(act())

    async def _open(self, number: int) -> None:
        if number not in self._lobbies:
            await self._fill_lobby(number)
        host, channel = self._lobbies.pop(number)
        await self._hall.ask(host, "wow go", channel)

    async def _fill_lobby(self, number: int) -> None:
        people, channel = await self._hall.fill_lobby(number, PLAYERS, "")
        self._lobbies[number] = people[0], channel

    def _see(self, post: Post) -> None:
        now, screen = self._clock.now(), post.screen
        is_flip = screen.picture and screen.picture.alt.startswith("A blue card")
        if post.verdict:
            self.receipts += [now - at for at in self._unanswered.pop(post.to, ()) if at >= self.since]
        elif post.opens is not None:
            if self.since <= (due := self._due.get(post.table, 0)) < self.until:
                self.channels.append(now - due)
            self._due[post.table] = _time_in(screen) + STRAGGLER_SECONDS if is_flip else now + BREAK_SECONDS
            if is_flip:
                self._flipped[post.table] = now
        elif is_flip:
            if self.since <= (flipped := self._flipped[post.table]) < self.until:
                self.dms.append(now - flipped)
            words = fitting(*(card.face for card in screen.picture.rows[0].cards))
            first = now + self._random.uniform(0, self._pace)
            self._plan(Person(post.to, "Player"), words, first, _time_in(screen))

    def _plan(self, person: Person, words: list[str], at: float, deadline: float) -> None:
        at = round(at / self._grain) * self._grain
        if at < min(deadline, self.until):
            self._at(at, partial(self._write, person, words, at, deadline))

    async def _write(self, person: Person, words: list[str], at: float, deadline: float) -> None:
        self._plan(person, words, at + self._pace, deadline)
        self.words += at >= self.since
        await self._hall.dm(person, typed(self._random.choice(words), self._random), at)
        self._unanswered[person.id].append(at)


def _time_in(screen: Screen) -> float:
    lines = (getattr(item, "line", item) for item in screen.body)
    return next(
        span.at for line in lines if isinstance(line, tuple) for span in line if isinstance(span, Time)
    )


@cache
def fitting(first: str, last: str) -> list[str]:
    flip = Flip(first.lower().replace("/", ""), last.lower().replace("/", ""))
    return [word for word in _starting(flip.first) if not flip.misfit(word)] or _starting(flip.first)


@cache
def _starting(letters: str) -> list[str]:
    """Not those that could be votes. Their receipt comes before `dm` returns, and would not be counted."""
    words = (word for word in load_lexicon().familiar() if word[0] in letters and len(word) > 2)
    return [word for word in words if is_plain(Message(Person("", ""), "", 0, word))]
