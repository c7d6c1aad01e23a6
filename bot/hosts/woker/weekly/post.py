"""The Wednesday post: last week's results and the new words, once for each week."""

from bot.for_games import (
    DAY_SECONDS,
    Edition,
    Item,
    Job,
    Post,
    Screen,
    Time,
    attempts,
    closing,
    code,
    editions,
    note,
    notice,
    opening,
    schedule,
    streaks,
)
from bot.hosts.woker.weekly import screens, weeks
from bot.hosts.woker.weekly.buttons import button, current_button, play_button
from bot.hosts.woker.weekly.recap import recap_of
from bot.hosts.woker.weekly.weeks import WEEKS

UNDELIVERED, LAST_DAY = "weekly-shut", "weekly-last-day"
_TURN_ON = code("/woker weekly on")


async def when_due(job: Job, server: str) -> float | None:
    """Makes this week's post if it is due. Gives the time to look again, if it is too soon to tell."""
    booking = await WEEKS.booking(job, server)
    if booking.channel is None:
        return None
    week = await opening.peek(job, weeks.contest(job), server)
    if schedule.today(booking, job.now) >= week.day + WEEKS.days:
        return week.closes_at  # An outage has ended early on a Wednesday, and that day's post will do.
    week = await weeks.current_week(job, server)
    if not await editions.may_be_posted(job.connection, week, booking.channel):
        await _post(job, week, booking.channel)
    return None


async def now(job: Job, server: str, channel: str) -> bool:
    """Posts this week because someone has asked. False if that channel has had it already."""
    week = await weeks.current_week(job, server)
    # Otherwise the contest's job posts it, once last week's results are final.
    if not await closing.results_pending(job, weeks.contest(job), server):
        await _post(job, week, channel)
    return week.posted_in != channel


async def undelivered(job: Job, report: str) -> None:
    """Tries on each of the next two days, and then turns the post off."""
    failure = await schedule.failure_in(job, report, weeks.NAME, DAY_SECONDS)
    if failure is None:
        return
    booking, reason = failure
    await editions.unpost(job.connection, await weeks.current_week(job, booking.server))
    if booking.channel:
        await opening.set_timer(job, weeks.contest(job), booking.server, job.now + DAY_SECONDS)
    problem = f"I could not post this week's WOKER words. {reason}"
    await schedule.tell_of_failure(job, booking, problem, _TURN_ON)


async def set_last_day(job: Job, week: Edition) -> None:
    if (due := week.closes_at - DAY_SECONDS) > job.now:
        await job.schedule(LAST_DAY, week.server, due)


async def last_day(job: Job, server: str) -> None:
    """One line, a day before the week ends, in a channel that has had its words."""
    channel, week = (await WEEKS.booking(job, server)).channel, await _posted_week(job, server)
    if channel is None or week is None or channel != week.posted_in:
        return
    due = week.closes_at - DAY_SECONDS
    if due > job.now:
        await set_last_day(job, week)
    elif not schedule.is_stale(job, due):
        players = await attempts.count(job.connection, week)
        so_far = f"Played so far: {players:,}." if players else "Nobody has played yet."
        line = notice(
            "⏳ Last day of this week's WOKER challenge: it closes ",
            Time(week.closes_at),
            f". {so_far}",
            buttons=[play_button(week)],
        )
        job.post(Post(channel, line, silent=True, low_priority=True))


async def explain_silence(job: Job, server: str) -> None:
    """For a week that has ended with no post, because a restore leaves it unknown whether one was made."""
    booking = await WEEKS.booking(job, server)
    if booking.channel and not await _posted_week(job, server):
        advice = notice(
            "I have been restored from a backup, and may have posted this week's WOKER words before that. "
            "If the channel has not had them, type ",
            _TURN_ON,
            " there.",
        )
        await schedule.tell_booker(job, booking, advice)


async def words_changed(job: Job, week: Edition, who: str) -> Screen:
    body = [*await screens.word_list(job, week), screens.PITCH]
    buttons = [[play_button(week)]]
    return Screen(
        f"{who} has changed this week's words", body, buttons, picture=await screens.word_cards(job, week)
    )


async def _posted_week(job: Job, server: str) -> Edition | None:
    """The week under way that has been posted, though the server's language may have changed since."""
    week = await opening.peek(job, weeks.contest(job), server)
    return next(
        (each for each in [week, *await editions.closing_with(job.connection, week)] if each.posted_in), None
    )


async def _post(job: Job, week: Edition, channel: str) -> None:
    await set_last_day(job, week)
    if week.posted_in == channel:
        return
    await editions.change(job.connection, week, posted_in=channel)
    body: list[Item] = []
    buttons = [play_button(week), current_button("Standings", "week", week)]
    for last, where in await streaks.to_recap(job, weeks.contest(job), week):
        if last.quiet or not last.deal:
            continue
        if recap := await recap_of(job, last):
            body += await recap.in_post(job, where)
            buttons.append(button(f"Last week{where}", "recap", last))
        elif last.posted_in:
            body.append((f"Nobody played{where} last week, so the crown is there for the taking.",))
    body += await screens.word_list(job, week)
    body += [
        screens.PITCH,
        note("Play at any time before the next post, all at once or a hand at a time."),
    ]
    screen = Screen(screens.title(week), body, [buttons], picture=await screens.word_cards(job, week))
    schedule.post(job, week.server, channel, screen, UNDELIVERED)
