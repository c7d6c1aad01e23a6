"""DMs that nobody has just asked for. Every one of them goes through `send`, which keeps these promises.

- A person gets only the kinds that they want, and each DM has a button that stops its kind.
- None comes at night, in the person's zone if it is known and else in the server's.
- Nobody gets more than MOST_A_DAY in a day, from all servers together.

A reminder that cannot go now waits for the next morning, unless it will be of no use by then.
"""

from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from datetime import datetime, time, timedelta
from enum import StrEnum, auto

from msgspec import json
from msgspec.structs import replace

from bot.chat.events import Request, Role, action
from bot.chat.platform import Post
from bot.chat.screen import MOST_IN_A_ROW, Button, Screen
from bot.core.job import Job, ScheduledJob
from bot.core.settings import usual_zone
from bot.storage.people import reminders as stored
from bot.storage.people.reminders import Held, Recipient
from bot.support.calendar import DAY_SECONDS
from bot.support.when import read_zone, zone_of
from games.common import Refusal

MOST_A_DAY = 5
MORNING, NIGHT = time(8), time(22)
_MOST_BEFORE_A_LOBBY = 3  # So that a busy channel leaves room in the day for the other kinds.
_KEPT_SECONDS = 2 * DAY_SECONDS
_BATCH = 100
_RELEASE = "reminders"


class ReminderKind(StrEnum):
    """The values are stored, and are what people type after `/parlor notify`."""

    LOBBY = auto()  # A lobby opens in a channel.
    NIGHT = auto()  # A channel's game night begins.
    DUEL = auto()  # A duel waits for them.
    STREAK = auto()  # A streak or an unfinished challenge is about to lapse.
    RECAP = auto()  # The results of a daily that they played.
    ANSWERS = auto()  # Their own duel is accepted, declined or settled.
    CHALLENGE = auto()  # The results of a weekly challenge that they played.


ON_BY_DEFAULT = frozenset({ReminderKind.ANSWERS, ReminderKind.CHALLENGE})
# Chosen in each channel, since a channel may be private.
BY_CHANNEL = frozenset({ReminderKind.LOBBY, ReminderKind.NIGHT})


async def send(
    job: Job,
    kind: ReminderKind,
    server: str,
    screens: Mapping[str, Screen],
    *,
    about: str = "",
    until: float | None = None,
    awake: Collection[str] = (),
) -> None:
    """Sends each person their screen, if they want this kind.

    `about` names the thing that it is about, for `withdraw`. `until` is when it stops being of use.
    Those who are `awake` have just been playing, so theirs is an answer: it goes at once, and is not counted.
    """
    if not screens:
        return
    by_default = kind in ON_BY_DEFAULT
    chose = await stored.choosers(job.connection, server, kind, wanted=not by_default, among=screens)
    until = job.now + _KEPT_SECONDS if until is None else until
    wanted = []
    for person, screen in screens.items():
        if (person in chose) == by_default:
            continue
        stoppable = _with_stop(screen, kind, server)
        if person in awake:
            job.post(Post(person, stoppable))
        else:
            wanted.append(Held(server, person, kind, about, job.now, until, json.encode(stoppable)))
    if wanted and await _send_or_hold(job, server, wanted):
        await _set_timer(job, server)


async def send_about_channel(
    job: Job,
    kind: ReminderKind,
    server: str,
    channels: Collection[str | None],
    screen: Screen,
    *,
    leave_out: Collection[str] = (),
) -> set[str]:
    """For a kind that is BY_CHANNEL, and of use only now. Gives those who asked for it in these channels."""
    people = await stored.choosers(job.connection, server, kind, channels=[*filter(None, channels)])
    await send(job, kind, server, dict.fromkeys(sorted(people - {*leave_out}), screen), until=job.now)
    return people


async def withdraw(job: Job, kind: ReminderKind, server: str, person: str, about: str) -> None:
    """Drops a reminder that is waiting for the morning, because it is no longer true."""
    await stored.withdraw(job.connection, server, person, kind, about)


async def note_zone(job: Job, request: Request, server: str) -> None:
    """Keeps the person's zone, if the platform has told it."""
    if request.timezone:
        with suppress(Refusal):  # A platform may know of a newer zone than this machine does.
            await set_zone(job, server, request.person.id, read_zone(request.timezone))


async def set_zone(job: Job, server: str, person: str, zone: str) -> None:
    recipient = (await stored.recipients_of(job.connection, [person]))[person]
    if recipient.zone != zone:
        await stored.save_recipients(job.connection, [replace(recipient, server=server, zone=zone)])


async def zones_of(job: Job, server: str, people: Collection[str]) -> dict[str, str]:
    """The zone by which each person's night is judged."""
    usual = await usual_zone(job, server)
    found = await stored.recipients_of(job.connection, people)
    return {person: recipient.zone or usual for person, recipient in found.items()}


def is_night(at: float, zone: str) -> bool:
    return not MORNING <= datetime.fromtimestamp(at, zone_of(zone)).time() < NIGHT


async def _send_or_hold(job: Job, server: str, reminders: Sequence[Held]) -> bool:
    """Sends each reminder, or holds it for the morning. Says whether any is held."""
    usual = await usual_zone(job, server)
    recipients = await stored.recipients_of(job.connection, {each.person for each in reminders})
    held, counted = [], dict[str, Recipient]()
    for each in reminders:
        role = job.services.members.last_known(server, each.person)
        if job.now > each.until or role is Role.GONE:
            continue
        recipient = recipients[each.person]
        zone = recipient.zone or usual
        local = datetime.fromtimestamp(job.now, zone_of(zone))
        sent = recipient.sent if recipient.day == local.toordinal() else 0
        most = _MOST_BEFORE_A_LOBBY if each.kind == ReminderKind.LOBBY else MOST_A_DAY
        if sent < most and not is_night(job.now, zone):
            recipient.server, recipient.day, recipient.sent = server, local.toordinal(), sent + 1
            counted[each.person] = recipient
            screen = json.decode(each.screen, type=Screen)
            silent = each.kind == ReminderKind.RECAP  # It comes every morning, and asks for nothing.
            job.post(Post(each.person, screen, silent=silent, low_priority=True, bulk=True))
            continue
        day = local.date() + timedelta(days=local.time() >= MORNING)
        if (morning := datetime.combine(day, MORNING, local.tzinfo).timestamp()) < each.until:
            held.append(replace(each, due=morning))
    await stored.save_recipients(job.connection, [*counted.values()])
    if held:
        await stored.hold(job.connection, held)
    return bool(held)


async def _release(job: Job, server: str) -> None:
    await _send_or_hold(job, server, await stored.take_due(job.connection, server, job.now, _BATCH))
    await _set_timer(job, server)


async def _set_timer(job: Job, server: str) -> None:
    if (due := await stored.next_due(job.connection, server)) is not None:
        await job.schedule(_RELEASE, server, max(due, job.now))


def _with_stop(screen: Screen, kind: ReminderKind, server: str) -> Screen:
    stop = Button("Stop these", action(f"parlor notify {kind} off", server))
    *rows, last = screen.buttons or [()]
    ending = [[*last, stop]] if len(last) < MOST_IN_A_ROW else [last, [stop]]
    return replace(screen, buttons=[*rows, *ending])


SCHEDULED_JOBS: Mapping[str, ScheduledJob] = {_RELEASE: _release}
