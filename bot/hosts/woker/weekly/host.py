"""Joins one hand of the challenge to the table, and holds the commands behind the week's buttons."""

from collections.abc import Mapping, Sequence
from functools import partial

from msgspec.structs import replace

from bot.chat.screen import Screen, code, note
from bot.commands.declaration import Answer, Command, Option
from bot.core import settings
from bot.core.game import Game
from bot.core.invocation import Invocation
from bot.core.job import Job, ScheduledJob
from bot.hosts.woker import hands, steps
from bot.hosts.woker.weekly import dealing, hand, post, views, weeks
from bot.hosts.woker.weekly.buttons import GAME
from bot.hosts.woker.weekly.hand import Challenge
from bot.storage import challenge
from bot.storage.table_model import Seat
from bot.table import flow, writing
from bot.table.ending import finish
from games import woker
from games.common import Phase
from games.woker import Deck, State
from games.words.wordlist import Part


class ChallengeHost(Game[State]):
    name = GAME
    title = "WOKER challenge"
    pitch = "Five hands a week, the same for everyone."
    state_type = State
    offered = False
    unit = "hand"

    def __init__(self, deck: Deck) -> None:
        self._deck = deck

    def commands(self) -> Sequence[Command]:
        of_the_week = (
            ("start", "Play your next hand.", dealing.start),
            ("deal", "Play your next hand, with no introduction.", dealing.deal),
            ("practice", "Play a hand that counts for nothing.", dealing.practice),
            ("week", "See the words and standings.", views.overview),
            ("standings", "See everyone's score.", views.standings),
            ("share", "Post your result.", views.share),
            ("recap", "See your results of last week.", views.recap),
            ("final", "See last week's standings.", views.final),
        )
        typed = [Option("text", "The words.", "text")]
        return [
            *(Command(name, text, partial(run, self._deck), listed=False) for name, text, run in of_the_week),
            Command("words", "Open the form for words.", self._words, typed, listed=False),
            Command("done", "End this hand.", self._done, listed=False),
            Command("leave", "End this hand, with the words that you have.", self._leave, listed=False),
            Command("status", "See your cards again.", self._status, listed=False),
            Command("rules", "Learn how it goes.", self._rules, listed=False),
            Command("help", "See where you are in the challenge.", self._help, listed=False),
        ]

    def scheduled_jobs(self) -> Mapping[str, ScheduledJob]:
        return {
            weeks.TURN_CHORE: partial(post.turn_week, self._deck),
            weeks.FORGET_CHORE: weeks.forget,
            post.SHUT_CHORE: partial(post.undelivered, self._deck),
        }

    def phase(self, state: State) -> Phase:
        return woker.phase(state)

    async def hear(self, open_table: Challenge, seat: Seat, part: Part, text: str) -> Screen | None:
        await flow.play(
            open_table, woker.apply(open_table.state, woker.Write(seat.id, part), open_table.lexicon)
        )
        flooding = hands.own(hand.own_view(open_table)).written.overflows > 1
        return None if flooding else hand.receipt(open_table)

    async def time_up(self, open_table: Challenge) -> State:
        return woker.apply(open_table.state, woker.TimeUp(), open_table.lexicon)

    async def reminder(self, job: Job, person: str) -> Screen | None:
        return await views.unfinished(job, person)

    async def ended(self, open_table: Challenge) -> None:
        await _record(open_table)
        if open_table.table.options.get("shown") != hand.play_of(open_table).score:
            open_table.tell(open_table.table.host, await hand.result(open_table))

    async def _words(self, invocation: Invocation) -> Answer:
        open_table = await invocation.open_table(self, even_if_over=True)
        if open_table.table.over:  # With DMs closed, this is how they learn of it.
            screen = await hand.result(open_table)
            return replace(screen, body=[("That hand is over, so it takes no more words.",), *screen.body])
        seat = open_table.seat(invocation.person.id)
        return await writing.by_form(invocation, open_table, seat, steps.form) or hand.receipt(open_table)

    async def _done(self, invocation: Invocation) -> Screen:
        """Answers with the result at once. If a last DM that it overtook changes that, they get another."""
        open_table = await invocation.open_table(self, even_if_over=True)
        if not open_table.table.over:
            seat = open_table.seat(invocation.person.id)
            writing.check_writing(invocation, open_table, seat)
            open_table.table.options["shown"] = hand.play_of(open_table).score
            await _record(open_table)
            await writing.done(open_table, seat)
        return await hand.result(open_table)

    async def _leave(self, invocation: Invocation) -> Screen:
        open_table = await invocation.open_table(self)
        open_table.table.options["shown"] = hand.play_of(open_table).score
        await finish(open_table)
        return await hand.result(open_table)

    async def _status(self, invocation: Invocation) -> Screen:
        return hand.cards(await invocation.open_table(self), in_dm=invocation.request.channel is None)

    async def _help(self, invocation: Invocation) -> Screen:
        """Also what a bare `!challenge` gives, so it starts no clock."""
        table = await invocation.job.tables.of_person(invocation.person.id)
        if table is None or table.game != GAME:
            return await views.overview(self._deck, invocation)
        screen = hand.cards(invocation.open(table), in_dm=True)
        return replace(screen, body=[*screen.body, note(code("!done"), " ends this hand.")])

    async def _rules(self, invocation: Invocation) -> Screen:
        week = await views.this_week(self._deck, invocation)
        return hand.welcome(week, await settings.lexicon(invocation.job, week.server))


async def _record(open_table: Challenge) -> None:
    table = open_table.table
    if hand.number_of(open_table) != hand.PRACTICE and (week := await hand.week_of(open_table)):
        await challenge.score(
            open_table.job.connection, week, table.host, table.id, hand.play_of(open_table), over=table.over
        )
