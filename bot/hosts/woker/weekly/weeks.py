"""Each server's week and its five words. A week is made by whatever first needs it."""

from contextlib import suppress

from bot.core import settings
from bot.core.job import Job
from bot.scheduling import schedule
from bot.scheduling.schedule import DAY_SECONDS, WEEK
from bot.storage import challenge, weekly
from bot.storage.bookings import Booking
from bot.storage.weekly import Deal, Week
from bot.support.seeds import secret
from bot.support.when import DAYS, When
from games.common import Refusal
from games.woker import Deck
from games.woker.weekly import challenge_hands, check_words, pick_words

BOOKING = "weekly"
TURN_CHORE, FORGET_CHORE = "weekly", "weekly-forget"
USUAL = When(DAYS.index("Wednesday"), 9 * 60)
WEEKS_OF_WORDS = 53
WEEKS_OF_HANDS = 8


async def words_now(job: Job, server: str | None, deck: Deck) -> tuple[str, ...]:
    return (await current_week(job, server, deck)).deal.words if server else ()


async def booking_of(job: Job, server: str, zone: str | None = None) -> Booking:
    """Its time turns the week, whether or not the post is on."""
    return await schedule.booking_of(job, server, BOOKING, USUAL, zone)


def end_of(week: Week, booking: Booking) -> float:
    """By the date, so a change of time or zone moves the end but never repeats or reopens a week."""
    return schedule.moment(booking, week.day + WEEK)


async def ends_at(job: Job, week: Week) -> float:
    return end_of(week, await booking_of(job, week.server))


async def current_week(job: Job, server: str, deck: Deck) -> Week:
    booking = await booking_of(job, server)
    last = await weekly.latest(job.connection, server)
    if last and job.now < end_of(last, booking):
        return last
    day = schedule.latest_day(booking, job.now)
    await _forget_before(job, server, day)
    # While the post is on, only an outage leaves a gap, and that breaks nobody's streak.
    follows = last.day if last and booking.channel and booking.since < end_of(last, booking) else day - WEEK
    words = await _choose(job, server, day, last.queued if last else (), deck)
    return await weekly.add(job.connection, Week(server, day, follows, _deal(job, day, words, deck)))


async def streak_of(job: Job, server: str, person: str) -> int:
    """How many weeks running they have played. This week does not break it until it is over."""
    who = await challenge.challenger(job.connection, server, person)
    last = await weekly.latest(job.connection, server)
    if who is None or last is None:
        return 0
    booking = await booking_of(job, server)
    if job.now < end_of(last, booking):
        return who.streak if who.played >= last.follows else 0
    return who.streak if who.played >= schedule.latest_day(booking, job.now) - WEEK else 0


async def set_words(job: Job, week: Week, words: tuple[str, ...], deck: Deck) -> bool:
    """True if they take effect now, and False if they wait for next week."""
    await weekly.get(job.connection, week.server, week.day, lock=True)
    if await challenge.is_played(job.connection, week):
        await weekly.queue(job.connection, week, words)
        return False
    await weekly.redeal(job.connection, week, _deal(job, week.day, words, deck))
    return True


async def forget(job: Job, server: str) -> None:
    """The chore for a server that has stopped playing. One that plays forgets as each week begins."""
    if await weekly.latest(job.connection, server):
        await _forget_before(job, server, schedule.today(await booking_of(job, server), job.now))


async def _forget_before(job: Job, server: str, day: int) -> None:
    year_ago = day - WEEKS_OF_WORDS * WEEK
    await weekly.prune(job.connection, server, year_ago)
    await challenge.prune(job.connection, server, day - WEEKS_OF_HANDS * WEEK, year_ago)
    await job.schedule(FORGET_CHORE, server, job.now + (WEEKS_OF_HANDS + 1) * WEEK * DAY_SECONDS)


async def _choose(job: Job, server: str, day: int, queued: tuple[str, ...], deck: Deck) -> tuple[str, ...]:
    lexicon = await settings.lexicon(job, server)
    with suppress(Refusal):  # None are queued, or the deck or dictionary has changed since.
        return check_words(queued, lexicon, deck)
    used = [word for week in await weekly.kept(job.connection, server) for word in week.deal.words]
    seed = secret(job.services.new_seed, f"words {day}")
    for avoided in (used, []):  # A small deck may have to repeat itself, or go without.
        with suppress(Refusal):
            return pick_words(seed, lexicon, avoided, deck)
    return ()


def _deal(job: Job, day: int, words: tuple[str, ...], deck: Deck) -> Deal:
    hidden = secret(job.services.new_seed, f"hands {day}")
    return Deal(words, challenge_hands(hidden, words, deck), str(hidden), deck)
