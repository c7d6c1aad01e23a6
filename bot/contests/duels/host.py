"""A duel's commands and buttons, for any game that is played in timed rounds."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

from msgspec.structs import replace

from bot.chat.events import Person, Value
from bot.chat.screen import Item, Screen, Time, bold, note, notice
from bot.commands.declaration import Command, Detour, Option, identified
from bot.commands.word_choice import LANGUAGE, WORDS
from bot.contests import attempts, editions
from bot.contests.duels import invitations, listing, screens, sides
from bot.contests.duels.contest import ROUNDS, DuelContest
from bot.contests.duels.sides import Duel, changed, side_of
from bot.contests.editions import Edition
from bot.contests.rounds import START_ROUND, RoundsHost, check_no_round_open
from bot.core import reminders
from bot.core.invocation import Invocation
from bot.core.job import Job, ScheduledJob
from bot.core.open_table import OpenTable
from bot.core.page_button import with_page_button
from bot.core.settings import settings_of
from bot.storage import servers
from bot.support.calendar import DAY_SECONDS
from bot.table.opening import words_asked
from games.common import Refusal
from games.words.language import require_installed

_OPPONENT = Option("opponent", "Whom to challenge. With nobody, the first to accept.", "person")


def duel_command(game: str) -> Command[Invocation]:
    """`duel`, for an offered game. `game` is the name of its `DuelHost`."""
    text = "Challenge someone to the same cards, each in your own time."
    return Command("duel", text, partial(_duel, game), [_OPPONENT, LANGUAGE, WORDS], aliases=("vs", "versus"))


async def _duel(game: str, invocation: Invocation) -> Screen:
    host, request = invocation.job.services.games[game], invocation.request
    assert isinstance(host, DuelHost)
    if request.server is None or request.channel is None:
        raise Refusal("Type that in a channel, so that the invitation has somewhere to go.")
    named = invocation.options.get(_OPPONENT.name)
    words = await words_asked(invocation, host.contest.ranked_under)
    return await host.challenge(
        invocation, request.server, request.channel, identified(named) if named else None, words
    )


async def _rematch_of(job: Job, duel: Duel, person: str) -> Duel | None:
    """An open duel between the same two, in the same game and server, that began after this one closed."""
    edition, rival = duel.edition, duel.rival(person)
    for other in await invitations.open_duels(job, person):
        here = (other.edition.server, other.edition.contest) == (edition.server, edition.contest)
        if here and rival and other.own(rival.person) and other.edition.opened_at >= (edition.closed_at or 0):
            return other
    return None


class DuelHost[S](RoundsHost[S]):
    contest: DuelContest[Any]
    rounds = ROUNDS
    start_label = START_ROUND
    spares_dms = True

    def commands(self) -> Sequence[Command[Invocation]]:
        own = (
            ("accept", "Take up a challenge.", self._accept),
            ("decline", "Turn a challenge down.", self._decline),
            ("withdraw", "Take your challenge back.", self._withdraw),
            ("rematch", "Challenge the same person again.", self._rematch),
            ("review", "See the cards and words of a settled duel.", self._review),
        )
        return [*super().commands(), *(Command(name, text, run, listed=False) for name, text, run in own)]

    def scheduled_jobs(self) -> Mapping[str, ScheduledJob]:
        return {
            **super().scheduled_jobs(),
            self._last_day: self._remind,
            invitations.UNDELIVERED: invitations.undelivered,
        }

    async def challenge(
        self,
        invocation: Invocation,
        server: str,
        channel: str,
        opponent: Person | None,
        words: Mapping[str, Value],
    ) -> Screen:
        job, request = invocation.job, invocation.request
        if request.channel and request.obstacle:
            raise Refusal(request.obstacle)
        duel = await invitations.invite(
            job, self.contest, server, channel, invocation.person, opponent, words
        )
        edition = duel.edition
        await job.schedule(self._last_day, f"{server} {edition.number}", edition.closes_at - DAY_SECONDS)
        return await self.progress(job, edition, invocation.person.id)

    def cards_for(self, edition: Edition, person: str, number: int) -> str:
        cards: str = self.contest.deal_of(edition).cards[number - 1]
        return cards

    async def check_may_play(self, job: Job, edition: Edition, person: str) -> None:
        await super().check_may_play(job, edition, person)
        duel = await sides.load(job, edition)
        if duel.awaits_answer(person):
            raise Detour("Accept the duel first.", *screens.answer_buttons(self.contest, duel))

    async def start(self, invocation: Invocation) -> Screen:
        """Unlike a contest that is open to all, a duel's first screen depends on who looks."""
        job, person, edition = invocation.job, invocation.person.id, await self.edition_asked(invocation)
        if open_table := await self.still_open(invocation):
            return self.show(invocation, open_table)
        await self.check_may_play(job, edition, person)
        return await self.way_on(job, edition, person)

    async def overview(self, invocation: Invocation) -> Screen:
        return await listing.duels(invocation)

    async def introduction(self, job: Job, edition: Edition, *, newcomer: bool) -> Screen:
        return Screen(self.title, [(self.contest.pitch,)])

    async def progress(self, job: Job, edition: Edition, person: str) -> Screen:
        duel, screen = await sides.load(job, edition), await super().progress(job, edition, person)
        own = duel.own(person)
        first: list[Item] = []
        if own and not own.rounds:
            first = [
                (self.contest.pitch,),
                *await screens.head_to_head(job, duel, person),
                *screens.unrated(duel),
            ]
        body = [*first, *screen.body, note(screens.rival_state(duel, person))]
        withdraw = [screens.withdraw_button(self.contest, duel)] * duel.may_withdraw(person)
        buttons = [[*row, *withdraw] for row in screen.buttons]
        screen = Screen(screens.title(self.contest, duel, person), body, buttons)
        return with_page_button(job, screen, self.button("", "start", edition).action) if first else screen

    async def summary(self, job: Job, edition: Edition, person: str) -> Screen:
        waits = f"That is all {self.rounds}. You get the result once you have both played, or at the latest "
        return Screen(self.title, [(waits, Time(edition.closes_at), ".")])

    async def after_close(self, job: Job, edition: Edition, person: str) -> Screen:
        duel = await sides.load(job, edition)
        own = duel.own(person)
        if own is None:
            raise Refusal("That duel is over.")
        if edition.closed_at is None and duel.is_joined:
            look = screens.button(self.contest, duel, "Result", "start", "primary")
            return notice("The duel is over, and its result is on the way.", buttons=[look])
        screen = await screens.result(job, self.contest, duel, own)
        rematch = await _rematch_of(job, duel, person)
        if screen.buttons and rematch and rematch.awaits_answer(person):
            asks = bold(rematch.label(rematch.players[0])), " wants a rematch. Press Rematch to accept."
            return replace(screen, body=[*screen.body, asks])
        return screen

    async def record(self, open_table: OpenTable[S]) -> None:
        job, person, edition = open_table.job, open_table.table.host, await self.edition_of(open_table)
        if (
            edition
            and edition.is_open(job.now)
            and (own := await attempts.get(job.connection, edition, person))
        ):
            await attempts.save(job.connection, changed(own, active_at=job.now))
        await super().record(open_table)

    async def _asked(self, invocation: Invocation) -> Duel:
        return await sides.load(invocation.job, await self.edition_asked(invocation))

    async def _accept(self, invocation: Invocation) -> Screen:
        job, person, duel = invocation.job, invocation.person, await self._asked(invocation)
        own = duel.own(person.id)
        if not (own and side_of(own).accepted):  # A second press just shows where they are.
            await invitations.accept(job, self.contest, duel, person, invocation.request.channel)
        return await self.way_on(job, duel.edition, person.id)

    async def _decline(self, invocation: Invocation) -> Screen:
        await invitations.decline(
            invocation.job, self.contest, await self._asked(invocation), invocation.person.id
        )
        return notice("You have declined. It counts for nothing.")

    async def _withdraw(self, invocation: Invocation) -> Screen:
        duel = await self._asked(invocation)
        await invitations.withdraw(invocation.job, self.contest, duel, invocation.person.id)
        return notice("You have withdrawn your challenge. It counts for nothing.")

    async def _rematch(self, invocation: Invocation) -> Screen:
        """If both press it, the second accepts the first one's invitation."""
        job, request, person = invocation.job, invocation.request, invocation.person
        duel = await self._asked(invocation)
        edition, rival = duel.edition, duel.rival(person.id)
        if duel.own(person.id) is None:
            raise Refusal(
                f"A rematch is for those two. For your own, type /{self.contest.ranked_under} duel."
            )
        if rival is None or edition.posted_in is None:
            raise Refusal("Your opponent has gone, so there can be no rematch.")
        if other := await _rematch_of(job, duel, person.id):
            if other.awaits_answer(person.id):
                await invitations.accept(job, self.contest, other, person, request.channel)
            return await self.way_on(job, other.edition, person.id)
        if not (request.channel or (await settings_of(job, edition.server)).permit(edition.posted_in)):
            raise Refusal(servers.OTHER_CHANNELS)
        require_installed(edition.language)
        channel = request.channel or edition.posted_in
        return await self.challenge(
            invocation, edition.server, channel, Person(rival.person, rival.name), edition.word_options
        )

    async def _review(self, invocation: Invocation) -> Screen:
        job, person, duel = invocation.job, invocation.person.id, await self._asked(invocation)
        await check_no_round_open(job, person)
        if not (duel.edition.is_settled and duel.terms.scores and duel.is_joined and duel.edition.deal):
            raise Refusal("I have no cards or words to show for that duel.")
        names = " and ".join(duel.labels[each.person] for each in duel.players)
        body = await self.contest.review(job, duel, person)
        return invocation.paged(Screen(f"{self.contest.title} between {names}", body))

    @property
    def _last_day(self) -> str:
        return f"{self.name}-last-day"

    async def _remind(self, job: Job, subject: str) -> None:
        """For whoever has asked to be reminded of duels, and has a day left to answer or finish this one."""
        server, _, number = subject.rpartition(" ")
        edition = await editions.get(job.connection, server, self.contest.name, int(number))
        if edition is None or not edition.is_open(job.now):
            return
        duel, waiting = await sides.load(job, edition), {}
        for each in duel.players:
            if not each.finished and (duel.is_joined or duel.awaits_answer(each.person)):
                what = bold(screens.title(self.contest, duel, each.person))
                play = screens.button(self.contest, duel, "Play", "start", "primary")
                line = "Your ", what, " is waiting for you. It closes ", Time(edition.closes_at), "."
                waiting[each.person] = notice(*line, buttons=[play])
        about = sides.subject_of(edition)
        await reminders.send(
            job, reminders.ReminderKind.DUEL, server, waiting, about=about, until=edition.closes_at
        )
