"""The commands that WOKER has for the week."""

import re
from functools import partial

from msgspec.structs import replace

from bot.chat.platform import Post
from bot.chat.screen import Item, Line, Screen, Time, bold, code, note
from bot.commands.declaration import Command, Option
from bot.core import settings
from bot.core.invocation import Invocation
from bot.hosts.woker.weekly import dealing, post, views
from bot.hosts.woker.weekly.buttons import button, play_button
from bot.hosts.woker.weekly.weeks import USUAL, booking_of, current_week, end_of, set_words
from bot.scheduling import rebooking, schedule
from bot.storage import bookings
from bot.storage.bookings import Booking
from games.common import Refusal
from games.woker import Deck
from games.woker.weekly import WORDS_A_WEEK, check_words
from games.words.typed import entries

_TIME = Option(
    "time", "When on Wednesday the post comes, such as 9am or 17:30. The default is 09:00.", "text"
)
_WORDS = Option("words", "For a moderator: five words of your own.", "text")
_ASKS_FOR_WORDS = re.compile(r"(?i)(?:set\s+words|set|words)\b:?")


def weekly_commands(deck: Deck) -> list[Command]:
    options = [rebooking.SWITCH, rebooking.TIMEZONE, _TIME, _WORDS]
    return [
        Command(
            "weekly",
            "See the Words of the Week, or turn their Wednesday post on or off.",
            partial(_weekly, deck),
            options,
        ),
        Command("challenge", "Play this week's five hands, privately.", partial(dealing.start, deck)),
        Command("practice", "Play one hand that counts for nothing.", partial(dealing.practice, deck)),
    ]


async def _weekly(deck: Deck, invocation: Invocation) -> Screen:
    typed = _typed(invocation)
    if not typed:
        return await views.overview(deck, invocation)
    job, request = invocation.job, invocation.request
    server = request.server
    if server is None or request.channel is None:
        raise Refusal("Type that in a channel of the server that it is for.")
    words: tuple[str, ...] = ()
    if "words" in typed:
        if not request.moderator:
            raise Refusal("Only a moderator can set the words.")
        words = check_words(entries(typed.pop("words")), await settings.lexicon(job, server), deck)
    before = await booking_of(job, server, request.timezone)
    booking = await _rebooked(invocation, before, typed) if typed else before

    body: list[Item] = [await _set_words(invocation, server, words, deck)] if words else []
    if typed:
        posted = await post.catch_up(deck, job, server, asked=True)
        body += _booked(booking, end_of(await current_week(job, server, deck), booking), posted=posted)
    return Screen(body=body, buttons=[[play_button(server), button("This week", "week", server)]])


def _typed(invocation: Invocation) -> dict[str, str]:
    """Whatever has no label lands in the first text option, so five words may be found there."""
    typed = rebooking.typed_options(invocation, ("timezone", "time", "words"))
    bare = typed.get("timezone", "")
    asked = _ASKS_FOR_WORDS.match(bare)
    if asked or (len(entries(bare)) >= WORDS_A_WEEK and not re.search("[0-9]", bare)):
        typed["words"] = f"{typed.pop('timezone')[asked.end() if asked else 0 :]} {typed.get('words', '')}"
    return {name: text for name, text in typed.items() if text.strip()}


async def _rebooked(invocation: Invocation, booking: Booking, typed: dict[str, str]) -> Booking:
    connection, switch = invocation.job.connection, typed.get("switch")
    if booking.channel is None and switch != "on":
        state = (
            "off already"
            if switch
            else "off. To turn it on, type /woker weekly on, with any time or zone after it"
        )
        raise Refusal(f"The weekly post is {state}.")
    if booking.channel and not (
        invocation.request.moderator or invocation.person.id == await bookings.booker(connection, booking)
    ):
        raise Refusal(
            f"The weekly post is on, {schedule.described(booking)}. "
            "Only whoever turned it on, or a moderator, can change it."
        )
    booking = rebooking.retimed(booking, typed)
    if booking.weekday != USUAL.weekday:
        raise Refusal("New words always come on Wednesday. You can choose the time and the time zone.")
    if switch == "on":
        return await rebooking.turn_on(invocation, booking)
    booking = replace(booking, channel=None) if switch == "off" else booking
    await bookings.save(connection, booking)
    return booking


async def _set_words(invocation: Invocation, server: str, words: tuple[str, ...], deck: Deck) -> Line:
    job, listing = invocation.job, bold(", ".join(words))
    week = await current_week(job, server, deck)
    if not await set_words(job, week, words, deck):
        return "Someone has played this week's challenge, so your words wait for next week: ", listing, "."
    channel = (await booking_of(job, server)).channel
    if channel and channel == week.posted_in and words != week.deal.words:
        changed = await current_week(job, server, deck)
        job.post(Post(channel, await post.words_changed(job, changed, invocation.person.name)))
    return "This week's words are now ", listing, "."


def _booked(booking: Booking, next_at: float, *, posted: bool) -> list[Item]:
    if booking.channel is None:
        return [
            (
                "The weekly post is off. The words still score double, and ",
                code("/woker challenge"),
                " still works.",
            )
        ]
    now = "This week's words are on their way." if posted else "This week's words have been posted."
    return [
        (f"The weekly post is on, {schedule.described(booking)}. {now} The next come ", Time(next_at), "."),
        note(
            "To change it: ",
            code("/woker weekly time:10am timezone:London"),
            ", or ",
            code("/woker weekly off"),
            ".",
        ),
    ]
