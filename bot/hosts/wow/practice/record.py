"""What a person has done in practice, as stats and mydata show it."""

from collections.abc import Mapping

from bot.for_games import Facts, Item, Level, Row, Services, Wording, bold, counted, note, timed
from bot.storage.games.wow import Record

COUNTED_ROUNDS = 3  # The shortest game that can add a win.


def lines(records: Mapping[str, Record]) -> list[Item]:
    played = {level: records[level] for level in Level if level in records}
    if not played:
        return []
    wins = (f"{level} {record.wins} of {record.games}" for level, record in played.items())
    best = bests(records)
    longest = f" · longest word {best.letters} letters" if best.letters else ""
    return [(bold("WOW practice"), f" · wins: {', '.join(wins)}"), note(f"best round {best.best}{longest}")]


def bests(records: Mapping[str, Record]) -> Record:
    """The highest of each figure, over all the levels."""
    return Record(*(max(figures) for figures in zip(Record(), *records.values(), strict=True)))


def next_level(records: Mapping[str, Record]) -> Level:
    """The easiest that they have yet to beat."""
    return next((level for level in Level if not records.get(level, Record()).wins), Level.HARD)


def _facts(_services: Services, row: Row) -> Facts:
    return [
        timed(row.at),
        f"against {row.level}",
        counted(row.points, "point"),
        f"best round {row.best}",
        f"longest word {row.letters} letters",
        "won" if row.won else None,
    ]


WORDINGS = {"practice_games": Wording("WOW practice", _facts)}
