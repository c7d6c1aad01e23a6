"""What only all of a day's lists together can tell: which words double, and the rarest and longest."""

from collections import Counter
from collections.abc import Collection, Sequence

from msgspec import Struct, json

from bot.for_games import Lexicon, Round
from bot.hosts.wow.apart import lists
from games.wow.judge import Verdict

_PLAYED = "played"  # In a tally, how many people have a valid word.


class Honours(Struct, frozen=True):
    """The day's notable words, each by its key. An attempt's `detail` holds those that its player found."""

    rarest: str = ""
    longest: str = ""

    def by_name(self) -> list[tuple[str, str]]:
        return [("rarest", self.rarest), ("longest", self.longest)]

    def held_with(self, keys: Collection[str]) -> bytes | None:
        """The `detail` of an attempt that has these words."""
        held = Honours(*(word if word in keys else "" for _, word in self.by_name()))
        return json.encode(held) if held != Honours() else None

    def details_with(self, word: str) -> list[bytes]:
        """Every `detail` that a finder of this word can have."""
        return [*filter(None, (self.held_with({word}), self.held_with({self.rarest, self.longest})))]


def tallied(rounds: Sequence[Round]) -> list[str]:
    words = [f"{each.number} {word.key}" for each in rounds for word in lists.words_of(each)]
    return [_PLAYED, *words] if words else []


def is_doubled(tally: Counter[str], round_number: int, word: Verdict) -> bool:
    return tally[_PLAYED] > 1 and tally[f"{round_number} {word.key}"] == 1


def honours_of(tally: Counter[str], lexicon: Lexicon) -> Honours:
    """The rarest word has the fewest finders, and is then the least common. A rude word is passed over."""
    finders: dict[str, int] = {}
    for entry, count in tally.items():
        word = entry.partition(" ")[2]
        if word in lexicon and not lexicon.is_offensive(word):
            finders[word] = max(count, finders.get(word, 0))
    longest = max(finders, key=lambda word: (len(word), -finders[word], word), default="")
    rarest = max(
        finders, key=lambda word: (-finders[word], lexicon.level(word), word != longest, word), default=""
    )
    return Honours(rarest, longest)
