"""The reveal: players read one word each in turn, and the others cross it out."""

from collections import defaultdict, deque
from collections.abc import Mapping, Sequence

from msgspec import Struct

from games.wow.judge import Verdict, reading_order


class Reading(Struct, frozen=True, array_like=True):
    player: str
    word: str
    points: int
    crossed: dict[str, str]  # Who else had it, and how each spelled it.


def read_out(lists: Mapping[str, Sequence[Verdict]]) -> tuple[Reading, ...]:
    """Every word that scores, in the order read. `lists` starts with the first reader's."""
    turns = deque((player, deque(reading_order(verdicts))) for player, verdicts in lists.items())
    unread: defaultdict[str, dict[str, str]] = defaultdict(dict)
    for player, words in turns:
        for verdict in words:
            unread[verdict.key][player] = verdict.word

    readings = []
    while turns:
        player, words = turns.popleft()
        while words and words[0].key not in unread:
            words.popleft()
        if words:
            verdict = words.popleft()
            holders = unread.pop(verdict.key)
            del holders[player]
            readings.append(Reading(player, verdict.word, verdict.points, holders))
            turns.append((player, words))
    return tuple(readings)
