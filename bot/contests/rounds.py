"""A contest that is played as several private, timed rounds. Each round is a table of its own, in a DM.

A player has one try, so no clock runs unless they asked for it and can see the cards:

1. `start`, behind every Play button, only shows where they are, with a button that says it starts the clock.
2. `deal`, behind that button, answers with the cards and also sends them by DM. The clock starts when that DM
   has arrived, or has been refused because their DMs are closed.
3. Words come by DM or form, until Done or the deadline. The result offers the next round.

If an outage interrupts a round, its clock stops and it gives up its timed seat until the player presses
Resume.
"""

from abc import abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from msgspec import json
from msgspec.structs import replace

from bot.chat.events import Role, Value
from bot.chat.screen import Button, Line, Screen, Time, Tone, code, note, notice
from bot.commands.declaration import Answer, Command, Option
from bot.contests import attempts, buttons, closing, editions, opening, streaks, tries
from bot.contests.contest import Contest, ContestHost
from bot.contests.editions import Edition
from bot.core.game import Game
from bot.core.invocation import Invocation
from bot.core.job import Job, ScheduledJob
from bot.core.open_table import OpenTable
from bot.storage import erasure
from bot.storage.table_model import Seat
from bot.table import flow, writing
from bot.table.ending import finish
from bot.table.opening import open_solo
from bot.table.screens import writing_buttons
from bot.table.seating import take_dms
from games.common import Refusal
from games.words.wordlist import WordList

PRACTICE = 0  # The number of a round that counts for nothing.
# The options of a round's table. _SHOWN is the score of the result that Done has answered with.
_EDITION, _NUMBER, _CHANNEL, _SHOWN = "day", "number", "channel", "shown"


class Score(NamedTuple):
    """What a player has made of a round so far."""

    points: int
    play: object  # Stored as JSON in `Round.play`.
    blank: bool  # They have no valid word.


class RoundsHost[S](Game[S], ContestHost):
    """The game at a round's table.

    A subclass supplies the cards, the rules (`phase`, `hear`, `time_up`) and the screens. Its `opening` is
    the DM that carries the cards, and must not be None.
    """

    offered = False
    rounds: int  # In an attempt.
    seconds: int  # In a round.

    def __init__(self, contest: Contest[Any]) -> None:
        self.contest, self.contests = contest, [contest]

    @abstractmethod
    def cards_for(self, edition: Edition, person: str, number: int) -> str:
        """The cards of this person's round, counted from 1. It may refuse."""

    @abstractmethod
    async def first_state(self, job: Job, edition: Edition, person: str, cards: str) -> S: ...

    @abstractmethod
    def score(self, open_table: OpenTable[S]) -> Score: ...

    @abstractmethod
    def form(self, open_table: OpenTable[S], seat: Seat) -> tuple[str, WordList]:
        """The title of the form for words, and the words so far."""

    @abstractmethod
    async def overview(self, invocation: Invocation) -> Screen:
        """The contest's front page. It starts no clock."""

    @abstractmethod
    async def introduction(self, job: Job, edition: Edition, *, newcomer: bool) -> Screen:
        """What comes before the first round, with a `deal_button`."""

    @abstractmethod
    def cards(self, open_table: OpenTable[S], *, in_dm: bool) -> Screen:
        """The round in full, with its `clock` and `round_buttons`."""

    @abstractmethod
    def receipt(self, open_table: OpenTable[S]) -> Screen: ...

    @abstractmethod
    async def result(self, open_table: OpenTable[S]) -> Screen:
        """The round's score, and the way on. It must not give away what else the cards could make."""

    @abstractmethod
    async def summary(self, job: Job, edition: Edition, person: str) -> Screen:
        """For someone who has played every round."""

    def commands(self) -> Sequence[Command[Invocation]]:
        typed = [Option("text", "The words.", "text")]
        return [
            Command("start", f"Get ready for your next {self.unit}.", self.start, listed=False),
            Command("deal", f"Start the clock on your next {self.unit}.", self.deal, listed=False),
            Command("resume", "Start the clock again after an outage.", self._resume, listed=False),
            Command("words", "Open the form for words.", self._words, typed, listed=False),
            Command("done", f"End this {self.unit}.", self._done, listed=False),
            Command(
                "leave", f"End this {self.unit} as it stands.", self._leave, listed=False, needs=Role.GONE
            ),
            Command("status", "See your cards again.", self._status, listed=False),
            Command("rules", "Learn how it goes.", self._rules, listed=False),
            Command("help", "See where you are.", self._help, listed=False),
        ]

    def scheduled_jobs(self) -> Mapping[str, ScheduledJob]:
        return closing.jobs_of(self.contest)

    def button(self, label: str, verb: str, edition: Edition, tone: Tone = "plain") -> Button:
        """One of this game's commands, for this edition alone."""
        return buttons.button(self.name, label, verb, edition.server, edition.number, tone)

    def deal_button(self, edition: Edition, label: str | None = None, tone: Tone = "primary") -> Button:
        """Starts the next round. With a `label` of its own, the screen must say that it starts the clock."""
        return self.button(label or f"Next {self.unit} (starts the clock)", "deal", edition, tone)

    async def edition_asked(self, invocation: Invocation) -> Edition:
        """The edition that the button was made for, or else the one under way."""
        job, server = invocation.job, await buttons.server_of(invocation, self.contest)
        number = buttons.edition_on_button(invocation)
        if number is not None and (
            edition := await editions.get(job.connection, server, self.contest.name, number)
        ):
            return edition
        if self.contest.period is None:
            raise Refusal("That game is over.")
        return await opening.current(job, self.contest, server)

    async def edition_of(self, open_table: OpenTable[S]) -> Edition | None:
        """The edition that a round was dealt in, unless it has been forgotten."""
        table = open_table.table
        number = _number(table.options[_EDITION])
        return await editions.get(open_table.job.connection, table.server or "", self.contest.name, number)

    async def start(self, invocation: Invocation) -> Screen:
        return await self._next(invocation, starts_clock=False)

    async def deal(self, invocation: Invocation) -> Screen:
        return await self._next(invocation, starts_clock=True)

    async def practise(self, invocation: Invocation, edition: Edition, cards: str) -> Screen:
        """Deals a round that counts for nothing."""
        open_table = await self._still_open(invocation) or await self._open(
            invocation, edition, cards, PRACTICE
        )
        return self._show(invocation, open_table)

    async def is_newcomer(self, invocation: Invocation, server: str) -> bool:
        return server not in await attempts.servers_of(
            invocation.job.connection, self.contest.name, invocation.person.id
        )

    def interrupted(self, open_table: OpenTable[S]) -> bool:
        table = open_table.table
        if round_number(open_table) == PRACTICE:
            return False
        table.deadline, table.closes_at, table.timed, table.seats[0].done = None, None, False, False
        news = f"I was away, so I have stopped the clock on your {self.unit}. It waits for you."
        open_table.tell(table.host, notice(news, buttons=[_resume_button(open_table)]))
        return True

    async def ended(self, open_table: OpenTable[S]) -> None:
        table, score = open_table.table, self.score(open_table)
        if table.options.get(closing.LAPSED) and score.blank:
            await self._void(open_table)
            return
        await self._record(open_table)
        if table.options.get(_SHOWN) != score.points:
            open_table.tell(table.host, await self.result(open_table))

    async def reminder(self, job: Job, person: str) -> Screen | None:
        """For words that come between rounds, as they do when the time has just run out."""
        if table := await job.tables.at_place(self._place(person)):
            waiting = f"Your {self.unit} of the {self.title} is waiting for you."
            return notice(waiting, buttons=[_resume_button(OpenTable(job, table))])
        for server in await attempts.servers_of(job.connection, self.contest.name, person):
            edition = await editions.latest(job.connection, server, self.contest.name)
            if edition and edition.is_open(job.now):
                played = len(await attempts.rounds_of(job.connection, edition, person))
                if 0 < played < self.rounds:
                    over = f"{self.unit.capitalize()} {played} is over, so it takes no more words."
                    return notice(over, buttons=[self.deal_button(edition)])
        return None

    async def _next(self, invocation: Invocation, *, starts_clock: bool) -> Screen:
        job, person, edition = invocation.job, invocation.person.id, await self.edition_asked(invocation)
        if open_table := await self._still_open(invocation):
            if starts_clock:
                await self._restart_clock(open_table)
            return self._show(invocation, open_table)
        if not edition.is_open(job.now):
            screen, unit = (
                await self.overview(invocation),
                self.contest.period.unit if self.contest.period else "game",
            )
            return replace(screen, body=[(f"That {unit} is over.",), *screen.body])
        number = len(await attempts.rounds_of(job.connection, edition, person)) + 1
        if number > self.rounds:
            return await self.summary(job, edition, person)
        await self._check_may_play(job, edition, person)
        cards = self.cards_for(edition, person, number)
        if starts_clock:
            return self._show(invocation, await self._deal(invocation, edition, cards, number))
        if number == 1:
            return await self.introduction(
                job, edition, newcomer=await self.is_newcomer(invocation, edition.server)
            )
        ready = f"{self.unit.capitalize()} {number} of {self.rounds} is next. You get {self.seconds} seconds."
        closes = note("It can wait until play closes ", Time(edition.closes_at), ".")
        return Screen(self.title, [(ready,), closes], [[self.deal_button(edition)]])

    async def _check_may_play(self, job: Job, edition: Edition, person: str) -> None:
        if edition.by_invitation:
            if await attempts.get(job.connection, edition, person) is None:
                raise Refusal("That game is between other people.")
        elif await tries.was_erased(job, self.contest, edition, person):
            raise Refusal(
                "You have had your try at these cards, and it was erased with your data. New ones will come."
            )

    async def _deal(self, invocation: Invocation, edition: Edition, cards: str, number: int) -> OpenTable[S]:
        job = invocation.job
        open_table = await self._open(invocation, edition, cards, number)
        channel = str(open_table.table.options[_CHANNEL]) or None
        attempt = await tries.begin(job, self.contest, edition, invocation.person, channel)
        if number == 1:
            await attempts.save(job.connection, await streaks.extended(job, self.contest, edition, attempt))
        await attempts.add_round(job.connection, attempt, number, cards, open_table.table.id)
        return open_table

    async def _open(self, invocation: Invocation, edition: Edition, cards: str, number: int) -> OpenTable[S]:
        person = invocation.person.id
        state = await self.first_state(invocation.job, edition, person, cards)
        channel = (
            await self._channel(invocation, edition.server)
            if number <= 1 or invocation.request.channel
            else ""
        )
        invocation.request = replace(invocation.request, server=edition.server)
        options: dict[str, Value] = {_EDITION: edition.number, _NUMBER: number, _CHANNEL: channel}
        return await open_solo(invocation, self, self._place(person), state, timed=True, options=options)

    async def _channel(self, invocation: Invocation, server: str) -> str:
        """The channel that they came from, perhaps by way of a practice round in their DM. Empty if none."""
        job, request = invocation.job, invocation.request
        if request.channel:
            return "" if request.obstacle else request.channel
        tables = await erasure.tables_of(job.connection, job.tables, invocation.person.id)
        own = [
            table
            for table in tables
            if (table.game, table.server) == (self.name, server) and table.options.get(_CHANNEL)
        ]
        return str(max(own, key=lambda table: table.touched).options[_CHANNEL]) if own else ""

    async def _still_open(self, invocation: Invocation) -> OpenTable[S] | None:
        """The round that they are playing. One that is done, and only awaits late DMs, is ended first."""
        table = await invocation.job.tables.at_place(self._place(invocation.person.id))
        if table is None:
            return None
        if table.seats[0].done:
            open_table = OpenTable[S](invocation.job, table)
            await flow.play(open_table, await self.time_up(open_table))
            await open_table.save()  # At once, so that its place is free for the next round.
            return None
        if invocation.request.server not in (None, table.server):
            raise Refusal(
                f"You have a {self.unit} open for another server. Finish it first, in your DM with me."
            )
        return invocation.open(table)

    async def _restart_clock(self, open_table: OpenTable[S]) -> None:
        """A round that is waiting gets its whole time again, from when the cards arrive."""
        table = open_table.table
        if is_waiting(open_table):
            await take_dms(open_table, table.host)
            table.timed = True
            prompt = self.opening(open_table)
            assert prompt
            open_table.announce(prompt, opens=table.step)

    async def _resume(self, invocation: Invocation) -> Screen:
        open_table = await invocation.open_table(self, even_if_over=True)
        if open_table.table.over:
            return await self.result(open_table)
        await self._restart_clock(open_table)
        return self._show(invocation, open_table)

    async def _words(self, invocation: Invocation) -> Answer:
        open_table = await invocation.open_table(self, even_if_over=True)
        if open_table.table.over:  # With DMs closed, this is how they learn of it.
            screen = await self.result(open_table)
            return replace(
                screen, body=[(f"That {self.unit} is over, so it takes no more words.",), *screen.body]
            )
        seat = open_table.seat(invocation.person.id)
        return await writing.by_form(invocation, open_table, seat, self.form) or self.receipt(open_table)

    async def _done(self, invocation: Invocation) -> Screen:
        """Answers with the result at once. If a DM that Done overtook changes the score, another follows."""
        open_table = await invocation.open_table(self, even_if_over=True)
        if not open_table.table.over:
            seat = open_table.seat(invocation.person.id)
            writing.check_writing(invocation, open_table, seat)
            open_table.table.options[_SHOWN] = self.score(open_table).points
            await self._record(open_table)
            if open_table.table.deadline is None:
                flow.start_clock(open_table)  # Only a table with a deadline ever falls due.
            await writing.done(open_table, seat)
        return await self.result(open_table)

    async def _leave(self, invocation: Invocation) -> Screen:
        open_table = await invocation.open_table(self, even_if_over=True)
        if not open_table.table.over:
            open_table.table.options[_SHOWN] = self.score(open_table).points
            await finish(open_table)
        return await self.result(open_table)

    async def _status(self, invocation: Invocation) -> Screen:
        return self._show(invocation, await invocation.open_table(self))

    async def _rules(self, invocation: Invocation) -> Screen:
        return await self.introduction(invocation.job, await self.edition_asked(invocation), newcomer=True)

    async def _help(self, invocation: Invocation) -> Screen:
        """Also what the game's bare name gives in a DM, so it starts no clock."""
        table = await invocation.job.tables.at_place(self._place(invocation.person.id))
        if table is None:
            return await self.overview(invocation)
        screen = self.cards(invocation.open(table), in_dm=True)
        return replace(screen, body=[*screen.body, note(code("!done"), f" ends this {self.unit}.")])

    def _show(self, invocation: Invocation, open_table: OpenTable[S]) -> Screen:
        return self.cards(open_table, in_dm=invocation.request.channel is None)

    async def _record(self, open_table: OpenTable[S]) -> None:
        job, table, score = open_table.job, open_table.table, self.score(open_table)
        if round_number(open_table) != PRACTICE and (edition := await self.edition_of(open_table)):
            play = json.encode(score.play)
            await attempts.score_round(
                job.connection, edition, table.host, table.id, score.points, play, over=table.over
            )
            await self._add_up(job, edition, table.host)

    async def _void(self, open_table: OpenTable[S]) -> None:
        """For a round that its player never had the time to play."""
        job, table = open_table.job, open_table.table
        if edition := await self.edition_of(open_table):
            await attempts.drop_round(job.connection, edition, table.host, table.id)
        news = (
            f"Play has closed. Your interrupted {self.unit} of the {self.title} does not count against you."
        )
        open_table.tell(table.host, notice(news))

    async def _add_up(self, job: Job, edition: Edition, person: str) -> None:
        if attempt := await attempts.get(job.connection, edition, person):
            played = await attempts.rounds_of(job.connection, edition, person)
            scores = [each.points for each in played if each.points is not None]
            points, finished = sum(scores), len(played) == self.rounds
            attempt = replace(attempt, rounds=len(scores), finished=finished, points=points, merit=points)
            await closing.record(job, self.contest, edition, attempt)

    def _place(self, person: str) -> str:
        return f"{self.name} {person}"


def round_number(open_table: OpenTable[Any]) -> int:
    """From 1, or PRACTICE."""
    return _number(open_table.table.options[_NUMBER])


def is_waiting(open_table: OpenTable[Any]) -> bool:
    """Whether an outage has stopped the round's clock."""
    return not open_table.table.timed


def clock(open_table: OpenTable[Any]) -> Line:
    if is_waiting(open_table):
        return ("The clock is stopped until you press Resume.",)
    return "Time is up ", open_table.ends, "."


def round_buttons(open_table: OpenTable[Any]) -> list[Button]:
    return [*([_resume_button(open_table)] if is_waiting(open_table) else []), *writing_buttons(open_table)]


def _resume_button(open_table: OpenTable[Any]) -> Button:
    return open_table.button("Resume (starts the clock)", "resume", "primary")


def _number(option: Value) -> int:
    assert isinstance(option, int)
    return option
