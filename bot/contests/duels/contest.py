"""Settling a duel: its points, the leaderboard and ratings, and telling both players and the channel."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from copy import copy

from msgspec import Struct
from msgspec.structs import replace

from bot.chat.platform import Post
from bot.chat.screen import Item, Screen
from bot.contests import attempts
from bot.contests.attempts import Attempt, Round
from bot.contests.contest import Contest, lexicon_of
from bot.contests.duels import screens, sides
from bot.contests.duels.sides import Duel, changed, side_of
from bot.contests.editions import Edition
from bot.core import reminders
from bot.core.job import Job
from bot.core.reminders import ReminderKind
from bot.rankings import records
from bot.rankings.ratings import Entrant, rate, rating
from bot.storage.rankings import profiles, standings
from bot.storage.rankings.profiles import Profile

ROUNDS = 4
_AWAKE_SECONDS = 15 * 60


class Deal(Struct, frozen=True):
    """A game may add fields of its own."""

    cards: tuple[str, ...]  # For each round.


class DuelContest[D: Deal](Contest[D], ABC):
    settles_together = True
    pitch: str  # How the duel goes, in a sentence or two.

    @abstractmethod
    async def scores(
        self, job: Job, edition: Edition, challenger: Sequence[Round], opponent: Sequence[Round]
    ) -> tuple[Sequence[int], Sequence[int]]:
        """The points of each of the two in every round, including any that they did not play."""

    @abstractmethod
    def has_word(self, played: Round) -> bool: ...

    @abstractmethod
    async def review(self, job: Job, duel: Duel, person: str) -> list[Item]:
        """The cards, what both made of them, and what this person missed. Only for a settled duel."""

    async def is_complete(self, job: Job, edition: Edition) -> bool:
        duel = await sides.load(job, edition)
        return duel.terms.accepted and all(each.finished for each in duel.players)

    async def settle(
        self, job: Job, edition: Edition, played: Mapping[Attempt, Sequence[Round]], tally: Counter[str]
    ) -> Iterable[Attempt]:
        """A duel has points and places only if both have a valid word."""
        duel = await sides.load(job, edition)
        if not duel.is_joined:
            return [replace(each, points=None) for each in played]
        first, second = (played[each] for each in duel.players)
        blanks = [not any(map(self.has_word, rounds)) for rounds in (first, second)]
        scores = await self.scores(job, edition, first, second)
        return [
            replace(changed(each, scores=tuple(own), blank=blank), points=None if any(blanks) else sum(own))
            for each, own, blank in zip(duel.players, scores, blanks, strict=True)
        ]

    async def closed(self, job: Job, edition: Edition) -> None:
        """A `quiet` duel was settled before a restore, from rounds that are lost, so it changes nothing."""
        duel = await sides.load(job, edition)
        for each in duel.players:
            for kind in (ReminderKind.DUEL, ReminderKind.ANSWERS) if duel.is_joined else (ReminderKind.DUEL,):
                await reminders.withdraw(job, kind, edition.server, each.person, sides.subject_of(edition))
            if duel.awaits_answer(each.person):
                await attempts.remove(job.connection, edition, each.person)
        if edition.quiet:
            void = (
                replace(changed(each, scores=()), points=None, merit=None, place=None)
                for each in duel.players
            )
            await attempts.save(job.connection, *void)
        elif duel.is_joined:
            if duel.terms.rated:
                await self._rank(job, duel)
            await self._tell(job, await sides.load(job, edition))

    def attempt_facts(self, attempt: Attempt) -> Sequence[str]:
        side = side_of(attempt)
        return [
            "you challenged" if side.challenger else "you accepted" if side.accepted else "you were invited"
        ]

    async def tell(self, job: Job, duel: Duel, answers: Mapping[str, Screen]) -> None:
        """DMs its players news of the duel, unless they have it open on a page, which shows the news."""
        edition, awake = duel.edition, [each.person for each in duel.players if is_awake(job, each)]
        answers = {
            person: screen
            for person, screen in answers.items()
            if not job.services.is_on_page(person, edition.server, self.game, edition.number)
        }
        await reminders.send(
            job, ReminderKind.ANSWERS, edition.server, answers, about=sides.subject_of(edition), awake=awake
        )

    async def _rank(self, job: Job, duel: Duel) -> None:
        edition, game = duel.edition, self.ranked_under
        found = await profiles.of(job.connection, edition.server, game, duel.labels)
        pairs = [(each, found.get(each.person) or Profile(each.person, each.name)) for each in duel.players]
        before = {each.person: rating(profile) for each, profile in pairs}
        decided = all(each.place for each in duel.players)
        rated = _rate(pairs) if decided else _rate_quitters(pairs)
        rows = []
        for each, profile in pairs:
            side = side_of(each)
            if each.rounds:
                won = decided and [other.place for other in duel.players if other is not each] == [2]
                rows.append(
                    standings.Result(
                        each.person, each.name, sum(side.scores), max(side.scores), won, each.place
                    )
                )
            if each.person in rated:
                await attempts.save(
                    job.connection, changed(each, rating=(before[each.person], rating(profile)))
                )
        if rows:
            board = standings.Board(edition.server, game, at=job.now)
            name = f"{edition.server} {sides.subject_of(edition)}"
            await standings.record(
                job.connection, name, board, rows, ranked=decided, language=edition.language, kind="duel"
            )
        if took_part := [profile for each, profile in pairs if each.rounds]:
            lexicon = await lexicon_of(job, edition)
            has_pack = lexicon.language.code == edition.language  # If not, its bests are no other language's.
            feats = {row.person: records.Feat(row.best if has_pack else 0, "") for row in rows}
            await records.save(job.connection, edition.server, game, lexicon, took_part, feats)

    async def _tell(self, job: Job, duel: Duel) -> None:
        results = {each.person: await screens.result(job, self, duel, each) for each in duel.players}
        await self.tell(job, duel, results)
        if duel.edition.posted_in and any(each.rounds for each in duel.players):
            line = await screens.line_in_channel(job, self, duel)
            job.post(Post(duel.edition.posted_in, line, silent=True, low_priority=True))


def is_awake(job: Job, attempt: Attempt) -> bool:
    return job.now - side_of(attempt).active_at < _AWAKE_SECONDS


def _rate(pairs: Sequence[tuple[Attempt, Profile]]) -> list[str]:
    """Moves both ratings and winning streaks, and gives both people."""
    rate([Entrant(profile, each.place or 0) for each, profile in pairs])
    if len({each.place for each, _ in pairs}) > 1:
        for each, profile in pairs:
            if each.place == 1:
                profile.add_win()
            else:
                profile.streak = 0
    return [each.person for each, _ in pairs]


def _rate_quitters(pairs: Sequence[tuple[Attempt, Profile]]) -> list[str]:
    """Rates as losers those who saw cards and then stopped playing or sent no word. Returns them."""
    rivals = [copy(profile) for _, profile in reversed(pairs)]
    quitters = []
    for (each, profile), rival in zip(pairs, rivals, strict=True):
        if each.rounds and (side_of(each).blank or not each.finished):
            rate([Entrant(profile, 2), Entrant(rival, 1, rated=False)])
            profile.streak = 0
            quitters.append(each.person)
    return quitters
