"""The private looks at a week: its words and standings, a past week's results, and sharing one's own."""

from bot.chat.platform import Post
from bot.chat.screen import Item, Screen, Time, bold, code, note, notice
from bot.commands.declaration import Detour
from bot.core import settings
from bot.core.invocation import Invocation
from bot.core.job import Job
from bot.hosts.woker.weekly import screens
from bot.hosts.woker.weekly.buttons import button, day_of, play_button, server_of
from bot.hosts.woker.weekly.recap import Recap, recap_of, still_playing
from bot.hosts.woker.weekly.weeks import booking_of, current_week, end_of, ends_at
from bot.scheduling import schedule
from bot.storage import challenge, weekly
from bot.storage.challenge import Total
from bot.storage.weekly import Week
from games.common import Refusal
from games.woker import Deck
from games.woker.weekly import WORDS_A_WEEK

_SHOWN = 10


async def this_week(deck: Deck, invocation: Invocation) -> Week:
    return await current_week(invocation.job, await server_of(invocation), deck)


async def overview(deck: Deck, invocation: Invocation) -> Screen:
    job, week = invocation.job, await this_week(deck, invocation)
    server, booking = week.server, await booking_of(job, week.server)
    totals = await challenge.totals(job.connection, week)
    body = [*screens.word_list(week, await settings.lexicon(job, server)), screens.PITCH]
    body += screens.standings(totals, _streak, _SHOWN, invocation.person.id) or [("Nobody has played yet.",)]
    if booking.channel:
        body.append(
            note(
                "New words come ",
                Time(end_of(week, booking)),
                f". I post them {schedule.described(booking)}.",
            )
        )
    else:
        switch_on = (
            ". To have them posted each Wednesday, type ",
            code("/woker weekly on"),
            " in a channel.",
        )
        body.append(note("New words come ", Time(end_of(week, booking)), *switch_on))
    if week.queued and invocation.request.moderator:
        body.append(note(f"Set for next week, which only moderators see: {', '.join(week.queued)}."))

    played = next((total.hands for total in totals if total.person == invocation.person.id), 0)
    label = "Your result" if played == WORDS_A_WEEK else f"Play hand {played + 1}" if played else "Play"
    buttons = [play_button(server, label)]
    if len(totals) > _SHOWN:
        buttons.append(button("Everyone", "standings", server))
    last = await weekly.get(job.connection, server, week.follows)
    if last and await challenge.is_played(job.connection, last):
        buttons.append(button("Last week", "recap", server, last.day))
    return Screen(screens.TITLE, body, [buttons])


async def standings(deck: Deck, invocation: Invocation) -> Screen:
    week = await this_week(deck, invocation)
    lines: list[Item] = screens.standings(await challenge.totals(invocation.job.connection, week), _streak)
    title = f"Standings · {screens.dated(week)}"
    return Screen(title, lines or [("Nobody has played yet.",)], [[play_button(week.server)]])


async def recap(deck: Deck, invocation: Invocation) -> Screen:
    past, person = await _past_week(deck, invocation), invocation.person.id
    total = next((total for total in past.totals if total.person == person), None)
    if total is None:
        return past.for_everyone()
    return past.for_player(total, await challenge.hands_of(invocation.job.connection, past.week, person))


async def final(deck: Deck, invocation: Invocation) -> Screen:
    return (await _past_week(deck, invocation)).for_everyone()


async def share(deck: Deck, invocation: Invocation) -> Screen:
    job, request, week = invocation.job, invocation.request, await this_week(deck, invocation)
    person = invocation.person.id
    if day_of(invocation) not in (None, week.day):
        raise Detour("That week is over.", play_button(week.server, "Play this week"))
    totals = await challenge.totals(job.connection, week)
    total = next((total for total in totals if total.person == person and total.hands == WORDS_A_WEEK), None)
    if total is None:
        raise Detour("Play all five hands first.", play_button(week.server))
    line = screens.share_line(week, await challenge.hands_of(job.connection, week, person), total)
    channel = request.channel or (await booking_of(job, week.server)).channel
    if channel is None or request.obstacle:
        return Screen(
            body=[("I have no channel to post it in, so copy this to wherever you like:",), (line,)]
        )
    if not await challenge.claim_share(job.connection, week, person):
        raise Refusal("You have shared this week's result already.")
    job.post(
        Post(channel, notice(bold(invocation.person.name), f" · {line}", buttons=[play_button(week.server)]))
    )
    return notice("Shared." if request.channel else "Shared, in the channel where the words are posted.")


async def unfinished(job: Job, person: str) -> Screen | None:
    """For words that come between hands, as they do when the time has just run out."""
    for server in await challenge.servers_of(job.connection, person):
        if week := await weekly.latest(job.connection, server):
            played = len(await challenge.hands_of(job.connection, week, person))
            if 0 < played < WORDS_A_WEEK and job.now < await ends_at(job, week):
                return notice(
                    f"Challenge hand {played} is over, so it takes no more words.",
                    buttons=[button("Next hand", "deal", server, week.day, "primary")],
                )
    return None


async def _past_week(deck: Deck, invocation: Invocation) -> Recap:
    job, week = invocation.job, await this_week(deck, invocation)
    day = min(day_of(invocation) or week.follows, week.day - 1)
    if await still_playing(job, week):
        raise Refusal("Someone is finishing a hand from last week. Try again in a minute.")
    past = await recap_of(job, await weekly.get(job.connection, week.server, day))
    if past is None:
        raise Detour("I have no results for that week.", play_button(week.server, "Play this week"))
    return past


def _streak(total: Total) -> str:
    return screens.streak(total.streak)
