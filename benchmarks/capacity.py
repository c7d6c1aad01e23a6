"""How many tables of WOW one bot token carries under the platforms' rate limits, on a simulated clock."""

import asyncio
import logging
from collections import Counter
from collections.abc import Callable
from functools import partial

from adapters.slack.api import ASSUMED_CAP
from benchmarks.harness.crowd import PLAYERS, ROUND_SECONDS, Crowd
from benchmarks.harness.hall import open_hall, scratch_sqlite
from benchmarks.harness.limits import DISCORD_CALLS_A_SECOND, LimitedDiscord, LimitedSlack
from benchmarks.harness.report import percentile, report
from bot.support.clock import Clock, ManualClock
from tests.rigs.base import START
from tests.rigs.slack_methods import METHODS

PACE = 5
GRAIN = 0.125
CALLS_BY_FORM = 2  # The flip and the reveal, as the benchmark `quiet` counts them.
# By DM, each player also gets the flip, the reveal, and a verdict on their list or else on each word.
FEWEST_CALLS = CALLS_BY_FORM + 3 * PLAYERS
MOST_CALLS = CALLS_BY_FORM + PLAYERS * (2 + 60 // PACE)
SLACK_EVENTS_AN_HOUR = 30_000
LOWER_CAP = 200  # Posts a minute. Slack gives no figure, so the bot may assume too many.
UNCAPPED_TABLES = 60
ON_TIME_SECONDS = 2  # As long as the bot waits for stragglers.


async def simulate(
    name: str, kind: Callable[[Clock], LimitedDiscord | LimitedSlack], tables: int, measured: int = 2
) -> None:
    """The tables open during the first round, and the figures are of the `measured` one."""
    clock = ManualClock(START)
    platform = kind(clock)
    with scratch_sqlite() as url:
        async with open_hall(url, clock=clock, platform=platform) as hall:
            crowd, settle = Crowd(hall, PACE, GRAIN), hall.parlor.tasks.settle
            crowd.gather(tables, ROUND_SECONDS)
            crowd.since += (measured - 2) * ROUND_SECONDS
            crowd.until = crowd.since + ROUND_SECONDS
            await clock.advance(crowd.since - clock.now(), settle)
            before = Counter(platform.limits.calls)
            await clock.advance(ROUND_SECONDS, settle)
            calls = platform.limits.calls - before
            await clock.advance(15, settle)
    what, late = f"{name}, {tables} tables:", crowd.channels + crowd.overdue()
    refused = f"{calls['refused']:,} refused in a round"
    report(f"{what} calls", calls["taken"] / ROUND_SECONDS, "a sec", note=refused)
    for row, times in (("flips and reveals late by", late), ("flips in DMs later by", crowd.dms)):
        note = f"median {percentile(times, 50):.2f}, worst {max(times):.2f}"
        report(f"{what} {row}, p99", percentile(times, 99), "s", under=ON_TIME_SECONDS, note=note)
    note = (
        f"p99 {percentile(crowd.receipts, 99):.2f}, {crowd.unanswered():,} of {crowd.words:,} still waiting"
    )
    report(f"{what} word to receipt, median", percentile(crowd.receipts, 50), "s", note=note)


async def main() -> None:
    logging.disable(logging.WARNING)  # Each refused call is one.
    spare = LimitedDiscord.capabilities.calls_a_second
    prompt, carried = spare * ROUND_SECONDS // MOST_CALLS, spare * ROUND_SECONDS // FEWEST_CALLS
    # A round edits the table's card and the channel's flip, and each player's DM twice.
    edited = METHODS["chat.update"][1] * ROUND_SECONDS // 60 // (2 + 2 * PLAYERS)
    report("Discord: tables with a receipt for every word", prompt, "tables")
    report("Discord: tables with one receipt a round", carried, "tables")
    report(
        "Discord: tables that use every call",
        DISCORD_CALLS_A_SECOND * ROUND_SECONDS // FEWEST_CALLS,
        "tables",
    )
    report(
        "Discord: tables that play by form", DISCORD_CALLS_A_SECOND * ROUND_SECONDS // CALLS_BY_FORM, "tables"
    )
    posts = ASSUMED_CAP // FEWEST_CALLS  # One minute can hold a whole round's posts.
    report("Slack: tables in a workspace within its rate of edits", edited, "tables")
    report("Slack: tables within the cap on posts that the bot assumes", posts, "tables")
    events = SLACK_EVENTS_AN_HOUR * ROUND_SECONDS // 3600
    for how, dms in (("one list a round", 1), ("word by word", 60 // PACE)):
        # Slack sends the bot its own DMs too: the flip, each verdict and the reveal.
        report(f"Slack: tables within an hour's events, {how}", events // (PLAYERS * (2 + 2 * dms)), "tables")
    for tables in (prompt, carried):
        await simulate("Discord", LimitedDiscord, tables)
    await simulate("Slack with no cap", LimitedSlack, UNCAPPED_TABLES)
    for tables in (4, 10, posts):
        await simulate(f"Slack, cap {ASSUMED_CAP}", partial(LimitedSlack, posts_a_minute=ASSUMED_CAP), tables)
    lower = partial(LimitedSlack, posts_a_minute=LOWER_CAP)
    await simulate(f"Slack on meeting a cap of {LOWER_CAP}", lower, 20)
    await simulate("Slack a round later", lower, 20, measured=3)


if __name__ == "__main__":
    asyncio.run(main())
