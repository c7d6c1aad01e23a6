"""The challenge's hands as timed rounds, and the commands behind the week's buttons."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from bot.chat.screen import Screen
from bot.commands.declaration import Command
from bot.contests.editions import Edition
from bot.contests.rounds import RoundsHost, Score
from bot.core import settings
from bot.core.game import Heard
from bot.core.invocation import Invocation
from bot.core.job import Job, ScheduledJob
from bot.hosts.woker import hands, steps
from bot.hosts.woker.weekly import hand, post, screens, views
from bot.hosts.woker.weekly.buttons import GAME
from bot.hosts.woker.weekly.contest import WeeklyChallenge
from bot.hosts.woker.weekly.hand import Challenge
from bot.hosts.woker.weekly.weeks import deal_of
from bot.storage.table_model import Seat
from bot.support.seeds import secret
from games import woker
from games.common import Phase, Refusal
from games.woker import Deck, State
from games.woker.options import WRITING_SECONDS
from games.woker.weekly import WORDS_A_WEEK, challenge_order, practice_hand
from games.words.wordlist import Part, WordList


class ChallengeHost(RoundsHost[State]):
    name = GAME
    title = "WOKER challenge"
    pitch = "Five hands a week, the same for everyone."
    state_type = State
    unit = "hand"
    rounds = WORDS_A_WEEK
    seconds = WRITING_SECONDS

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
        return [*super().commands(), *(Command(name, text, run, listed=False) for name, text, run in own)]

    def scheduled_jobs(self) -> Mapping[str, ScheduledJob]:
        return {**super().scheduled_jobs(), post.UNDELIVERED: post.undelivered}

    async def challenge(self, invocation: Invocation) -> Screen:
        """`/woker challenge`, which says that it starts the clock. A newcomer is told how it goes first."""
        week = await views.this_week(invocation)
        return await (self.start if await self.is_newcomer(invocation, week.server) else self.deal)(
            invocation
        )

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
        deal, lexicon = deal_of(edition), await settings.lexicon(job, edition.server)
        return woker.start_given(person, cards, lexicon, deal.words, deal.deck)

    def phase(self, state: State) -> Phase:
        return woker.phase(state)

    async def hear(self, open_table: Challenge, seat: Seat, part: Part, text: str) -> Heard[State]:
        async def receipt() -> Screen | None:
            flooding = hands.own(hand.own_view(open_table)).written.overflows > 1
            return None if flooding else hand.receipt(open_table)

        return Heard(woker.apply(open_table.state, woker.Write(seat.id, part), open_table.lexicon), receipt)

    def could_score(self, open_table: Challenge, seat: Seat, word: str) -> bool:
        return woker.could_score(open_table.state, seat.id, word, open_table.lexicon)

    async def time_up(self, open_table: Challenge) -> State:
        return woker.apply(open_table.state, woker.TimeUp(), open_table.lexicon)

    def score(self, open_table: Challenge) -> Score:
        play = hand.play_so_far(open_table)
        return Score(play.score, replace(play, spare=(), refused=()), blank=not play.words)

    def form(self, open_table: Challenge, seat: Seat) -> tuple[str, WordList]:
        return steps.form(open_table, seat)

    async def overview(self, invocation: Invocation) -> Screen:
        return await views.overview(invocation)

    async def introduction(self, job: Job, edition: Edition, *, newcomer: bool) -> Screen:
        return hand.welcome(edition, await settings.lexicon(job, edition.server), newcomer=newcomer)

    def opening(self, open_table: Challenge) -> Screen:
        return hand.prompt(open_table)

    def cards(self, open_table: Challenge, *, in_dm: bool) -> Screen:
        return hand.cards(open_table, in_dm=in_dm)

    def receipt(self, open_table: Challenge) -> Screen:
        return hand.receipt(open_table)

    async def result(self, open_table: Challenge) -> Screen:
        return await hand.result(self, open_table)

    async def summary(self, job: Job, edition: Edition, person: str) -> Screen:
        return await hand.summary(job, edition, person)
