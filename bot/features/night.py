"""Game nights: lobbies that open by themselves at set times each week, each announced a few hours ahead."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

from msgspec.structs import replace

from bot.chat.events import action
from bot.chat.phrases import listed
from bot.chat.platform import Post
from bot.chat.screen import Button, Item, Mention, Screen, Time, bold, code, note, notice
from bot.commands.declaration import Command, Option
from bot.core import reminders
from bot.core.game import Game, GroupGame, group_games
from bot.core.invocation import Invocation
from bot.core.job import Job, ScheduledJob
from bot.core.personal_data import game_title
from bot.core.reminders import ReminderKind
from bot.core.settings import settings_of, timezone
from bot.scheduling import bookings, rebooking, schedule
from bot.scheduling.bookings import Booking
from bot.scheduling.clock_check import Recurring
from bot.scheduling.schedule import WEEK
from bot.storage import servers
from bot.storage.servers import OTHER_CHANNELS
from bot.storage.table_model import Table
from bot.support.calendar import DAY_SECONDS
from bot.support.when import DAYS, When, read_when
from bot.table import opening
from games.common import Refusal

MOST_NIGHTS = 7
_NAME, _AHEAD = "night", "night-ahead"
# The names of a server's bookings. Each job's subject is the server, and for all but the first this name.
BOOKINGS = [_NAME, *(f"{_NAME}-{number}" for number in range(2, MOST_NIGHTS + 1))]
_USUAL = When(DAYS.index("Friday"), 19 * 60)
_AHEAD_SECONDS = 3 * 3600
_SWITCH = Option(
    "switch", "Turn it on in this channel, turn it off, or add another.", "choice", ("on", "off", "add")
)
_DAY = Option("day", "Which day of the week. The default is Friday.", "text")
_TIME = Option("time", "When, such as 7pm or 17:30. The default is 19:00.", "text")
_WHICH = Option("which", "If there are several, the number of the one to change.", "text")
_EXAMPLE = code("/parlor night on game:wow day:friday time:7pm")
_REMIND = Button("Remind me", action(f"parlor notify {ReminderKind.NIGHT} on"))


def night_command(games: Sequence[Game[Any]]) -> Command:
    names = [game.name for game in group_games(games)]
    game = Option("game", f"Which game. The default is {names[0]}.", "choice", names)
    options = [_SWITCH, game, _DAY, _TIME, rebooking.TIMEZONE, _WHICH]
    return Command(
        _NAME, "Have a lobby open by itself at a set time each week.", partial(_night, names), options
    )


async def nights_of(job: Job, server: str) -> list[Booking]:
    """The game nights that are on."""
    names = [each.name for each in await bookings.turned_on(job.connection, server) if each.name in BOOKINGS]
    return [await schedule.booking_of(job, server, name, _USUAL) for name in names]


async def _night(games: Sequence[str], invocation: Invocation) -> Screen:
    job, request = invocation.job, invocation.request
    server = invocation.server_for("game night", in_channel=True)
    typed = rebooking.typed_options(invocation, ("game", "day", "time", "timezone", "which"))
    if not typed:
        return await _status(job, server)
    if not invocation.uses_powers(server):
        raise Refusal("Only a moderator can change game night.")
    invocation.logged_options = " ".join(typed.values())
    nights = await nights_of(job, server)
    game = _take_game(typed, games)
    zone = request.timezone or await servers.booked_zone(job.connection, server)
    name = _booking_meant(typed, game, nights)
    booking = await schedule.booking_of(job, server, name, _USUAL, zone or await timezone(job, server))
    booking = replace(rebooking.retimed(booking, typed), detail=game or booking.detail or games[0])
    if typed.get("switch") == "off":
        booking = replace(booking, channel=None)
    elif booking.channel is None or "switch" in typed:
        _check_free(job, replace(booking, channel=request.channel), nights)
        booking = await rebooking.turn_on(invocation, booking)
    else:
        _check_free(job, booking, nights)
    await bookings.save(job.connection, booking)
    if booking.channel:
        await _set_timers(job, booking)
    return await _status(job, server)


def _booking_meant(typed: dict[str, str], game: str | None, nights: Sequence[Booking]) -> str:
    """The name of the booking to change. To turn one off, its number, day or game is enough."""
    taken, switch = [night.name for night in nights], typed.get("switch")
    if switch == "add":
        if len(taken) == MOST_NIGHTS:
            raise Refusal(f"A server can have {MOST_NIGHTS} game nights. Turn one off first.")
        return next(name for name in BOOKINGS if name not in taken)
    if switch == "off" and typed["day"].isdigit():
        typed["which"] = typed.pop("day")
    if which := typed.get("which"):
        if (name := {str(_number(name)): name for name in taken}.get(which.strip("#. "))) is None:
            raise Refusal("There is no game night with that number. Type /parlor night to see them.")
        return name
    if len(taken) > 1 and switch == "off":
        day = read_when(typed["day"]).weekday
        taken = [each.name for each in nights if game in (None, each.detail) and day in (None, each.weekday)]
    if len(nights) > 1 and len(taken) != 1:
        raise Refusal(
            "This server has several game nights. Type /parlor night to see their numbers, "
            "and give one as in which:2. For one more, use add."
        )
    return taken[0] if taken else _NAME


def _check_free(job: Job, booking: Booking, nights: Sequence[Booking]) -> None:
    slot = booking.channel, schedule.next_moment(booking, job.now)
    if any(
        each.name != booking.name and (each.channel, schedule.next_moment(each, job.now)) == slot
        for each in nights
    ):
        raise Refusal("This channel has a game night at that time already. Give another day or time.")


def _number(name: str) -> int:
    return BOOKINGS.index(name) + 1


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


async def _status(job: Job, server: str) -> Screen:
    nights = await nights_of(job, server)
    if not nights:
        return notice(
            "Game night is off. For a lobby that opens by itself each week, a moderator types ", _EXAMPLE, "."
        )
    body: list[Item] = [
        (
            f"{_number(night.name)}. A " if len(nights) > 1 else "A ",
            bold(game_title(job.services, night.detail)),
            f" lobby opens {schedule.described(night)}. The next one opens ",
            Time(schedule.next_moment(night, job.now)),
            ".",
        )
        for night in nights
    ]
    which = f" which:{_number(nights[-1].name)}" if len(nights) > 1 else ""
    advice = note(
        "A moderator can type ",
        code(f"/parlor night{which} time:8pm"),
        " to change one, ",
        code("/parlor night add game:wow day:monday"),
        " for another, or ",
        code(f"/parlor night off{which}"),
        ".",
    )
    return Screen("Game night", [*body, advice], [[_REMIND]])


async def _set_timers(job: Job, booking: Booking) -> None:
    subject = booking.server if booking.name == _NAME else f"{booking.server} {booking.name}"
    await job.schedule(_NAME, subject, schedule.next_moment(booking, job.now))
    await job.schedule(
        _AHEAD, subject, schedule.next_moment(booking, job.now + _AHEAD_SECONDS) - _AHEAD_SECONDS
    )


async def _due(job: Job, subject: str, ahead: float = 0) -> Booking | None:
    """Sets a game night's timers again. Gives its booking if it begins now, or in `ahead` seconds."""
    server, _, name = subject.partition(" ")
    booking = await schedule.booking_of(job, server, name or _NAME, _USUAL)
    if booking.channel is None:
        return None
    begins = schedule.moment(booking, schedule.latest_day(booking, job.now + ahead))
    await job.schedule(
        _AHEAD if ahead else _NAME, subject, schedule.next_moment(booking, job.now + ahead) - ahead
    )
    return None if schedule.is_stale(job, begins - ahead) else booking


async def _announce(job: Job, subject: str) -> None:
    """If the channel refuses this, nobody is told: the lobby's own post will report it."""
    booking = await _due(job, subject, _AHEAD_SECONDS)
    if (
        booking
        and booking.channel
        and (await settings_of(job, booking.server)).permit(booking.channel, booking.parent_channel)
    ):
        title, begins = game_title(job.services, booking.detail), Time(schedule.next_moment(booking, job.now))
        news = notice("🎲 ", bold(f"{title} night"), " begins here ", begins, ".", buttons=[_REMIND])
        job.post(Post(booking.channel, news, silent=True, low_priority=True))


async def _open(job: Job, subject: str) -> None:
    booking = await _due(job, subject)
    if booking is None or booking.channel is None:
        return
    await _set_timers(job, booking)
    server, channel, game = booking.server, booking.channel, job.services.games[booking.detail]
    assert isinstance(game, GroupGame)
    settings = await settings_of(job, server)
    if not settings.permit(channel, booking.parent_channel):
        await _undelivered(booking.name, job, f"{server} {channel}\n{OTHER_CHANNELS}")
        return
    busy = await job.tables.at_place(channel)
    news = "A game is open here already, so come and join in." if busy else f"It is time for {game.title}."
    role = (" ", Mention(settings.role.id, settings.role.name)) if settings.role else ()
    screen = notice("🎲 ", bold("Game night!"), f" {news}", *role, buttons=[_join(busy)] if busy else [])
    schedule.post(job, server, channel, screen, f"{booking.name}-shut", silent=not (role or busy))
    table = busy or (await opening.open_hostless(job, game, server, channel)).table
    call = notice(
        "🎲 ",
        bold("Game night!"),
        f" {game_title(job.services, table.game)} is open, and you can join from here.",
        buttons=[_join(table)],
    )
    seated = [seat.id for seat in table.people]
    channels = channel, booking.parent_channel
    told = await reminders.send_about_channel(
        job, ReminderKind.NIGHT, server, channels, call, leave_out=seated
    )
    if not busy:
        await reminders.send_about_channel(job, ReminderKind.LOBBY, server, channels, call, leave_out=told)


def _join(table: Table) -> Button:
    return Button("Join", action(f"{table.game} join", table.id), "primary")


async def _undelivered(name: str, job: Job, report: str) -> None:
    if failure := await schedule.failure_in(job, report, name, WEEK * DAY_SECONDS):
        booking, reason = failure
        then = (
            "I will try again next week."
            if booking.channel
            else "It is off now, until a moderator turns it on."
        )
        await schedule.tell_booker(job, booking, notice(f"I could not open game night. {reason} {then}"))


SCHEDULED_JOBS: Mapping[str, ScheduledJob] = {
    _NAME: Recurring(_open, WEEK * DAY_SECONDS),
    _AHEAD: Recurring(_announce, WEEK * DAY_SECONDS),
    **{f"{name}-shut": partial(_undelivered, name) for name in BOOKINGS},
}
