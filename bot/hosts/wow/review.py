"""The review of a player's rounds: their share of the familiar words, and the ones that they missed."""

from collections.abc import Sequence

from bot.for_games import Item, bold, note
from bot.hosts.wow.rounds import cards
from games.wow.review import Review, meaning, unlike

_EXPLAINED = 3
_NAMED = 8


def reviewed(reviews: Sequence[Review]) -> list[Item]:
    """A few lines for each round. They give away the cards, so a contest shows them only after its close."""
    found, familiar = sum(each.found for each in reviews), sum(each.familiar for each in reviews)
    if not familiar:
        return []
    share = bold(f"{found} of the {familiar} familiar words ({found / familiar:.0%})")
    lines: list[Item] = [("🔎 You found ", share, ".")]
    for each in reviews:
        if len(reviews) > 1:
            lines.append((bold(cards(each.judge.flip)), f" · {each.found} of {each.familiar}"))
        lines += _missed(each)
    return lines


def _missed(review: Review) -> list[Item]:
    words = unlike(review.missed, _EXPLAINED + _NAMED)
    meanings = [(word, text) for word in words if (text := meaning(word, review.judge.lexicon))]
    explained = dict(meanings[:_EXPLAINED])
    lines: list[Item] = [("You missed ", bold(word), f": {text}") for word, text in explained.items()]
    named = [review.judge.lexicon.written(word) for word in words if word not in explained][:_NAMED]
    more = len(review.missed) - len(explained) - len(named)
    if named:
        lines.append(note(f"Also missed: {', '.join(named)}" + (f", and {more} more." if more else ".")))
    return lines
