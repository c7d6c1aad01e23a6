"""One player's list for one window, kept message by message so that an edit replaces its own part."""

from bisect import insort
from itertools import chain
from operator import attrgetter

from msgspec import Struct

ENTRIES_A_MINUTE = 100
_COPIES = 5  # People send their whole list again with one word more, so repeats have room of their own.


class Part(Struct, frozen=True, array_like=True):
    """The entries of one message. A deleted message is a part with none."""

    message: str
    sent_at: float
    changed_at: float
    entries: tuple[str, ...]


class WordList(Struct, frozen=True, omit_defaults=True):
    parts: tuple[Part, ...] = ()
    overflows: int = 0  # How many messages running have not fitted.

    @property
    def typed(self) -> list[str]:
        """Every entry in the order typed, repeats included."""
        return [entry for part in self.parts for entry in part.entries]

    @property
    def entries(self) -> list[str]:
        return list(dict.fromkeys(self.typed))

    def part(self, message: str) -> Part | None:
        for part in self.parts:
            if part.message == message:
                return part
        return None

    def put(self, part: Part, limit: int) -> "WordList":
        """Adds a part, or replaces its older version. Entries past the limit are left out."""
        old = self.part(part.message)
        if old and old.changed_at > part.changed_at:
            return self
        others = [other.entries for other in self.parts if other is not old]
        held = set(chain(*others))
        room = limit * _COPIES - sum(map(len, others)) - others.count(())  # An empty part takes room too.
        kept: list[str] = []
        for entry in part.entries:
            repeat = entry in held
            if (len(kept) < room) if repeat else (len(held) < limit):
                held.add(entry)
                kept.append(entry)
        new = Part(part.message, (old or part).sent_at, part.changed_at, tuple(kept))
        parts = list(self.parts)
        if old:
            parts[parts.index(old)] = new
        elif kept or room > 0:
            insort(parts, new, key=attrgetter("sent_at"))
        return WordList(tuple(parts), 0 if held.issuperset(part.entries) else self.overflows + 1)


def entry_limit(seconds: int) -> int:
    return ENTRIES_A_MINUTE * seconds // 60
