"""Game night: a lobby that opens by itself at a set time each week."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

from msgspec.structs import replace

from bot.chat.events import action
from bot.chat.phrases import listed
from bot.chat.screen import Button, Screen, Time, bold, code, note, notice
from bot.commands.declaration import Command, NeedsServer, Option
from bot.core.game import Game, GroupGame, group_games
from bot.core.invocation import Invocation
from bot.core.job import Job, ScheduledJob
from bot.core.settings import settings_of
from bot.scheduling import bookings, rebooking, schedule
from bot.scheduling.bookings import Booking
from bot.scheduling.clock_check import Recurring
from bot.scheduling.schedule import WEEK
from bot.storage import servers
from bot.storage.servers import OTHER_CHANNELS
from bot.support.calendar import DAY_SECONDS
from bot.support.when import DAYS, When
from bot.table import opening
from games.common import Refusal

_NAME, _SHUT = "night", "night-shut"
_USUAL = When(DAYS.index("Friday"), 19 * 60)
_LATEST_SECONDS = 3600  # After a longer outage, nobody is waiting for the lobby any more.
_DAY = Option("day", "Which day of the week. The default is Friday.", "text")
_TIME = Option("time", "When, such as 7pm or 17:30. The default is 19:00.", "text")
_EXAMPLE = code("/parlor night on game:wow day:friday time:7pm")


def night_command(games: Sequence[Game[Any]]) -> Command:
    names = [game.name for game in group_games(games)]
    game = Option("game", f"Which game. The default is {names[0]}.", "choice", names)
    options = [rebooking.SWITCH, game, _DAY, _TIME, rebooking.TIMEZONE]
    return Command(
        _NAME, "Have a lobby open by itself at a set time each week.", partial(_night, names), options
    )


async def _night(games: Sequence[str], invocation: Invocation) -> Screen:
    job, request = invocation.job, invocation.request
    if request.server is None or request.channel is None:
        raise NeedsServer("game night")
    zone = (
        request.timezone
        or await servers.booked_zone(job.connection, request.server)
        or (await settings_of(job, request.server)).calendar.zone
    )
    booking = await schedule.booking_of(job, request.server, _NAME, _USUAL, zone)
    typed = rebooking.typed_options(invocation, ("game", "day", "time", "timezone"))
    if not typed:
        return _status(job, booking)
    if not invocation.moderates(request.server):
        raise Refusal("Only a moderator can change game night.")
    game = _take_game(typed, games) or booking.detail or games[0]
    booking = replace(rebooking.retimed(booking, typed), detail=game)
    if typed.get("switch") == "off":
        booking = replace(booking, channel=None)
    elif booking.channel is None or "switch" in typed:
        booking = await rebooking.turn_on(invocation, booking)
    await bookings.save(job.connection, booking)
    if booking.channel:
        await job.schedule(_NAME, booking.server, schedule.next_moment(booking, job.now))
    return _status(job, booking)


def _take_game(typed: dict[str, str], games: Sequence[str]) -> str | None:
    """Takes the game's name out of whichever option swallowed it."""
    found = None
    for name, text in typed.items():
        words = text.split()
        if named := next((word for word in words if word.lower().strip(",.") in games), None):
            words.remove(named)
            found, typed[name] = named.lower().strip(",."), " ".join(words)
        elif name == "game":
            raise Refusal(f"game must be {listed(games, 'or')}.")
    typed["day"] = f"{typed.get('day', '')} {typed.pop('game', '')}".strip()
    return found


def _status(job: Job, booking: Booking) -> Screen:
    if booking.channel is None:
        return notice(
            "Game night is off. For a lobby that opens by itself each week, a moderator types ", _EXAMPLE, "."
        )
    title, coming = job.services.games[booking.detail].title, Time(schedule.next_moment(booking, job.now))
    return Screen(
        "Game night",
        [
            (
                "A ",
                bold(title),
                f" lobby opens {schedule.described(booking)}. The next one opens ",
                coming,
                ".",
            ),
            note("A moderator can change it, as in ", _EXAMPLE, ", or type ", code("/parlor night off"), "."),
        ],
    )


async def _open(job: Job, server: str) -> None:
    booking = await bookings.get(job.connection, server, _NAME)
    if booking is None or booking.channel is None:
        return
    channel, game = booking.channel, job.services.games[booking.detail]
    assert isinstance(game, GroupGame)
    await job.schedule(_NAME, server, schedule.next_moment(booking, job.now))
    if job.now - schedule.moment(booking, schedule.latest_day(booking, job.now)) > _LATEST_SECONDS:
        return
    if not (await settings_of(job, server)).permit(channel, booking.parent_channel):
        await _undelivered(job, f"{server} {channel}\n{OTHER_CHANNELS}")
        return
    busy = await job.tables.at_place(channel)
    news = "A game is open here already, so come and join in." if busy else f"It is time for {game.title}."
    buttons = [Button("Join", action(f"{busy.game} join", busy.id), "primary")] if busy else []
    screen = notice("🎲 ", bold("Game night!"), f" {news}", buttons=buttons)
    schedule.post(job, server, channel, screen, _SHUT)
    if not busy:
        await opening.open_hostless(job, game, server, channel)


async def _undelivered(job: Job, report: str) -> None:
    if failure := await schedule.failure_in(job, report, _NAME, WEEK * DAY_SECONDS):
        booking, reason = failure
        then = (
            "I will try again next week."
            if booking.channel
            else "It is off now, until a moderator turns it on."
        )
        await schedule.tell_booker(job, booking, notice(f"I could not open game night. {reason} {then}"))


SCHEDULED_JOBS: Mapping[str, ScheduledJob] = {
    _NAME: Recurring(_open, WEEK * DAY_SECONDS),
    _SHUT: _undelivered,
}
