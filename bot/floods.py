"""Turns away one person's flood before it reaches the database."""

from collections import Counter


class Floods:
    def __init__(self, events_a_minute: int | None) -> None:
        self.limit = events_a_minute
        self._minute = 0.0
        self._events: Counter[str] = Counter()

    def excess(self, person: str, now: float) -> int:
        """Counts an event, and says how far past this minute's limit it is."""
        if self.limit is None:
            return 0
        if now // 60 != self._minute:
            self._minute, self._events = now // 60, Counter()
        self._events[person] += 1
        return max(0, self._events[person] - self.limit)
