"""The daily's post: one at each midnight, for as long as someone has played within a week."""

from typing import Any

from msgspec.structs import replace

from bot.for_games import (
    DAY_SECONDS,
    Booking,
    Contest,
    Edition,
    Invocation,
    Item,
    Job,
    NeedsServer,
    Post,
    Refusal,
    Role,
    Screen,
    Time,
    access,
    attempts,
    bold,
    bookings,
    closing,
    code,
    editions,
    note,
    notice,
    opening,
    rebooking,
    schedule,
    settings,
    standings,
    streaks,
)
from bot.hosts.wow.apart import screens

BOOKING = screens.NAME  # Its `detail` is the day on which it was turned on. Its time and zone are not used.
UNDELIVERED = "wow-daily-shut"
QUIET_AFTER_DAYS = 7
_PODIUM = 3
TURN_ON = code("/wow daily on")


async def channel_of(job: Job, server: str) -> str | None:
    booking = await bookings.get(job.connection, server, BOOKING)
    return booking.channel if booking else None


async def when_due(job: Job, contest: Contest[Any], server: str) -> None:
    """Opens today's edition if a post or a streak needs it. Its close is what brings tomorrow's post."""
    today = await opening.peek(job, contest, server)
    booking = await bookings.get(job.connection, server, BOOKING)
    played = await editions.played(job.connection, today, most=1)
    last_played = played[0].day if played else 0
    if booking and booking.channel:
        idle_days = today.day - 1 - max(last_played, int(booking.detail) - 1)
        if idle_days < QUIET_AFTER_DAYS:
            today = await opening.current(job, contest, server)
            if not await editions.may_be_posted(job.connection, today, booking.channel):
                await _post(job, contest, today, booking.channel, is_last=idle_days == QUIET_AFTER_DAYS - 1)
            return
    if last_played == today.day - 1:
        await opening.current(job, contest, server)


async def switch(invocation: Invocation, contest: Contest[Any], *, on: bool) -> Screen:
    job, request = invocation.job, invocation.request
    server = request.server
    if server is None or request.channel is None:
        raise NeedsServer("daily post")
    access.require(Role.MEMBER, request.role)
    zone = await settings.timezone(job, server)
    booking = await bookings.get(job.connection, server, BOOKING) or Booking(server, BOOKING, 0, 0, zone)
    takes_over = booking.channel and (not on or booking.channel != request.channel)
    if takes_over and not (
        invocation.uses_powers(server)
        or invocation.person.id == await bookings.booker(job.connection, server, BOOKING)
    ):
        raise Refusal("The daily post is on. Only whoever turned it on, or a moderator, can move or stop it.")
    if not on:
        if booking.channel:
            await bookings.save(job.connection, replace(booking, channel=None))
        return notice("The daily post is off. Anyone can still play with ", code("/wow daily"), ".")
    day = (await opening.peek(job, contest, server)).day
    await rebooking.turn_on(invocation, replace(booking, detail=str(day)))
    today = await opening.current(job, contest, server)
    if not await closing.results_pending(job, contest, server):  # If they are, the contest's job posts.
        await _post(job, contest, today, request.channel)
    body: list[Item] = [
        (
            f"The daily post is on in this channel, at midnight ({zone}). The next comes ",
            Time(today.closes_at),
            ".",
        ),
        note(
            "To stop it, type ",
            code("/wow daily off"),
            ". A moderator sets the zone in ",
            code("/parlor settings"),
            ".",
        ),
    ]
    return Screen(body=body, buttons=[[screens.play_button(today)]])


async def undelivered(job: Job, report: str) -> None:
    """The post is turned off once it has been refused on three days running."""
    if failure := await schedule.failure_in(job, report, BOOKING, DAY_SECONDS):
        booking, reason = failure
        if today := await editions.latest(job.connection, booking.server, screens.NAME):
            await editions.unpost(job.connection, today)
        problem = f"I could not post today's {screens.TITLE}. {reason}"
        await schedule.tell_of_failure(job, booking, problem, TURN_ON)


async def _post(
    job: Job, contest: Contest[Any], today: Edition, channel: str, *, is_last: bool = False
) -> None:
    if today.posted_in == channel:
        return
    await editions.change(job.connection, today, posted_in=channel)
    body, buttons = list[Item](), [screens.play_button(today, verb="play")]
    for last, where in await streaks.to_recap(job, contest, today):
        if await attempts.count(job.connection, last):
            when = ("Yesterday" if last.day == today.day - 1 else screens.dated(last)) + where
            body += [(bold(when),), *await standings.leaders(job, last, screens.score_line, _PODIUM)]
            body += await screens.notable_words(job, last)
            buttons.append(screens.button(when, "recap", last))
    if body:
        body += screens.server_streak(await streaks.of_server(job, contest, today))
    body.append((screens.PITCH, " It closes ", Time(today.closes_at), "."))
    body.append((bold("Play starts your clock."), " If this is your first daily, it shows you how first."))
    if is_last:
        body.append(
            note(
                "If nobody plays today, I will stop these posts until someone plays ", code("/wow daily"), "."
            )
        )
    screen = Screen(screens.titled(today), body, [buttons])
    if_undeliverable = UNDELIVERED, f"{today.server} {channel}"
    job.post(Post(channel, screen, if_undeliverable=if_undeliverable, silent=True, low_priority=True))
