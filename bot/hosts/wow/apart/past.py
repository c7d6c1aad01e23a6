"""A day that has closed: its standings, a player's review, and the list of such days."""

from bot.for_games import (
    START_ROUND,
    Edition,
    Invocation,
    Item,
    Job,
    Line,
    Picker,
    Screen,
    attempts,
    bold,
    check_no_round_open,
    closing,
    editions,
    in_language,
    joined,
    lexicon_of,
    note,
    shown,
    standings,
)
from bot.hosts.wow.apart import lists, screens
from bot.hosts.wow.apart.honours import is_doubled
from bot.hosts.wow.rounds import cards, scored

_OFFERED = 25
_LEADERS = 5


async def days(job: Job, today: Edition, most: int = _OFFERED) -> list[Edition]:
    """The closed days in today's language whose cards are still kept, newest first."""
    return await editions.settled(job.connection, today.server, today.contest, today.language, most)


async def choice(job: Job, today: Edition) -> Screen:
    past, buttons = await days(job, today), [[screens.play_button(today, "Play today")]]
    title = f"Past days{in_language(today.language)}"
    if not past:
        return Screen(
            title, [(f"This server has had no earlier daily{in_language(today.language)}.",)], buttons
        )
    options = tuple((day.date.isoformat(), screens.dated(day)) for day in past)
    body = [("Pick a day to see its results, or to play its cards unranked.",)]
    return Screen(title, body, buttons, Picker("Pick a day", screens.past_button(today).action, options))


async def recap(invocation: Invocation, day: Edition) -> Screen:
    """Someone who did not play is shown no cards or words, since they may want to play it now."""
    job, person = invocation.job, invocation.person.id
    own = await attempts.standing(job.connection, day, person)
    players = await attempts.count(job.connection, day)
    body: list[Item] = [(bold(screens.outcome(own, players)),)] if own else []
    if players > 1 or not own:
        body += await standings.leaders(job, day, screens.score_line, _LEADERS, person) or [
            ("Nobody played.",)
        ]
    if own:
        await check_no_round_open(job, person)
        body += await _review(job, day, person)
        replay = screens.button("Play again (starts the clock)", "replay", day)
    else:
        body.append((f"You can play this day's cards unranked. {START_ROUND} starts a clock of 60 seconds.",))
        replay = screens.button(START_ROUND, "replay", day)
    row = [screens.play_button(day, "Play today"), replay]
    if players > _LEADERS:
        row.append(screens.button("Everyone", "standings", day))
    return invocation.paged(Screen(screens.titled(day), body, [row]))


async def _review(job: Job, day: Edition, person: str) -> list[Item]:
    lexicon, tally = await lexicon_of(job, day), closing.tally_of(day)
    rounds = await attempts.rounds_of(job.connection, day, person)
    body, any_doubled = await screens.notable_words(job, day), False
    for played in rounds:
        words: list[Line] = []
        for word in lists.words_of(played):
            text, doubled = shown(word.word, lexicon), is_doubled(tally, played.number, word)
            words.append((bold(f"{scored(text, word.points)} ×2") if doubled else scored(text, word.points),))
            any_doubled |= doubled
        body.append((f"{cards(lists.flip_of(played.cards))}: ", *(joined(words) or ("no words",))))
    if any_doubled:
        body.append(note("A word that nobody else found scored double."))
    return [*body, *lists.review_of(rounds, lexicon)]
