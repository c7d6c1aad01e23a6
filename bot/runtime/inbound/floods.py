"""Turns away one person's flood before it reaches the database."""

from bot.chat.events import Message
from bot.chat.screen import notice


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
        """Whether no other DM that they sent in its minute has been refused."""
        flood = refused.person.id, refused.at // 60
        first = flood not in self._refused
        self._refused.add(flood)
        return first
