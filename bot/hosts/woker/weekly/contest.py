"""The weekly challenge as a contest."""

from collections.abc import Mapping, Sequence
from types import MappingProxyType

from bot.for_games import (
    Attempt,
    Contest,
    Edition,
    Job,
    Lexicon,
    ReminderKind,
    Round,
    Screen,
    attempts,
)
from bot.hosts.woker import hands
from bot.hosts.woker.private_hands import play_of
from bot.hosts.woker.weekly import post, weeks
from bot.hosts.woker.weekly.buttons import GAME
from bot.hosts.woker.weekly.recap import recap_of
from bot.hosts.woker.weekly.weeks import Deal
from games.woker import Deck
from games.woker.deck import spaced


class WeeklyChallenge(Contest[Deal]):
    name = weeks.NAME
    game = GAME
    title = "weekly challenge"
    ranked_under = "woker"
    results_kind = ReminderKind.CHALLENGE
    deal_type = Deal
    period = weeks.WEEKS
    deal_kept_days = 53 * 7  # So that no word comes twice in a year.
    booker_facts = MappingProxyType({weeks.WORD_SETTER: "You set the words for a coming week."})

    def __init__(self, deck: Deck) -> None:
        self._deck = deck

    async def deal(self, job: Job, edition: Edition) -> Deal:
        return await weeks.new_deal(job, edition, self._deck)

    def try_key(self, edition: Edition) -> str:
        return self.deal_of(edition).secret

    async def results(self, job: Job, edition: Edition, placed: Sequence[Attempt]) -> Mapping[str, Screen]:
        recap = await recap_of(job, edition)
        assert recap
        played = await attempts.rounds_by_person(job.connection, edition, [each.person for each in placed])
        return {each.person: recap.for_player(each, played[each.person]) for each in placed}

    async def closed(self, job: Job, edition: Edition) -> None:
        if edition.quiet:
            await post.explain_silence(job, edition.server)

    async def announce(self, job: Job, server: str) -> float | None:
        return await post.when_due(job, server)

    def round_facts(self, played: Round, lexicon: Lexicon) -> Sequence[str]:
        return [spaced(played.cards), hands.words(play_of(played), lexicon)]
