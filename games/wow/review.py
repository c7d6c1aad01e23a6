"""How a player did against the familiar words of some rounds, and which words they might learn."""

import re
from collections.abc import Iterable, Sequence

from msgspec import Struct

from games.words.lexicon import Lexicon
from games.wow.cards import points
from games.wow.judge import Judge

_STEM = 5  # Words that begin alike this far are much the same word.
_EVERYDAY = 20
# A meaning stands beside its finder's name, and one that describes people can read as an insult.
_PERSONAL = re.compile(
    r"\b(persons?|people|some(one|body)|(wo)?m[ae]n|(fe)?males?|girls?|boys?|who|sex\w*)\b"
)


class Review(Struct, frozen=True):
    """Of one list for one flip. Two spellings of a word count once."""

    judge: Judge
    familiar: int
    found: int  # Of the familiar words.
    missed: tuple[str, ...]  # The other familiar words, those most worth knowing first.


def review(judge: Judge, entries: Iterable[str]) -> Review:
    key = judge.lexicon.key
    found = {verdict.key for verdict in judge.verdicts(entries, {}) if verdict.points}
    by_key = {key(word): word for word in reversed(by_interest(judge.familiar(), judge.lexicon))}
    missed = by_interest([word for each, word in by_key.items() if each not in found], judge.lexicon)
    return Review(judge, len(by_key), len(by_key) - len(missed), tuple(missed))


def by_interest(words: Sequence[str], lexicon: Lexicon) -> list[str]:
    """Plain forms before inflections, then 2-pointers, then everyday words. Equals keep their order."""
    return sorted(
        words, key=lambda word: (_is_inflected(word, lexicon), -points(word), lexicon.level(word) > _EVERYDAY)
    )


def unlike(words: Iterable[str], most: int) -> list[str]:
    """The first few words, passing over any that is much the same as an earlier one."""
    kept: dict[str, str] = {}
    for word in words:
        if len(kept) == most:
            break
        kept.setdefault(word[:_STEM], word)
    return list(kept.values())


def meaning(word: str, lexicon: Lexicon) -> str | None:
    """The word's meaning, if it is whole, says something and can offend nobody."""
    text = lexicon.clear_meaning(word) or ""
    words = re.findall("[a-z]+", text.lower())
    unfit = text.endswith("...") or _PERSONAL.search(text) or any(map(lexicon.is_offensive, words))
    return None if unfit or len(words) < 3 else text


def _is_inflected(word: str, lexicon: Lexicon) -> bool:
    return lexicon.is_plural(word) or lexicon.is_past(word) or word.endswith(("ing", "est"))
