"""Opening a duel, and answering one. Each function refuses before it writes anything."""

import hashlib
from collections.abc import Mapping
from typing import Any

from msgspec.structs import replace

from bot.chat.events import Person, Value, action
from bot.chat.platform import Post
from bot.chat.screen import Button, bold, notice
from bot.commands.declaration import Detour
from bot.contests import attempts, closing, editions, opening, tries
from bot.contests.contest import contests_of
from bot.contests.duels import screens, sides
from bot.contests.duels.contest import DuelContest, is_awake
from bot.contests.duels.sides import Duel, changed, side_of
from bot.core import reminders
from bot.core.job import Job
from bot.core.reminders import ReminderKind
from bot.core.settings import settings_of
from bot.storage import seen
from bot.support.calendar import DAY_SECONDS
from games.common import Refusal

UNDELIVERED = "duel-shut"
OPEN_DAYS = 3
MOST_OPEN = 10
RATED_A_DAY = 3  # Between the same two people.
WITHDRAWN_A_DAY = 3  # Each makes room for another invitation, which mentions someone.


def duel_contests(job: Job) -> dict[str, DuelContest[Any]]:
    return {name: each for name, each in contests_of(job.services).items() if isinstance(each, DuelContest)}


async def open_duels(job: Job, person: str) -> list[Duel]:
    """A person's open duels and unanswered invitations, in every game and server. Oldest first."""
    found = await editions.open_to(job.connection, person, list(duel_contests(job)), job.now)
    return [await sides.load(job, edition) for edition in found]


async def invite(
    job: Job,
    contest: DuelContest[Any],
    server: str,
    channel: str,
    challenger: Person,
    opponent: Person | None,
    words: Mapping[str, Value],
) -> Duel:
    """With no `opponent`, it is for the first to accept."""
    if opponent and opponent.id == challenger.id:
        raise Refusal("A duel takes two. Name someone else, or nobody to let anyone accept.")
    await _check_room(job, challenger.id)
    edition = await opening.open_for(job, contest, server, job.now + OPEN_DAYS * DAY_SECONDS, words)
    edition = await editions.change(job.connection, edition, posted_in=channel)
    own = await tries.enter(job, edition, challenger)
    await attempts.save(
        job.connection, changed(own, challenger=True, open_to_all=not opponent, active_at=job.now)
    )
    if opponent:
        await tries.enter(job, edition, opponent)
        job.outdated.append(opponent.id)  # The result of their last duel now offers this one.
    duel = await sides.load(job, edition)
    if_undeliverable = UNDELIVERED, f"{server} {contest.name} {edition.number}"
    invitation = screens.invitation(contest, duel, in_channel=True)
    job.post(Post(channel, invitation, slot=_slot(duel), if_undeliverable=if_undeliverable))
    if opponent:
        invited = {opponent.id: screens.invitation(contest, duel, in_channel=False)}
        await reminders.send(
            job, ReminderKind.DUEL, server, invited, about=sides.subject_of(edition), until=edition.closes_at
        )
    return duel


async def undelivered(job: Job, report: str) -> None:
    """Tells the challenger that the channel has refused their invitation."""
    subject, _, reason = report.partition("\n")
    server, name, number = subject.rsplit(" ", 2)
    edition = await editions.get(job.connection, server, name, int(number))
    if edition and (duel := await sides.load(job, edition)).terms.challenger:
        advice = "" if duel.terms.open_to_all else " Your opponent can still accept it from /parlor duels."
        job.post(Post(duel.players[0].person, notice(f"I could not post your invitation. {reason}{advice}")))


async def accept(
    job: Job, contest: DuelContest[Any], duel: Duel, person: Person, channel: str | None
) -> None:
    edition = duel.edition
    _check_may_answer(job, duel, person.id)
    await _check_room(job, person.id)
    challenger = duel.players[0]
    own = duel.own(person.id) or await tries.enter(job, edition, person)
    terms = {
        "accepted": True,
        "rated": await _use_allowance(job, edition.server, RATED_A_DAY, challenger.person, person.id),
    }
    own = changed(replace(own, channel=channel), active_at=job.now, **terms)
    await attempts.save(job.connection, changed(challenger, **terms), own)
    job.outdated += challenger.person, person.id
    await reminders.withdraw(job, ReminderKind.DUEL, edition.server, person.id, sides.subject_of(edition))
    # A challenger who has finished, or is playing, learns it from the result or from their next round.
    if not (challenger.finished or is_awake(job, challenger)):
        duel = await sides.load(job, edition)
        play = screens.button(contest, duel, "Play", "start", "primary")
        news = notice(bold(duel.label(own)), f" has accepted your {contest.title}.", buttons=[play])
        await contest.tell(job, duel, {challenger.person: news})


async def decline(job: Job, contest: DuelContest[Any], duel: Duel, person: str) -> None:
    _check_may_answer(job, duel, person)
    challenger, own = duel.players[0], duel.own(person)
    if own is None:
        raise Refusal("That challenge is open to anyone, so there is no need to decline it.")
    await attempts.save(job.connection, changed(challenger, declined=True))
    await closing.close_early(job, contest, duel.edition)
    news = notice(bold(duel.label(own)), f" has declined your {contest.title}. It counts for nothing.")
    await contest.tell(job, duel, {challenger.person: news})


async def withdraw(job: Job, contest: DuelContest[Any], duel: Duel, person: str) -> None:
    """Only before the challenger has seen any cards, or they could drop each duel that began badly."""
    edition, own = duel.edition, duel.own(person)
    if not (edition.is_open(job.now) and own and side_of(own).challenger):
        raise Refusal("That is no open challenge of yours.")
    if duel.terms.accepted:
        raise Refusal("That duel has been accepted, so it stands.")
    if await attempts.rounds_of(job.connection, edition, person):
        raise Refusal("You have seen its cards, so that challenge stands. It lapses if nobody accepts it.")
    if not await _use_allowance(job, edition.server, WITHDRAWN_A_DAY, person):
        raise Refusal(f"You have withdrawn {WITHDRAWN_A_DAY} challenges today, which is the most.")
    await closing.close_early(job, contest, edition)
    if edition.posted_in:
        news = notice(bold(duel.label(own)), f" has withdrawn a challenge to a {contest.title}.")
        job.post(Post(edition.posted_in, news, slot=_slot(duel), silent=True, low_priority=True))


def _slot(duel: Duel) -> str:
    """Of the invitation in the channel."""
    return sides.subject_of(duel.edition)


def _check_may_answer(job: Job, duel: Duel, person: str) -> None:
    own = duel.own(person)
    if not duel.edition.is_open(job.now) or not duel.players or not duel.terms.challenger:
        raise Refusal("That duel is over.")
    if own and side_of(own).challenger:
        raise Refusal("That is your own challenge, so someone else has to answer it.")
    if duel.terms.accepted:
        raise Refusal("You have accepted that duel already." if own else "That duel has been taken.")
    if not (own or duel.terms.open_to_all):
        raise Refusal("That invitation is for someone else.")


async def _check_room(job: Job, person: str) -> None:
    """Limits a person's open duels. Unanswered invitations do not count, or others could fill it."""
    if sum(not duel.awaits_answer(person) for duel in await open_duels(job, person)) >= MOST_OPEN:
        full = f"You have {MOST_OPEN} duels open, which is the most. Finish one, or wait for one to close."
        raise Detour(full, Button("Your duels", action("parlor duels")))


async def _use_allowance(job: Job, server: str, a_day: int, *people: str) -> bool:
    """Counts towards these people's limit for today. False if they have reached it.

    The marks hold no id, so being erased does not reset the count.
    """
    today = (await settings_of(job, server)).calendar.today(job.now)
    digest = hashlib.sha256(f"{server} {today} {sorted(people)}".encode()).hexdigest()
    for number in range(a_day):
        if await seen.mark(job.connection, [f"duel {digest} {number}"], job.now):
            return True
    return False
