"""The commands that WOKER has for the week."""

import re
from functools import partial

from msgspec.structs import replace

from bot.for_games import (
    LANGUAGE,
    Booking,
    Command,
    Edition,
    Invocation,
    Item,
    Option,
    Refusal,
    Role,
    Screen,
    Time,
    UnknownZone,
    access,
    bookings,
    code,
    entries,
    languages,
    lexicon_of,
    note,
    opening,
    own_or_standard,
    read_when,
    rebooking,
    schedule,
)
from bot.hosts.woker.weekly import organising, post, views, weeks
from bot.hosts.woker.weekly.buttons import GAME, current_button, play_button
from bot.hosts.woker.weekly.host import ChallengeHost
from bot.hosts.woker.weekly.weeks import WEEKS
from games.woker import Deck, deck_of
from games.woker.weekly import WORDS_A_WEEK

_TIME = Option(
    "time", "When on Wednesday the post comes, such as 9am or 17:30. The default is 09:00.", "text"
)
_WORDS = Option("words", "For a moderator: five words of your own.", "text")
_QUEUE = Option("queue", "For a moderator: five words for each week to come.", "text")
_MEANING = Option("meaning", "For a moderator: a word, and then your own meaning for it.", "text")
_VERBS = ("skip", "unskip", "clear")
_SWITCH = Option(
    "switch",
    "Turn the post on or off, skip next week, or clear the queued words.",
    "choice",
    ("on", "off", *_VERBS),
)
_ASKS_FOR_WORDS = re.compile(r"(?i)(?:set\s+words|set|words)\b:?")
_NAMES_A_ZONE = re.compile(r"(?i)(?:zone|tz)\s*[:=]")
_ASKS_TO_PAUSE = re.compile(r"(?i)(?:pause|next|reroll|redeal)\b")
_ASKS_TO_QUEUE = re.compile(r"(?i)queue\b")
_ASKS_FOR_MEANING = re.compile(r"(?i)(?:meaning|define)\b\s*[:=]?")
_ONLY_FILLERS = re.compile(r"(?i)(?:(?:a|the|this|next|one|all|week|post|queued?|words)\b[\s.]*)*")


def weekly_commands(deck: Deck) -> list[Command[Invocation]]:
    options = [_SWITCH, rebooking.TIMEZONE, _TIME, _WORDS, _QUEUE, _MEANING, LANGUAGE]
    return [
        Command(
            "weekly",
            "See the Words of the Week, or turn their Wednesday post on or off.",
            partial(_weekly, deck),
            options,
            on_home="Words of the Week",
            alone="Five private hands, the same for everyone this week",
        ),
        Command(
            "challenge",
            "Start the clock on your next hand of this week's five, in private.",
            _challenge,
            [LANGUAGE],
        ),
        Command("practice", "Play one hand that counts for nothing.", _practice, [LANGUAGE]),
    ]


async def _challenge(invocation: Invocation) -> Screen:
    return await _host(invocation).challenge(invocation)


async def _practice(invocation: Invocation) -> Screen:
    return await _host(invocation).practice(invocation)


def _host(invocation: Invocation) -> ChallengeHost:
    host = invocation.job.services.games[GAME]
    assert isinstance(host, ChallengeHost)
    return host


async def _weekly(deck: Deck, invocation: Invocation) -> Screen:
    _find_language(invocation)
    typed = _typed(invocation)
    if not typed:
        return await views.overview(invocation)
    job, request = invocation.job, invocation.request
    server = request.server
    if server is None or request.channel is None:
        raise Refusal("Type that in a channel of the server that it is for.")
    verb = typed.pop("switch") if typed.get("switch") in _VERBS else None
    texts = {name: typed.pop(name) for name in ("words", "queue", "meaning") if name in typed}
    if (texts or verb == "clear") and not invocation.uses_powers(server):
        raise Refusal("Only a moderator can set the words.")
    if (verb or "meaning" in texts) and len(texts) + len(typed) + bool(verb) > 1:
        raise Refusal(f"Give {verb or 'meaning'} in a command of its own.")
    invocation.logged_options = " ".join(filter(None, [verb, *typed.values(), *(f"{n}:…" for n in texts)]))
    language = await languages.asked(invocation, server)
    lexicon = await lexicon_of(job, await opening.peek(job, weeks.contest(job), server, language))
    deck = own_or_standard(deck, deck_of, lexicon.language)
    given = {
        name: organising.read_weeks(texts[name], lexicon, deck)
        for name in ("words", "queue")
        if name in texts
    }
    # The week under way is stored first, so that it keeps the end that it has under the old time.
    week = await weeks.current_week(job, server, language)
    before = await WEEKS.booking(job, server, request.timezone)
    booking = await _rebooked(invocation, before, typed) if typed else before
    if typed and not before.chosen and not weeks.skipped(week, before):
        await opening.retime_if_unplayed(job, weeks.contest(job), server)
        week = await weeks.current_week(job, server, language)

    body = await organising.set_words(invocation, week, given["words"]) if "words" in given else []
    if "queue" in given:
        body += await organising.queue(invocation, week, given["queue"])
    if "meaning" in texts:
        body += await organising.give_meaning(job, week, texts["meaning"])
    if verb:
        body += await _do(invocation, verb, week, booking)
    if typed:
        posted = bool(booking.channel and await post.now(job, server, booking.channel))
        body += _booked(booking, week, posted=posted)
    return Screen(body=body, buttons=[[play_button(week), current_button("This week", "week", week)]])


async def _do(invocation: Invocation, verb: str, week: Edition, booking: Booking) -> list[Item]:
    if verb == "clear":
        return await organising.clear(invocation, week)
    await _check_organiser(invocation, booking)
    return await (organising.skip if verb == "skip" else organising.unskip)(invocation.job, week)


def _find_language(invocation: Invocation) -> None:
    """With no label, PT is Pacific time, and not Portuguese."""
    request, options = invocation.request, invocation.options
    labelled = LANGUAGE.name in request.given or "lang" in request.line.lower()
    if options.get(LANGUAGE.name) == "pt" and not labelled:
        options["timezone"] = f"{options.pop(LANGUAGE.name)} {invocation.text('timezone')}".strip()
    else:
        languages.take_from_text(invocation, "timezone", "time", "words", "queue", "meaning")


def _typed(invocation: Invocation) -> dict[str, str]:
    """Whatever has no label lands in the first text option, so five words may be found there."""
    bare = invocation.text("timezone")
    # A meaning is anyone's prose, in which no label or switch is to be looked for.
    if asked := _ASKS_FOR_MEANING.match(bare):
        return {"meaning": bare[asked.end() :]}
    if "meaning" in invocation.options:
        return {"meaning": invocation.text("meaning")}
    if invocation.text("switch") in _VERBS and _ONLY_FILLERS.fullmatch(bare):
        invocation.options.pop("timezone", None)
    typed = rebooking.typed_options(invocation, ("timezone", "time", "words", "queue"))
    bare = typed.get("timezone", "")
    if _ASKS_TO_PAUSE.match(bare):
        raise Refusal(
            "To leave out next Wednesday, type /woker weekly skip. To stop the post, type /woker weekly off."
        )
    if asked := _ASKS_TO_QUEUE.match(bare):
        typed["queue"] = f"{typed.pop('timezone')[asked.end() :]} {typed.get('queue', '')}"
        bare = ""
    asked = _ASKS_FOR_WORDS.match(bare)
    if asked or (len(entries(bare)) >= WORDS_A_WEEK and not re.search("[0-9]", bare)):
        typed["words"] = f"{typed.pop('timezone')[asked.end() if asked else 0 :]} {typed.get('words', '')}"
    elif (
        bare
        and not _NAMES_A_ZONE.search(invocation.request.line)
        and "timezone" not in invocation.request.given
    ):
        _check_known(bare)
    return {name: text for name, text in typed.items() if text.strip()}


def _check_known(bare: str) -> None:
    """Refuses unlabelled text that is not like any time or zone, without calling it one."""
    try:
        read_when(bare)
    except UnknownZone as unknown:
        if not unknown.suggestion:
            raise Refusal(
                f"I do not know “{unknown.typed}”. /woker weekly takes on, off, "
                "a time, a big city or an offset such as UTC+2, five words, queue, clear, meaning or skip."
            ) from None
    except Refusal:
        pass  # Reading it as an option gives the reason.


async def _rebooked(invocation: Invocation, booking: Booking, typed: dict[str, str]) -> Booking:
    connection, switch = invocation.job.connection, typed.get("switch")
    access.require(Role.MEMBER, invocation.request.role)
    await languages.check_post(invocation)
    if booking.channel is None and switch != "on":
        state = (
            "off already"
            if switch
            else "off. To turn it on, type /woker weekly on, with any time or zone after it"
        )
        raise Refusal(f"The weekly post is {state}.")
    if booking.channel:
        await _check_organiser(invocation, booking)
    booking = rebooking.retimed(booking, typed)
    if booking.weekday != WEEKS.usual.weekday:
        raise Refusal("New words always come on Wednesday. You can choose the time and the time zone.")
    if switch == "on":
        return await rebooking.turn_on(invocation, booking)
    booking = replace(booking, channel=None) if switch == "off" else booking
    await bookings.save(connection, booking)
    return booking


async def _check_organiser(invocation: Invocation, booking: Booking) -> None:
    if invocation.uses_powers(booking.server):
        return
    if booking.channel is None:
        raise Refusal("Only a moderator can do that.")
    if invocation.person.id != await bookings.booker(invocation.job.connection, booking.server, booking.name):
        raise Refusal(
            f"The weekly post is on, {schedule.described(booking)}. "
            "Only whoever turned it on, or a moderator, can change it."
        )


def _booked(booking: Booking, week: Edition, *, posted: bool) -> list[Item]:
    if booking.channel is None:
        return [
            (
                "The weekly post is off. The words still score double, and ",
                code("/woker challenge"),
                " still works.",
            )
        ]
    now = "This week's words are on their way." if posted else "This week's words have been posted."
    waits = week.closes_at != schedule.moment(
        booking, week.day + WEEKS.days * (1 + weeks.skipped(week, booking))
    )
    return [
        (
            f"The weekly post is on, {schedule.described(booking)}. {now} The next come ",
            Time(week.closes_at),
            ".",
        ),
        *(
            [("The week under way ends when it was going to. The new time applies from next week.",)]
            if waits
            else []
        ),
        note(
            "To change it: ",
            code("/woker weekly time:10am timezone:London"),
            ", or ",
            code("/woker weekly off"),
            ".",
        ),
    ]
