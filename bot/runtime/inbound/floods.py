"""Turns away one person's flood before it reaches the database.

The refused DMs stay in the platform's history. So the moment at which a flood began is saved, and the rest of
its minute is left out when the history is read.
"""

from collections.abc import Sequence
from math import inf

from bot.chat.events import Message
from bot.chat.platform import Post
from bot.chat.screen import notice
from bot.core.job import Job
from bot.storage import seen


class Floods:
    def __init__(self, events_a_minute: int | None) -> None:
        self._limit = events_a_minute
        self._minute = 0.0
        self._events: dict[str, int] = {}
        self._refused: set[tuple[str, float]] = set()
        self.refusal = notice(
            f"I take {events_a_minute} messages a minute from one person, so not that one. Wait a moment."
        )

    def admits(self, person: str, now: float) -> bool:
        """Counts an event, and says whether it is within this minute's limit."""
        if self._limit is None:
            return True
        if now // 60 != self._minute:
            self._minute, self._events, self._refused = now // 60, {}, set()
        self._events[person] = events = self._events.get(person, 0) + 1
        return events <= self._limit

    def is_first(self, refused: Message) -> bool:
        """Whether this is the first of its sender's DMs to be refused in its minute."""
        flood = refused.person.id, refused.at // 60
        first = flood not in self._refused
        self._refused.add(flood)
        return first

    async def record(self, refused: Message, job: Job) -> None:
        """Tells the sender, unless another worker has."""
        if await seen.mark(job.connection, [_key(refused)], int(refused.at)):
            job.post(Post(refused.person.id, self.refusal))


async def leave_out(job: Job, messages: Sequence[Message]) -> list[Message]:
    """The DMs that no flood covers. A history does not say when a DM was deleted, so deletions stay."""
    began = await seen.marked(job.connection, set(map(_key, messages)))
    return [dm for dm in messages if dm.text is None or dm.at < began.get(_key(dm), inf)]


def _key(message: Message) -> str:
    return f"{message.person.id} flood {message.at // 60:.0f}"
