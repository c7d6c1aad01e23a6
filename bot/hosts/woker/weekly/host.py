"""The challenge's hands as timed rounds, and the commands behind the week's buttons."""

from collections.abc import Mapping, Sequence

from bot.for_games import (
    LANGUAGE,
    Command,
    Edition,
    ExtraRankings,
    Invocation,
    Item,
    Job,
    OnHome,
    Recurring,
    Refusal,
    ScheduledJob,
    Screen,
    lexicon_of,
    reminders,
    secret,
    server_of,
)
from bot.hosts.woker.private_hands import Hand, WokerHands
from bot.hosts.woker.weekly import hand, post, screens, totals, views
from bot.hosts.woker.weekly.buttons import GAME
from bot.hosts.woker.weekly.contest import WeeklyChallenge
from bot.hosts.woker.weekly.weeks import WEEKS, deal_of
from games import woker
from games.woker import Deck, State
from games.woker.weekly import WORDS_A_WEEK, challenge_order, practice_hand


class ChallengeHost(WokerHands, ExtraRankings, OnHome):
    name = GAME
    title = "WOKER challenge"
    pitch = "Five hands a week, the same for everyone."
    shown_under = "woker"
    rounds = WORDS_A_WEEK

    def __init__(self, deck: Deck) -> None:
        super().__init__(WeeklyChallenge(deck))

    def commands(self) -> Sequence[Command[Invocation]]:
        own = (
            ("practice", "Play a hand that counts for nothing.", self.practice),
            ("week", "See the words and standings.", views.overview),
            ("standings", "See everyone's score.", views.everyone),
            ("share", "Post your result.", views.share),
            ("recap", "See your results of last week.", views.recap),
            ("final", "See last week's standings.", views.final),
        )
        return [
            *super().commands(),
            *(Command(name, text, run, [LANGUAGE], listed=False) for name, text, run in own),
        ]

    def scheduled_jobs(self) -> Mapping[str, ScheduledJob]:
        return {
            **super().scheduled_jobs(),
            post.UNDELIVERED: post.undelivered,
            post.LAST_DAY: Recurring(post.last_day, WEEKS.seconds),
        }

    async def stats_lines(self, job: Job, server: str, person: str) -> list[Item]:
        return await totals.stats_lines(job, server, person)

    async def leaderboard_lines(self, job: Job, server: str, person: str, period: str) -> list[Item]:
        return await totals.leaderboard_lines(job, server, person, period)

    async def at_a_glance(self, job: Job, server: str, person: str) -> Screen:
        return await totals.at_a_glance(job, server, person)

    async def deal(self, invocation: Invocation) -> Screen:
        """Notes the player's zone, so that their recap does not come in their night."""
        screen, request = await super().deal(invocation), invocation.request
        if request.server:
            await reminders.note_zone(invocation.job, request, request.server)
        return screen

    async def challenge(self, invocation: Invocation) -> Screen:
        """`/woker challenge`, which says that it starts the clock. A newcomer is told how it goes first."""
        server = await server_of(invocation, self.contest)
        return await (self.start if await self.is_newcomer(invocation, server) else self.deal)(invocation)

    async def practice(self, invocation: Invocation) -> Screen:
        job, week = invocation.job, await views.this_week(invocation)
        seed = secret(job.services.new_seed, f"practice {job.now}")
        return await self.practise(invocation, week, practice_hand(seed, deal_of(week).deck))

    def cards_for(self, edition: Edition, person: str, number: int) -> str:
        deal = deal_of(edition)
        if not deal.words:
            raise Refusal(screens.NO_WORDS)
        return deal.hands[challenge_order(int(deal.secret), person)[number - 1]]

    async def first_state(self, job: Job, edition: Edition, person: str, cards: str) -> State:
        deal, lexicon = deal_of(edition), await lexicon_of(job, edition)
        return woker.start_given(person, cards, lexicon, deal.words, deal.deck)

    async def overview(self, invocation: Invocation) -> Screen:
        return await views.overview(invocation)

    async def introduction(self, job: Job, edition: Edition, *, newcomer: bool) -> Screen:
        return hand.welcome(edition, await lexicon_of(job, edition), newcomer=newcomer)

    def cards_again(self, open_table: Hand) -> Screen:
        return hand.prompt(open_table)

    def heading(self, open_table: Hand) -> str:
        return hand.title(open_table)

    async def result(self, open_table: Hand) -> Screen:
        return await hand.result(self, open_table)

    async def summary(self, job: Job, edition: Edition, person: str) -> Screen:
        return await hand.summary(job, edition, person)
