"""What an organiser can do to the weeks ahead: set and queue words, give them meanings, and skip a post.

Each function makes its change and gives the lines that tell of it.
"""

import re
from itertools import batched
from unicodedata import normalize

from msgspec.structs import replace

from bot.for_games import (
    Edition,
    Invocation,
    Item,
    Job,
    Lexicon,
    Post,
    Refusal,
    Time,
    attempts,
    bold,
    bookings,
    code,
    counted,
    label,
    lexicon_of,
    note,
    opening,
    schedule,
    servers,
    settings,
    shown,
    streaks,
    tidy,
)
from bot.hosts.woker.hands import written
from bot.hosts.woker.weekly import post, weeks
from bot.hosts.woker.weekly.weeks import WEEKS, Words
from games.woker import Deck
from games.woker.weekly import WORDS_A_WEEK, check_words, still_fit

MOST_QUEUED = 13  # Weeks.
MOST_SKIPPED = 4  # Weeks running.
MOST_MEANINGS = 200
LONGEST_MEANING = 150
_MEANING = re.compile(r"""[\s"“*`]*([^\W\d_]+)["”*`]*\s*[:=,–—-]?\s*(.*)""", re.DOTALL)


def read_weeks(text: str, lexicon: Lexicon, deck: Deck) -> list[Words]:
    """Five words for each week."""
    words = lexicon.entries(text)
    if len(words) > WORDS_A_WEEK * MOST_QUEUED:
        raise _too_many()
    if len(words) > WORDS_A_WEEK and len(words) % WORDS_A_WEEK:
        raise Refusal(f"Give five words for each week. That is {len(words)}.")
    return [
        check_words(five, lexicon, deck) for five in [*batched(words, WORDS_A_WEEK, strict=False)] or [()]
    ]


async def set_words(invocation: Invocation, week: Edition, given: list[Words]) -> list[Item]:
    """The first five are for this week, or for the next if anyone has played. Any more join the queue.

    It says what they take the place of, so that nobody's words vanish unsaid.
    """
    job, person, (words, *more) = invocation.job, invocation.person, given
    queued, before = await weeks.queued_after(job, week), weeks.deal_of(week).words
    lexicon = await lexicon_of(job, week)
    listing = bold(written(words, lexicon))
    if await attempts.any_at(job.connection, week):
        await _save_queue(invocation, week, [words, *queued[1:], *more])
        lines: list[Item] = [
            ("Someone has played this week's challenge, so your words wait for next week: ", listing, ".")
        ]
        if queued and queued[0] != words:
            lines.append((f"They replace the five that were waiting: {written(queued[0], lexicon)}.",))
            lines.append(
                note("To add a week instead, type ", code("/woker weekly queue:"), " and five words.")
            )
    else:
        if more:
            await _save_queue(invocation, week, [*queued, *more])
        changed = await weeks.redeal(job, week, words)
        lines = [("This week's words are now ", listing, ".")]
        if before and before != words:
            lines.append(note(f"They replace {written(before, lexicon)}."))
        channel = (await WEEKS.booking(job, week.server)).channel
        if channel and channel == week.posted_in and before != words:
            job.post(Post(channel, await post.words_changed(job, changed, label(person.id, person.name))))
    return lines + (await queue_lines(job, week) if more else [])


async def queue(invocation: Invocation, week: Edition, given: list[Words]) -> list[Item]:
    await _save_queue(invocation, week, [*await weeks.queued_after(invocation.job, week), *given])
    return await queue_lines(invocation.job, week)


async def clear(invocation: Invocation, week: Edition) -> list[Item]:
    queued = await weeks.queued_after(invocation.job, week)
    if not queued:
        raise Refusal("No words are queued.")
    await weeks.save_queue(invocation.job, week, [])
    lexicon = await lexicon_of(invocation.job, week)
    cleared = "; ".join(written(words, lexicon) for words in queued)
    return [(f"I have cleared {counted(len(queued), 'week')} of words, and will pick my own: {cleared}.",)]


async def queue_lines(job: Job, week: Edition) -> list[Item]:
    """Empty if nothing is queued."""
    if not (queued := await weeks.queued_after(job, week)):
        return []
    lexicon, deck = await lexicon_of(job, week), weeks.deal_of(week).deck
    lines: list[Item] = [note("Set for next week and after, which only moderators see:")]
    lines += [note(f"{number}. {written(words, lexicon)}") for number, words in enumerate(queued, 1)]
    if unfit := {word for words in queued for word in set(words) - set(still_fit(words, lexicon, deck))}:
        lines.append(
            note(f"I will replace what the dictionary no longer allows: {written(sorted(unfit), lexicon)}.")
        )
    return lines


async def give_meaning(job: Job, week: Edition, text: str) -> list[Item]:
    """`text` is a word and its meaning. With no meaning, the word has the dictionary's again."""
    server, found = week.server, _MEANING.fullmatch(normalize("NFC", text))
    lexicon = await settings.lexicon(job, server, week.language)
    if found is None:
        raise Refusal("Give the word and then its meaning, as in meaning:sprint two weeks of panic.")
    if len(found[2]) > LONGEST_MEANING:
        raise Refusal(f"A meaning can have {LONGEST_MEANING} characters at most.")
    word, meaning = lexicon.read(found[1]), tidy(found[2], lexicon)
    if lexicon.judge(word):
        raise Refusal(
            f"“{word[:32]}” does not count as a word here. Give the word first, and then its meaning."
        )
    chosen = await settings.settings_of(job, server)
    meanings = {
        each: own for each, own in (chosen.meanings | {weeks.meaning_key(week, word): meaning}).items() if own
    }
    if len(meanings) > MOST_MEANINGS:
        raise Refusal(f"A server can have {MOST_MEANINGS} meanings. To drop one, give its word alone.")
    chosen.meanings = meanings
    await servers.save(job.connection, server, chosen)
    if not meaning:
        return [(bold(shown(word, lexicon)), " has the dictionary's meaning again.")]
    return [("As a word of the week, ", bold(shown(word, lexicon)), f" now means: {meaning}")]


async def skip(job: Job, week: Edition) -> list[Item]:
    """The week under way runs a week longer, so there is no post, and no challenge for anyone to miss."""
    skipped = weeks.skipped(week, await WEEKS.booking(job, week.server))
    if skipped >= MOST_SKIPPED:
        raise Refusal(
            f"{MOST_SKIPPED} weeks are skipped already. For a longer break, type /woker weekly off."
        )
    closes_at = await _stretch(job, week, skipped + 1)
    return [
        (
            f"I will skip {counted(skipped + 1, 'Wednesday')}. This week's challenge stays open, "
            "and its results and the next words come ",
            Time(closes_at),
            ". No streak breaks.",
        ),
        note("To take that back, type ", code("/woker weekly unskip"), "."),
    ]


async def unskip(job: Job, week: Edition) -> list[Item]:
    """The week then ends on the coming Wednesday."""
    booking = await WEEKS.booking(job, week.server)
    passed = max(0, (schedule.latest_day(booking, job.now) - week.day) // WEEKS.days)
    if weeks.skipped(week, booking) <= passed:
        raise Refusal("No week ahead is skipped.")
    return [("Nothing is skipped now. The next words come ", Time(await _stretch(job, week, passed)), ".")]


async def _stretch(job: Job, week: Edition, skipped: int) -> float:
    """Has the week end that many weeks late, and gives its end."""
    contest, server = weeks.contest(job), week.server
    closes_at = await WEEKS.end_of(job, server, week.day + skipped * WEEKS.days)
    # Streaks count missing weeks from the close of the last one played, so the excuse starts there.
    await streaks.excuse(job, contest, server, week.closes_at, week.closes_at)
    await streaks.excuse(job, contest, server, closes_at, closes_at + skipped * WEEKS.seconds)
    await opening.retime(job, contest, week, closes_at)
    await post.set_last_day(job, replace(week, closes_at=closes_at))
    return closes_at


async def _save_queue(invocation: Invocation, week: Edition, queued: list[Words]) -> None:
    if len(queued) > MOST_QUEUED:
        raise _too_many()
    await weeks.save_queue(invocation.job, week, queued)
    await bookings.set_booker(invocation.job.connection, week.server, weeks.WORD_SETTER, invocation.person.id)


def _too_many() -> Refusal:
    return Refusal(f"Words can be queued for {MOST_QUEUED} weeks at most, so I have changed nothing.")
