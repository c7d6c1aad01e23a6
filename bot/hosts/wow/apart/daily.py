"""The daily WOW as a contest: its cards, and how its lists are settled at the close."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from types import MappingProxyType

from msgspec import json
from msgspec.structs import replace

from bot.for_games import (
    Attempt,
    Contest,
    Daily,
    Edition,
    Job,
    Lexicon,
    Round,
    Screen,
    attempts,
    lexicon_of,
)
from bot.hosts.wow.apart import lists, post, screens
from bot.hosts.wow.apart.honours import Honours, honours_of, is_doubled, tallied
from bot.hosts.wow.apart.screens import NAME, ROUNDS, TITLE
from games.wow.cards import Decks


class DailyWow(Contest[tuple[str, ...]]):
    name = game = NAME
    title = TITLE
    ranked_under = "wow"
    deal_type = tuple[str, ...]
    period = Daily()
    settles_together = True
    booker_facts = MappingProxyType({post.BOOKING: "You turned on the daily post."})

    def __init__(self, decks: Decks) -> None:
        self._decks = decks

    async def deal(self, job: Job, edition: Edition) -> tuple[str, ...]:
        return await lists.secret_cards(job, edition, self._decks, ROUNDS)

    def tallied(self, rounds: Sequence[Round]) -> Iterable[str]:
        return tallied(rounds)

    async def settle(
        self, job: Job, edition: Edition, played: Mapping[Attempt, Sequence[Round]], tally: Counter[str]
    ) -> Iterable[Attempt]:
        honours = honours_of(tally, await lexicon_of(job, edition))
        settled = []
        for attempt, rounds in played.items():
            words = [(each.number, word) for each in rounds for word in lists.words_of(each)]
            points = sum(word.points * (1 + is_doubled(tally, number, word)) for number, word in words)
            detail = honours.held_with({word.key for _, word in words})
            settled.append(replace(attempt, points=points or None, detail=detail))
        return settled

    async def results(self, job: Job, edition: Edition, placed: Sequence[Attempt]) -> Mapping[str, Screen]:
        players = await attempts.count(job.connection, edition)
        return {each.person: screens.recap_is_ready(edition, each, players) for each in placed}

    async def announce(self, job: Job, server: str) -> float | None:
        await post.when_due(job, self, server)
        return None

    def attempt_facts(self, attempt: Attempt) -> Sequence[str]:
        held = json.decode(attempt.detail, type=Honours) if attempt.detail else Honours()
        return [f"found the day's {which} word" for which, word in held.by_name() if word]

    def round_facts(self, played: Round, lexicon: Lexicon) -> Sequence[str]:
        return lists.round_facts(played, lexicon)
