"""The commands that WOW has for playing apart."""

import re

from bot.for_games import (
    LANGUAGE,
    Command,
    Invocation,
    Option,
    Refusal,
    Screen,
    duel_command,
    languages,
    rebooking,
)
from bot.hosts.wow.apart import duel, post
from bot.hosts.wow.apart.daily_host import DailyHost
from bot.hosts.wow.apart.screens import NAME

_DAY = Option(
    "day", "A past day to see, or to play unranked: yesterday, or a date such as 2027-01-05.", "text"
)
_NAMES_A_TIME = re.compile(r"(?i)zone|tz|time|utc|\d\s*[ap]m\b|\d:\d\d")


def apart_commands() -> list[Command[Invocation]]:
    text = "Play today's three rounds in private, or turn the daily post on or off."
    return [
        Command(
            "daily",
            text,
            _daily,
            [rebooking.SWITCH, _DAY, LANGUAGE],
            on_home="Daily WOW",
            alone="Three minutes, the same cards for everyone here",
        ),
        duel_command(duel.NAME),
    ]


async def _daily(invocation: Invocation) -> Screen:
    host = invocation.job.services.games[NAME]
    assert isinstance(host, DailyHost)
    languages.take_from_text(invocation, _DAY.name)
    typed = rebooking.typed_options(invocation, [_DAY.name])
    switch, day = typed.pop(rebooking.SWITCH.name, None), typed.pop(_DAY.name, "")
    if typed or (switch and day) or _NAMES_A_TIME.search(day):
        raise Refusal(
            "The daily turns at midnight in the server's zone, which a moderator sets in /parlor settings. "
            "For its post, type just /wow daily on or /wow daily off."
        )
    if switch:
        await languages.check_post(invocation)
        return await post.switch(invocation, host.contest, on=switch == "on")
    return await (host.start(invocation) if day.lower() in ("", "today") else host.past_day(invocation, day))
