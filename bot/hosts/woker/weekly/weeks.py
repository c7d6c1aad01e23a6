"""Each server's week and its deal: the five words, a moderator's own, and the hands."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import batched, chain
from random import Random

from msgspec import Struct, json
from sqlalchemy import ColumnElement, delete, func, insert, select

from bot.for_games import (
    DAYS,
    DEFAULT,
    Booking,
    Contest,
    Edition,
    Job,
    Post,
    Refusal,
    Weekly,
    When,
    bold,
    bookings,
    contests_of,
    counted,
    editions,
    lexicon_of,
    notice,
    opening,
    own_or_standard,
    schedule,
    secret,
    streaks,
)
from bot.hosts.woker.hands import written
from bot.storage.contests import editions as stored_editions
from bot.storage.contests import queued_words
from games.woker import Deck, deck_of
from games.woker.weekly import WORDS_A_WEEK, challenge_hands, pick_words, still_fit

NAME = "weekly"  # Of the contest and of its booking.
WEEKS = Weekly(NAME, When(DAYS.index("Wednesday"), 9 * 60))
WORD_SETTER = "weekly words"  # Whoever queued words is kept as the booker of this name.

type Words = tuple[str, ...]


class Deal(Struct, frozen=True):
    words: tuple[str, ...]  # Empty if the deck cannot spell five.
    hands: tuple[str, ...]
    secret: str
    deck: Deck


def contest(job: Job) -> Contest[Deal]:
    return contests_of(job.services)[NAME]


def deal_of(week: Edition) -> Deal:
    assert week.deal
    return json.decode(week.deal, type=Deal)


async def current_week(job: Job, server: str, language: str | None = None) -> Edition:
    """With no `language`, the one in the server's."""
    return await opening.current(job, contest(job), server, language)


async def last_week(job: Job, week: Edition) -> Edition | None:
    """The week before this one, passing over any that the bot was down for."""
    last = await editions.previous(job.connection, week)
    return last if last and last.deal and await streaks.follows(job, contest(job), last, week) else None


async def words_now(job: Job, server: str | None, language: str = DEFAULT) -> tuple[str, ...]:
    """The words that score double in a game of this language."""
    return deal_of(await current_week(job, server, language)).words if server else ()


async def streaks_of(job: Job, server: str, person: str) -> dict[str, int]:
    return await streaks.by_language(job, contest(job), server, person)


def meaning_key(week: Edition, word: str) -> str:
    """Where a server's settings keep its own meaning for a word of this week's language."""
    return word if week.language == DEFAULT else f"{week.language} {word}"


def skipped(week: Edition, booking: Booking) -> int:
    """How many weeks longer than usual an organiser has made this one."""
    return max(0, round((week.closes_at - schedule.moment(booking, week.day + WEEKS.days)) / WEEKS.seconds))


async def queued_after(job: Job, week: Edition) -> list[Words]:
    """The words that a moderator has set for each of the weeks after this one, in its language."""
    e = stored_editions.c
    row = (await job.connection.execute(select(queued_words).where(*_queue_of(week)))).first()
    if row is None:
        return []
    # A restore can bring in weeks that have had their words since the queue was saved.
    since = e.server == week.server, e.contest == NAME, e.number > row.after, e.number <= week.number
    used = await job.connection.scalar(select(func.count()).where(*since, e.language == week.language))
    return [*batched(row.words.split(), WORDS_A_WEEK, strict=False)][used:]


async def save_queue(job: Job, week: Edition, queued: Sequence[Words]) -> None:
    await job.connection.execute(delete(queued_words).where(*_queue_of(week)))
    if queued:
        row = {
            "server": week.server,
            "language": week.language,
            "after": week.number,
            "words": " ".join(chain(*queued)),
        }
        await job.connection.execute(insert(queued_words), row)


def _queue_of(week: Edition) -> tuple[ColumnElement[bool], ...]:
    return queued_words.c.server == week.server, queued_words.c.language == week.language


async def redeal(job: Job, week: Edition, words: Words) -> Edition:
    """Only for a week that nobody has played."""
    deal = _with_hands(job, week, words, deal_of(week).deck)
    return await editions.change(job.connection, week, deal=json.encode(deal))


async def new_deal(job: Job, week: Edition, deck: Deck) -> Deal:
    """With the words that were queued for it. The bot picks the rest, and replaces any that no longer fit."""
    server, lexicon = week.server, await lexicon_of(job, week)
    deck = own_or_standard(deck, deck_of, lexicon.language)
    earlier = await editions.with_deals(job.connection, server, NAME, week.language)
    last = max(earlier, key=lambda each: each.number, default=None)
    queued, *later = (await queued_after(job, last) if last else []) or [()]
    words = still_fit(queued, lexicon, deck)
    if len(words) < WORDS_A_WEEK:
        used = [*chain(*later), *(word for each in earlier for word in deal_of(each).words)]
        # Drawn from last week's secret, so that a restored backup picks the words that were posted before.
        seed = (
            Random(f"{deal_of(last).secret} words {week.day}").getrandbits(128)
            if last
            else secret(job.services.new_seed, f"words {week.day}")
        )
        for avoided in ([*used, *words], [*words]):  # A small deck may have to repeat itself, or go without.
            with suppress(Refusal):
                words = (*words, *pick_words(seed, lexicon, avoided, deck))[:WORDS_A_WEEK]
                break
        else:
            words = ()
    if queued:
        await save_queue(job, week, later)
        await _report_replaced(job, week, queued, words)
    return _with_hands(job, week, words, deck)


async def _report_replaced(job: Job, week: Edition, queued: Words, words: Words) -> None:
    dropped, lexicon = [word for word in queued if word not in words], await lexicon_of(job, week)
    for name in (WORD_SETTER, NAME) if dropped else ():
        if person := await bookings.booker(job.connection, week.server, name):
            news = notice(
                f"I replaced {counted(len(dropped), 'word')} set for this week's WOKER challenge, "
                f"which the dictionary or deck no longer allows: {written(dropped, lexicon)}. "
                "The words are now ",
                bold(written(words, lexicon) or "not set"),
                ".",
            )
            job.post(Post(person, news, low_priority=True))
            return


def _with_hands(job: Job, week: Edition, words: tuple[str, ...], deck: Deck) -> Deal:
    hidden = secret(job.services.new_seed, f"hands {week.number}")
    return Deal(words, challenge_hands(hidden, words, deck), str(hidden), deck)
