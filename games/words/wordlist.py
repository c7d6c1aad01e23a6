"""One player's list for one window, kept message by message so that an edit replaces its own part."""

from bisect import bisect
from collections import Counter
from collections.abc import Callable
from operator import attrgetter

from msgspec import Struct

ENTRIES_A_MINUTE = 100
MISSES_A_MINUTE = 15
_COPIES = 5  # People send their whole list again with one word more, so repeats have room of their own.
_SENT_AT = attrgetter("sent_at")


class Part(Struct, frozen=True, array_like=True):
    """The entries of one message. A deleted message is a part with none."""

    message: str
    sent_at: float
    changed_at: float
    entries: tuple[str, ...]


class WordList(Struct, frozen=True, omit_defaults=True):
    parts: tuple[Part, ...] = ()
    overflows: int = 0  # How many messages running have not fitted.
    misses: tuple[str, ...] = ()  # Each failed guess ever sent, even if it has since been edited away.
    closed: bool = False  # It has had its last miss, and takes no new entry.

    @property
    def typed(self) -> list[str]:
        """Every entry in the order typed, repeats included."""
        return [entry for part in self.parts for entry in part.entries]

    @property
    def entries(self) -> list[str]:
        return [*{entry: None for part in self.parts for entry in part.entries}]

    def part(self, message: str) -> Part | None:
        for part in self.parts:
            if part.message == message:
                return part
        return None

    def put(self, part: Part, seconds: int, is_miss: Callable[[str], bool]) -> WordList:
        """Adds a part, or replaces its older version. `seconds` is the length of the window.

        Entries past the list's limit, or after its last miss, are left out.
        """
        limit, most_misses = entry_limit(seconds), miss_limit(seconds)
        held: set[str] = set()
        old, room, misses = None, limit * _COPIES, self.misses
        for other in self.parts:
            if other.message == part.message:
                old = other
            else:
                held.update(other.entries)
                room -= len(other.entries) or 1  # An empty part takes room too.
        if old and old.changed_at > part.changed_at:
            return self
        # An edit may keep these in a closed list.
        standing: dict[str, int] = Counter(old.entries) if old else {}
        kept: list[str] = []
        for entry in part.entries:
            repeat, stood = entry in held, standing.get(entry)
            fits = len(kept) < room if repeat else len(held) < limit
            if not fits or (len(misses) >= most_misses and not stood):
                continue
            if stood:
                standing[entry] -= 1
            elif not (repeat or entry in misses) and is_miss(entry):
                misses += (entry,)
            held.add(entry)
            kept.append(entry)
        new = Part(part.message, (old or part).sent_at, part.changed_at, tuple(kept))
        overflows = 0 if held.issuperset(part.entries) else self.overflows + 1
        parts = self._with(new, old) if old or kept or room > 0 else self.parts
        return WordList(parts, overflows, misses, len(misses) >= most_misses)

    def _with(self, new: Part, old: Part | None) -> tuple[Part, ...]:
        if old:
            return tuple(new if part is old else part for part in self.parts)
        place = bisect(self.parts, new.sent_at, key=_SENT_AT)
        return (*self.parts[:place], new, *self.parts[place:])


def entry_limit(seconds: int) -> int:
    return ENTRIES_A_MINUTE * seconds // 60


def miss_limit(seconds: int) -> int:
    return max(MISSES_A_MINUTE, MISSES_A_MINUTE * seconds // 60)
