"""Joins one hand of the challenge to the table, and holds the commands behind the week's buttons."""

from collections.abc import Mapping, Sequence
from functools import partial

from msgspec.structs import replace

from bot import settings
from bot.commands import Answer, Command, Option
from bot.screen import Screen, code, note
from bot.storage import challenge
from bot.table import flow, writing
from bot.table.ending import finish
from bot.table.game import Game
from bot.table.model import Seat
from bot.turn import Turn
from bot.weekly import dealing, hand, post, views, weeks
from bot.weekly.buttons import GAME
from bot.weekly.hand import Challenge
from bot.woker import hands, steps
from bot.work import Chore, Work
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

    def chores(self) -> Mapping[str, Chore]:
        return {
            weeks.TURN_CHORE: partial(post.turn_week, self._deck),
            weeks.FORGET_CHORE: weeks.forget,
            post.SHUT_CHORE: partial(post.undelivered, self._deck),
        }

    def phase(self, state: State) -> Phase:
        return woker.phase(state)

    async def hear(self, sitting: Challenge, seat: Seat, part: Part, text: str) -> Screen | None:
        await flow.play(sitting, woker.apply(sitting.state, woker.Write(seat.id, part), sitting.lexicon))
        flooding = hands.own(hand.own_view(sitting)).written.overflows > 1
        return None if flooding else hand.receipt(sitting)

    async def time_up(self, sitting: Challenge) -> State:
        return woker.apply(sitting.state, woker.TimeUp(), sitting.lexicon)

    async def reminder(self, work: Work, person: str) -> Screen | None:
        return await views.unfinished(work, person)

    async def ended(self, sitting: Challenge) -> None:
        await _record(sitting)
        if sitting.table.options.get("shown") != hand.play_of(sitting).score:
            sitting.tell(sitting.table.host, await hand.result(sitting))

    async def _words(self, turn: Turn) -> Answer:
        sitting = await turn.sitting(self, even_if_over=True)
        if sitting.table.over:  # With DMs closed, this is how they learn of it.
            screen = await hand.result(sitting)
            return replace(screen, body=[("That hand is over, so it takes no more words.",), *screen.body])
        seat = sitting.seat(turn.person.id)
        return await writing.by_form(turn, sitting, seat, steps.form) or hand.receipt(sitting)

    async def _done(self, turn: Turn) -> Screen:
        """Answers with the result at once. If a last DM that it overtook changes that, they get another."""
        sitting = await turn.sitting(self, even_if_over=True)
        if not sitting.table.over:
            seat = sitting.seat(turn.person.id)
            writing.check_writing(turn, sitting, seat)
            sitting.table.options["shown"] = hand.play_of(sitting).score
            await _record(sitting)
            await writing.done(sitting, seat)
        return await hand.result(sitting)

    async def _leave(self, turn: Turn) -> Screen:
        sitting = await turn.sitting(self)
        sitting.table.options["shown"] = hand.play_of(sitting).score
        await finish(sitting)
        return await hand.result(sitting)

    async def _status(self, turn: Turn) -> Screen:
        return hand.cards(await turn.sitting(self), in_dm=turn.request.channel is None)

    async def _help(self, turn: Turn) -> Screen:
        """Also what a bare `!challenge` gives, so it starts no clock."""
        table = await turn.work.tables.of_person(turn.person.id)
        if table is None or table.game != GAME:
            return await views.overview(self._deck, turn)
        screen = hand.cards(turn.open(table), in_dm=True)
        return replace(screen, body=[*screen.body, note(code("!done"), " ends this hand.")])

    async def _rules(self, turn: Turn) -> Screen:
        week = await views.this_week(self._deck, turn)
        return hand.welcome(week, await settings.lexicon(turn.work, week.server))


async def _record(sitting: Challenge) -> None:
    table = sitting.table
    if hand.number_of(sitting) != hand.PRACTICE and (week := await hand.week_of(sitting)):
        await challenge.score(
            sitting.work.connection, week, table.host, table.id, hand.play_of(sitting), over=table.over
        )
