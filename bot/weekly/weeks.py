"""Each server's week and its five words. A week is made by whatever first needs it."""

from contextlib import suppress

from bot import schedule, settings
from bot.schedule import DAY_SECONDS, WEEK
from bot.seeds import secret
from bot.storage import challenge, weekly
from bot.storage.bookings import Booking
from bot.storage.weekly import Deal, Week
from bot.when import DAYS, When
from bot.work import Work
from games.common import Refusal
from games.woker import Deck
from games.woker.weekly import challenge_hands, check_words, pick_words

BOOKING = "weekly"
TURN_CHORE, FORGET_CHORE = "weekly", "weekly-forget"
USUAL = When(DAYS.index("Wednesday"), 9 * 60)
WEEKS_OF_WORDS = 53
WEEKS_OF_HANDS = 8


async def words_now(work: Work, server: str | None, deck: Deck) -> tuple[str, ...]:
    return (await current_week(work, server, deck)).deal.words if server else ()


async def booking_of(work: Work, server: str, zone: str | None = None) -> Booking:
    """Its time turns the week, whether or not the post is on."""
    return await schedule.booking_of(work, server, BOOKING, USUAL, zone)


def end_of(week: Week, booking: Booking) -> float:
    """By the date, so a change of time or zone moves the end but never repeats or reopens a week."""
    return schedule.moment(booking, week.day + WEEK)


async def ends_at(work: Work, week: Week) -> float:
    return end_of(week, await booking_of(work, week.server))


async def current_week(work: Work, server: str, deck: Deck) -> Week:
    booking = await booking_of(work, server)
    last = await weekly.latest(work.connection, server)
    if last and work.now < end_of(last, booking):
        return last
    day = schedule.latest_day(booking, work.now)
    await _forget_before(work, server, day)
    # While the post is on, only an outage leaves a gap, and that breaks nobody's streak.
    follows = last.day if last and booking.channel and booking.since < end_of(last, booking) else day - WEEK
    words = await _choose(work, server, day, last.queued if last else (), deck)
    return await weekly.add(work.connection, Week(server, day, follows, _deal(work, day, words, deck)))


async def streak_of(work: Work, server: str, person: str) -> int:
    """How many weeks running they have played. This week does not break it until it is over."""
    who = await challenge.challenger(work.connection, server, person)
    last = await weekly.latest(work.connection, server)
    if who is None or last is None:
        return 0
    booking = await booking_of(work, server)
    if work.now < end_of(last, booking):
        return who.streak if who.played >= last.follows else 0
    return who.streak if who.played >= schedule.latest_day(booking, work.now) - WEEK else 0


async def set_words(work: Work, week: Week, words: tuple[str, ...], deck: Deck) -> bool:
    """True if they take effect now, and False if they wait for next week."""
    await weekly.get(work.connection, week.server, week.day, lock=True)
    if await challenge.is_played(work.connection, week):
        await weekly.queue(work.connection, week, words)
        return False
    await weekly.redeal(work.connection, week, _deal(work, week.day, words, deck))
    return True


async def forget(work: Work, server: str) -> None:
    """The chore for a server that has stopped playing. One that plays forgets as each week begins."""
    if await weekly.latest(work.connection, server):
        await _forget_before(work, server, schedule.today(await booking_of(work, server), work.now))


async def _forget_before(work: Work, server: str, day: int) -> None:
    year_ago = day - WEEKS_OF_WORDS * WEEK
    await weekly.prune(work.connection, server, year_ago)
    await challenge.prune(work.connection, server, day - WEEKS_OF_HANDS * WEEK, year_ago)
    await work.schedule(FORGET_CHORE, server, work.now + (WEEKS_OF_HANDS + 1) * WEEK * DAY_SECONDS)


async def _choose(work: Work, server: str, day: int, queued: tuple[str, ...], deck: Deck) -> tuple[str, ...]:
    lexicon = await settings.lexicon(work, server)
    with suppress(Refusal):  # None are queued, or the deck or dictionary has changed since.
        return check_words(queued, lexicon, deck)
    used = [word for week in await weekly.kept(work.connection, server) for word in week.deal.words]
    seed = secret(work.house.new_seed, f"words {day}")
    for avoided in (used, []):  # A small deck may have to repeat itself, or go without.
        with suppress(Refusal):
            return pick_words(seed, lexicon, avoided, deck)
    return ()


def _deal(work: Work, day: int, words: tuple[str, ...], deck: Deck) -> Deal:
    hidden = secret(work.house.new_seed, f"hands {day}")
    return Deal(words, challenge_hands(hidden, words, deck), str(hidden), deck)
