"""What the run did, and every promise that it saw broken."""

import sys
from collections import Counter
from dataclasses import dataclass, field

_MOST_PRINTED = 30
MOVES = (
    "WOW words",
    "last-moment words",
    "WOW words taken back",
    "WOKER bets",
    "WOKER exchanges",
    "WOKER words",
    "Wrummy moves",
    "contest words",
    "page moves",
)
GAMES = (
    "WOW",
    "WOKER",
    "Wrummy",
    "weekly challenges",
    "dailies",
    "duels",
    "WOW on pages",
    "Wrummy on a page",
)


@dataclass
class Ledger:
    counts: Counter = field(default_factory=Counter)
    breaches: list = field(default_factory=list)
    stops: list = field(default_factory=list)  # The real seconds that each SIGTERM took.
    world: str = ""  # The name of the folder that holds its logs.

    def breach(self, kind, what):
        """`kind` is one of the summary's counts, or else "other"."""
        self.counts[kind] += 1
        self.breaches.append(f"{self.world}: {kind}: {what}")
        if len(self.breaches) <= _MOST_PRINTED:
            print(self.breaches[-1], file=sys.stderr)  # noqa: T201

    def __add__(self, other):
        return Ledger(self.counts + other.counts, self.breaches + other.breaches, self.stops + other.stops)

    def summary(self):
        def line(*names):
            return ", ".join(f"{self.counts[name]:,} {name}" for name in names)

        slowest = f" (the slowest took {max(self.stops):.1f} s)" if self.stops else ""
        return [
            f"{line('minutes of play', 'kills')}, {len(self.stops)} SIGTERMs{slowest}",
            line("database outages", "leases handed over", "dropped sockets", "silent connections"),
            line(
                "starts with a wrong clock", "failed histories", "DMs to a cut-off worker", "rounds resumed"
            ),
            line("429s", "500s", "hangs", "repeated events", "late events"),
            f"Games ended: {line(*GAMES, 'unfinished')}",
            f"Moves checked: {line(*MOVES)}",
            line("lost", "doubled", "wrong screens"),
            line("posts checked", "out of order", "repeated on Slack", "repeated on Discord"),
            line("repeats stopped by a nonce", "page moves sent again"),
        ]
