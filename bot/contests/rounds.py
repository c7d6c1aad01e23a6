"""An attempt that is played as several private, timed rounds, one after another.

A player has one try, so no clock runs unless they asked for it:

1. `start`, behind every Play button, only shows where they are, with a button that says it starts the clock.
2. `deal`, behind that button, opens the next round, which `timed_round` then runs.
3. The round's score is added to the attempt, and its result offers the next round.
"""

from abc import abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any

from msgspec import json
from msgspec.structs import replace

from bot.chat.events import Value
from bot.chat.screen import Button, Item, Screen, Time, Tone, code, note, notice
from bot.commands.declaration import Command
from bot.commands.word_choice import LANGUAGE, words_note
from bot.contests import attempts, buttons, closing, editions, languages, opening, streaks, tries
from bot.contests.attempts import Attempt
from bot.contests.contest import Contest, ContestHost
from bot.contests.editions import Edition
from bot.contests.timed_round import (
    NUMBER,
    PRACTICE,
    TimedRound,
    number_option,
    resume_button,
    round_number,
)
from bot.core.invocation import Invocation
from bot.core.job import Job, ScheduledJob
from bot.core.open_table import OpenTable
from bot.core.page_button import with_page_button
from bot.storage import erasure
from bot.table import flow
from games.common import Refusal
from games.words.language import require_installed

START_ROUND = "Start round"
EDITION, _CHANNEL = "day", "channel"  # Options of a round's table.


class RoundsHost[S](TimedRound[S], ContestHost):
    """Takes each player through a contest's rounds. A subclass supplies the cards and the screens between."""

    rounds: int  # In an attempt.
    start_label = ""  # Of the button that starts each round. By default, the label says what it does.

    def __init__(self, contest: Contest[Any]) -> None:
        self.contest, self.contests = contest, [contest]

    @abstractmethod
    def cards_for(self, edition: Edition, person: str, number: int) -> str:
        """The cards of this person's round, counted from 1. It may refuse."""

    @abstractmethod
    async def first_state(self, job: Job, edition: Edition, person: str, cards: str) -> S: ...

    @abstractmethod
    async def overview(self, invocation: Invocation) -> Screen:
        """The contest's front page. It starts no clock."""

    @abstractmethod
    async def introduction(self, job: Job, edition: Edition, *, newcomer: bool) -> Screen:
        """What comes before the first round, with a `deal_button`."""

    @abstractmethod
    async def summary(self, job: Job, edition: Edition, person: str) -> Screen:
        """For someone who has played every round."""

    def counts(self, attempt: Attempt) -> bool:
        """Whether an attempt with these points is in the standings, and keeps a streak up."""
        return True

    def commands(self) -> Sequence[Command[Invocation]]:
        return [
            *super().commands(),
            Command("start", f"Get ready for your next {self.unit}.", self.start, [LANGUAGE], listed=False),
            Command(
                "deal", f"Start the clock on your next {self.unit}.", self.deal, [LANGUAGE], listed=False
            ),
            Command("rules", "Learn how it goes.", self._rules, listed=False),
            Command("help", "See where you are.", self._help, listed=False),
        ]

    def scheduled_jobs(self) -> Mapping[str, ScheduledJob]:
        return closing.jobs_of(self.contest)

    def button(self, label: str, verb: str, edition: Edition, tone: Tone = "plain") -> Button:
        """One of this game's commands, for this edition alone."""
        return buttons.button(self.name, label, verb, edition.server, edition.number, tone)

    def deal_button(self, edition: Edition) -> Button:
        """Starts the next round. With a `start_label`, the screen must say that it starts the clock."""
        return self.button(
            self.start_label or f"Next {self.unit} (starts the clock)", "deal", edition, "primary"
        )

    async def edition_asked(self, invocation: Invocation) -> Edition:
        """The edition that the button was made for, or else the one under way: for a duel, their round's."""
        job, server = invocation.job, await buttons.server_of(invocation, self.contest)
        number = buttons.edition_on_button(invocation)
        if number is not None and (
            edition := await editions.get(job.connection, server, self.contest.name, number)
        ):
            return edition
        if self.contest.period:
            language = await languages.to_play(invocation, self.contest, server)
            return await opening.current(job, self.contest, server, language)
        table = None if number else await job.tables.at_place(self.place_of(invocation.person.id))
        if table and table.server == server and (edition := await self.edition_of(OpenTable(job, table))):
            return edition
        raise Refusal("That game is over.")

    async def edition_of(self, open_table: OpenTable[S]) -> Edition | None:
        """The edition that a round was dealt in, unless it has been forgotten."""
        server, number = open_table.table.server or "", number_option(open_table, EDITION)
        return await editions.get(open_table.job.connection, server, self.contest.name, number)

    async def start(self, invocation: Invocation) -> Screen:
        return await self._next(invocation, starts_clock=False)

    async def deal(self, invocation: Invocation) -> Screen:
        return await self._next(invocation, starts_clock=True)

    async def practise(self, invocation: Invocation, edition: Edition, cards: str, **own: Value) -> Screen:
        """Deals a round that counts for nothing. `own` goes into its table's options."""
        require_installed(edition.language)
        open_table = await self.still_open(invocation) or await self._open(
            invocation, edition, cards, PRACTICE, own
        )
        return self.show(invocation, open_table)

    async def is_newcomer(self, invocation: Invocation, server: str) -> bool:
        return server not in await attempts.servers_of(
            invocation.job.connection, self.contest.name, invocation.person.id
        )

    async def check_may_play(self, job: Job, edition: Edition, person: str) -> None:
        if edition.by_invitation:
            if await attempts.get(job.connection, edition, person) is None:
                raise Refusal("That game is between other people.")
        elif await tries.was_erased(job, self.contest, edition, person):
            raise Refusal(
                "You have had your try at these cards, and it was erased with your data. New ones will come."
            )

    async def after_close(self, job: Job, edition: Edition, person: str) -> Screen:
        """What someone is shown who comes to an edition too late, or whose round has outlasted it."""
        unit = self.contest.period.unit if self.contest.period else "game"
        return notice(f"That {unit} is over.", buttons=[self.contest.play_button(edition)])

    async def way_on(self, job: Job, edition: Edition, person: str) -> Screen:
        return await (self.progress if edition.is_open(job.now) else self.after_close)(job, edition, person)

    async def with_way_on(self, open_table: OpenTable[S], result: Screen) -> Screen:
        """A round's result, followed by what its player can do next."""
        edition = await self.edition_of(open_table)
        if edition is None:
            return result
        ahead = await self.way_on(open_table.job, edition, open_table.table.host)
        if open_table.job.on_page and edition.by_invitation and edition.closed_at:
            return ahead  # A page stays open on its last round, and turns to the duel's result.
        return replace(result, body=[*result.body, *ahead.body], buttons=ahead.buttons)

    async def progress(self, job: Job, edition: Edition, person: str) -> Screen:
        """The offer of their next round in an open edition, or else their summary."""
        number = len(await attempts.rounds_of(job.connection, edition, person)) + 1
        if number > self.rounds:
            return await self.summary(job, edition, person)
        ready = (
            f"{self.unit.capitalize()} {number} of {self.rounds} is next. "
            f"Its clock of {self.seconds} seconds starts when you press."
        )
        closes = note("It can wait until play closes ", Time(edition.closes_at), ".")
        return Screen(self.title, [(ready,), closes], [[self.deal_button(edition)]])

    async def ended(self, open_table: OpenTable[S]) -> None:
        if open_table.table.options.get(closing.LAPSED) and self.score(open_table).blank:
            await self._void(open_table)
        else:
            await super().ended(open_table)

    async def record(self, open_table: OpenTable[S]) -> None:
        job, table, score = open_table.job, open_table.table, self.score(open_table)
        if round_number(open_table) != PRACTICE and (edition := await self.edition_of(open_table)):
            play = json.encode(score.play)
            await attempts.score_round(
                job.connection, edition, table.host, table.id, score.points, play, over=table.over
            )
            await self._add_up(job, edition, table.host)

    async def reminder(self, job: Job, person: str) -> Screen | None:
        """For words that come between rounds, as they do when the time has just run out."""
        if table := await job.tables.at_place(self.place_of(person)):
            waiting = f"Your {self.unit} of the {self.title} is waiting for you."
            return notice(waiting, buttons=[resume_button(OpenTable(job, table))])
        for edition in await editions.open_to(job.connection, person, [self.contest.name], job.now):
            played = len(await attempts.rounds_of(job.connection, edition, person))
            if 0 < played < self.rounds:
                body: list[Item] = [
                    (f"{self.unit.capitalize()} {played} is over, so it takes no more words.",)
                ]
                if self.start_label:
                    body.append(
                        note(f"{self.start_label} starts the clock on your next {self.title} {self.unit}.")
                    )
                return Screen(body=body, buttons=[[self.deal_button(edition)]])
        return None

    async def _next(self, invocation: Invocation, *, starts_clock: bool) -> Screen:
        job, person, edition = invocation.job, invocation.person.id, await self.edition_asked(invocation)
        if open_table := await self.still_open(invocation):
            if starts_clock:
                await self.restart_clock(invocation, open_table)
            return self.show(invocation, open_table)
        if not edition.is_open(job.now):
            return await self.after_close(job, edition, person)
        number = len(await attempts.rounds_of(job.connection, edition, person)) + 1
        if number > self.rounds:
            return await self.progress(job, edition, person)
        require_installed(edition.language)
        await self.check_may_play(job, edition, person)
        cards = self.cards_for(edition, person, number)
        if starts_clock:
            return self.show(invocation, await self._deal(invocation, edition, cards, number))
        if number > 1:
            screen = await self.progress(job, edition, person)
        else:
            newcomer = await self.is_newcomer(invocation, edition.server)
            screen = await self.introduction(job, edition, newcomer=newcomer)
            screen = replace(screen, body=[*words_note(edition.word_options), *screen.body])
        return with_page_button(job, screen, self.button("", "start", edition).action)

    async def _deal(self, invocation: Invocation, edition: Edition, cards: str, number: int) -> OpenTable[S]:
        job = invocation.job
        open_table = await self._open(invocation, edition, cards, number)
        channel = str(open_table.table.options[_CHANNEL]) or None
        attempt = await tries.begin(job, self.contest, edition, invocation.person, channel)
        if number == 1 and self.counts(attempt):
            await attempts.save(job.connection, await streaks.extended(job, self.contest, edition, attempt))
        await attempts.add_round(job.connection, attempt, number, cards, open_table.table.id)
        return open_table

    async def _open(
        self, invocation: Invocation, edition: Edition, cards: str, number: int, own: Mapping[str, Value] = {}
    ) -> OpenTable[S]:
        state = await self.first_state(invocation.job, edition, invocation.person.id, cards)
        wants_channel = number <= 1 or invocation.request.channel
        channel = await self._channel(invocation, edition.server) if wants_channel else ""
        invocation.request = replace(invocation.request, server=edition.server)
        options = {EDITION: edition.number, NUMBER: number, _CHANNEL: channel, **own} | edition.word_options
        return await self.open_round(invocation, state, options)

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

    async def _rules(self, invocation: Invocation) -> Screen:
        return await self.introduction(invocation.job, await self.edition_asked(invocation), newcomer=True)

    async def _help(self, invocation: Invocation) -> Screen:
        """Also what the game's bare name gives in a DM, so it starts no clock."""
        table = await invocation.job.tables.at_place(self.place_of(invocation.person.id))
        if table is None:
            return await self.overview(invocation)
        screen = self.show(invocation, invocation.open(table))
        return replace(screen, body=[*screen.body, note(code("!done"), f" ends this {self.unit}.")])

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
        attempt = await attempts.get(job.connection, edition, person)
        if attempt is None:
            return
        played = await attempts.rounds_of(job.connection, edition, person)
        scores = [each.points for each in played if each.points is not None]
        points, finished = sum(scores), len(played) == self.rounds
        attempt = replace(attempt, rounds=len(scores), finished=finished, points=points, merit=points)
        if not self.counts(attempt):
            attempt = replace(attempt, points=None, merit=None, streak=0)
        elif not attempt.streak:
            attempt = await attempts.in_turn(job.connection, edition, attempt)
            attempt = await streaks.extended(job, self.contest, edition, attempt)
        await closing.record(job, self.contest, edition, attempt)


async def check_no_round_open(job: Job, person: str) -> None:
    """A review lists words, so like a look-up it is refused to someone whose round is still open."""
    if await flow.in_open_round(job, person):
        raise Refusal("No reviews against the clock. Ask me again when your round is over.")
