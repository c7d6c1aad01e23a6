"""A duel and its two sides, as they are stored."""

from dataclasses import dataclass
from typing import Any

from msgspec import Struct, json
from msgspec.structs import replace

from bot.contests import attempts, standings
from bot.contests.attempts import Attempt
from bot.contests.editions import Edition
from bot.core.job import Job


class Side(Struct, frozen=True, omit_defaults=True):
    """The `detail` of an attempt at a duel. What is true of the whole duel is kept on both sides."""

    challenger: bool = False
    open_to_all: bool = False
    accepted: bool = False
    declined: bool = False
    rated: bool = False  # It is among the day's first few between these two. Decided when it is accepted.
    active_at: float = 0  # When this person last played or answered.

    # Once it is settled.
    scores: tuple[int, ...] = ()  # For each round.
    blank: bool = False  # They sent no valid word.
    rating: tuple[int, int] | None = None  # Before and after, if it was at stake.


@dataclass(frozen=True)
class Duel:
    edition: Edition
    players: list[Attempt]  # The challenger first. Someone who has been erased is missing.
    labels: dict[str, str]

    @property
    def terms(self) -> Side:
        """For what is true of the whole duel."""
        return side_of(self.players[0]) if self.players else Side()

    @property
    def is_joined(self) -> bool:
        """Whether it has been accepted, and still has both its players."""
        return self.terms.accepted and len(self.players) == 2

    def own(self, person: str) -> Attempt | None:
        return next((each for each in self.players if each.person == person), None)

    def rival(self, person: str) -> Attempt | None:
        return next((each for each in self.players if each.person != person), None)

    def label(self, attempt: Attempt) -> str:
        return self.labels[attempt.person]

    def awaits_answer(self, person: str) -> bool:
        own = self.own(person)
        return bool(own and not side_of(own).challenger and not self.terms.accepted)

    def may_withdraw(self, person: str) -> bool:
        own = self.own(person)
        return bool(own and side_of(own).challenger and not (own.rounds or self.terms.accepted))


async def load(job: Job, edition: Edition) -> Duel:
    players = challenger_first(await attempts.batch(job.connection, edition, "", 2))
    return Duel(edition, players, await standings.labels_of(job, edition, players))


def challenger_first(players: list[Attempt]) -> list[Attempt]:
    return sorted(players, key=lambda each: not side_of(each).challenger)


def side_of(attempt: Attempt) -> Side:
    return json.decode(attempt.detail, type=Side) if attempt.detail else Side()


def changed(attempt: Attempt, **fields: Any) -> Attempt:  # noqa: ANN401
    """The attempt with these fields of its side changed. The caller saves it."""
    return replace(attempt, detail=json.encode(replace(side_of(attempt), **fields)))


def subject_of(edition: Edition) -> str:
    """Names the duel among its server's reminders and results."""
    return f"{edition.contest} {edition.number}"
