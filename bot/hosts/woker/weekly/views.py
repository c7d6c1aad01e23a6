"""The private looks at a week: its words and standings, a past week's results, and sharing one's own."""

from bot.for_games import (
    SEASON,
    Attempt,
    Detour,
    Edition,
    Invocation,
    Line,
    Post,
    Refusal,
    Screen,
    Time,
    attempts,
    bold,
    closing,
    code,
    edition_on_button,
    editions,
    in_language,
    label,
    languages,
    note,
    notice,
    require_installed,
    schedule,
    seen,
    server_of,
    settings,
    standings,
)
from bot.hosts.woker.weekly import organising, screens, weeks
from bot.hosts.woker.weekly.buttons import button, current_button, play_button
from bot.hosts.woker.weekly.recap import Recap, recap_of
from bot.hosts.woker.weekly.weeks import WEEKS

_SHOWN = 10


async def this_week(invocation: Invocation) -> Edition:
    """In the language of the button's week, or the one asked for, or else the server's."""
    job, number = invocation.job, edition_on_button(invocation)
    server = await server_of(invocation, weeks.contest(job))
    on_button = await editions.get(job.connection, server, weeks.NAME, number) if number else None
    if on_button:
        language = on_button.language
    elif invocation.request.channel:
        language = await languages.asked(invocation, server)
    else:
        language = await languages.to_play(invocation, weeks.contest(job), server)
    require_installed(language)
    return await weeks.current_week(job, server, language)


async def overview(invocation: Invocation) -> Screen:
    job, person, week = invocation.job, invocation.person.id, await this_week(invocation)
    server, booking = week.server, await WEEKS.booking(job, week.server)
    body = [*await screens.word_list(job, week), screens.PITCH]
    body += await standings.leaders(job, week, _line, _SHOWN, person) or [("Nobody has played yet.",)]
    posting: Line = (
        (f"I post them {schedule.described(booking)}.",)
        if booking.channel
        else ("To have them posted each Wednesday, type ", code("/woker weekly on"), " in a channel.")
    )
    if week.language != await settings.language(job, server):
        posting = ()  # The post is in the server's language.
    body.append(note("New words come ", Time(week.closes_at), ". " if posting else ".", *posting))
    if invocation.moderates(server):
        body += await organising.queue_lines(job, week)

    buttons = [screens.next_hand_button(week, len(await attempts.rounds_of(job.connection, week, person)))]
    if await attempts.count(job.connection, week) > _SHOWN:
        buttons.append(current_button("Everyone", "standings", week))
    last = await weeks.last_week(job, week)
    if last and await attempts.any_at(job.connection, last):
        buttons.append(button("Last week", "recap", last))
    return Screen(screens.title(week), body, [[*buttons, SEASON]])


async def everyone(invocation: Invocation) -> Screen:
    week = await this_week(invocation)
    screen = Screen(
        f"Standings{in_language(week.language)} · {screens.dated(week)}", (), [[play_button(week)]]
    )
    return await standings.everyone(invocation, week, _line, screen)


async def recap(invocation: Invocation) -> Screen:
    past, connection, person = await _past_week(invocation), invocation.job.connection, invocation.person.id
    if attempt := await attempts.standing(connection, past.week, person):
        return past.for_player(attempt, await attempts.rounds_of(connection, past.week, person))
    return await past.for_everyone(invocation)


async def final(invocation: Invocation) -> Screen:
    return await (await _past_week(invocation)).for_everyone(invocation)


async def share(invocation: Invocation) -> Screen:
    """In the channel that they are in. From a DM, in the weekly post's, or else the one where they began."""
    job = invocation.job
    request = invocation.request
    person = invocation.person
    week = await this_week(invocation)
    past = None if edition_on_button(invocation) in (None, week.number) else await _past_week(invocation)
    if past and past.week != await weeks.last_week(job, week):
        raise Detour("That week is long over.", play_button(week, "Play this week"))
    played = past.week if past else week
    attempt = await attempts.standing(job.connection, played, person.id)
    if attempt is None or not (past or attempt.finished):
        raise Detour("Play all five hands first.", play_button(week))
    players = await attempts.count(job.connection, played)
    line = screens.share_line(played, attempt, players, past.percent(attempt) if past else None)
    weekly_channel = (await WEEKS.booking(job, week.server)).channel
    channel = request.channel or weekly_channel or attempt.channel
    if channel is None or request.obstacle:
        return Screen(
            body=[("I have no channel to post it in, so copy this to wherever you like:",), (line,)]
        )
    post = notice(bold(label(person.id, person.name)), f" · {line}", buttons=[play_button(week)])
    if past is None:
        await standings.share(job, week, person.id, channel, post)
    elif await seen.mark(job.connection, [f"{person.id} shared {week.server} {played.number}"], job.now):
        job.post(Post(channel, post))  # The final result is news, even from someone who shared in the week.
    else:
        raise Refusal("You have shared that result already.")
    if request.channel:
        return notice("Shared.")
    return notice(
        "Shared, in the channel where the words are posted."
        if weekly_channel
        else "Shared, in the channel where you started."
    )


async def _past_week(invocation: Invocation) -> Recap:
    job, week, number = invocation.job, await this_week(invocation), edition_on_button(invocation)
    if await closing.results_pending(job, weeks.contest(job), week.server):
        raise Refusal("Someone is finishing a hand from last week. Try again in a minute.")
    last = await (
        editions.get(job.connection, week.server, weeks.NAME, number)
        if number
        else weeks.last_week(job, week)
    )
    past = await recap_of(job, last) if last and last.is_settled else None
    if past is None:
        raise Detour("I have no results for that week.", play_button(week, "Play this week"))
    return past


def _line(attempt: Attempt, label: str) -> Line:
    return *screens.score_line(attempt, label), screens.streak(attempt.streak)
