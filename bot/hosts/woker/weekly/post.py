"""The turn of the week: one post to the channel, and each player's own results by DM."""

from bot.chat.platform import Post
from bot.chat.screen import Item, Screen, code, note, notice
from bot.core import settings
from bot.core.job import Job
from bot.hosts.woker.weekly import screens
from bot.hosts.woker.weekly.buttons import button, play_button
from bot.hosts.woker.weekly.recap import recap_of, still_playing
from bot.hosts.woker.weekly.weeks import BOOKING, TURN_CHORE, booking_of, current_week, end_of
from bot.scheduling import schedule
from bot.scheduling.schedule import DAY_SECONDS, WEEK
from bot.storage import challenge, weekly
from bot.storage.weekly import Week
from games.woker import Deck

SHUT_CHORE = "weekly-shut"
_WAIT_SECONDS = 5


async def turn_week(deck: Deck, job: Job, server: str) -> None:
    await catch_up(deck, job, server, asked=False)


async def catch_up(deck: Deck, job: Job, server: str, *, asked: bool) -> bool:
    """Sends whatever is owed, and sets the next timer. Safe at any time. True if a post is coming."""
    week, booking = await current_week(job, server, deck), await booking_of(job, server)
    if await still_playing(job, week):
        await job.schedule(TURN_CHORE, server, job.now + _WAIT_SECONDS)
        return True
    # After an outage that ends early on a Wednesday, the post that is about to come will do.
    worth_posting = asked or schedule.today(booking, job.now) < week.day + WEEK
    channel = booking.channel if worth_posting else None
    posted = False
    if channel and (posted := await weekly.claim_post(job.connection, week, channel)):
        schedule.post(job, server, channel, await _post(job, week), SHUT_CHORE)
    for past in await weekly.claim_recaps(job.connection, week):
        await _tell_players(job, past)
    if booking.channel or await challenge.is_played(job.connection, week):
        await job.schedule(TURN_CHORE, server, end_of(week, booking))
    return posted


async def undelivered(deck: Deck, job: Job, report: str) -> None:
    """Tries on each of the next two days, and then turns the post off."""
    failure = await schedule.failure_in(job, report, BOOKING, DAY_SECONDS)
    if failure is None:
        return
    booking, reason = failure
    server = booking.server
    week = await current_week(job, server, deck)
    await weekly.claim_post(job.connection, week, None)
    problem = f"I could not post this week's WOKER words. {reason} "
    if booking.channel is None:
        advice = notice(problem, "The post is off now. To have it back, type ", code("/woker weekly on"), ".")
        await schedule.tell_booker(job, booking, advice)
        return
    await job.schedule(TURN_CHORE, server, min(job.now + DAY_SECONDS, end_of(week, booking)))
    if booking.failures == 1:
        advice = notice(
            problem, "I will try again tomorrow, or as soon as you type ", code("/woker weekly on"), "."
        )
        await schedule.tell_booker(job, booking, advice)


async def words_changed(job: Job, week: Week, who: str) -> Screen:
    lexicon = await settings.lexicon(job, week.server)
    body = [*screens.word_list(week, lexicon), screens.PITCH]
    return Screen(
        f"{who} has changed this week's words",
        body,
        [[play_button(week.server)]],
        picture=screens.word_cards(week),
    )


async def _post(job: Job, week: Week) -> Screen:
    server = week.server
    last = await weekly.get(job.connection, server, week.follows)
    body: list[Item] = []
    buttons = [play_button(server), button("Standings", "week", server)]
    if recap := await recap_of(job, last):
        body += recap.in_post()
        buttons.append(button("Last week", "recap", server, week.follows))
    elif last and last.posted_in:
        body.append(("Nobody played last week, so the crown is there for the taking.",))
    body += screens.word_list(week, await settings.lexicon(job, server))
    body += [
        screens.PITCH,
        note("Play at any time before next Wednesday's post, all at once or a hand at a time."),
    ]
    return Screen(screens.TITLE, body, [buttons], picture=screens.word_cards(week))


async def _tell_players(job: Job, week: Week) -> None:
    if recap := await recap_of(job, week):
        dealt = await challenge.everyones_hands(job.connection, week)
        for total in recap.totals:
            job.post(Post(total.person, recap.for_player(total, dealt[total.person]), low_priority=True))
