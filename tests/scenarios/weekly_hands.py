"""Plays the weekly challenge for a scenario."""

import re

from bot.contests import attempts
from bot.contests.attempts import Attempt
from bot.hosts.woker.weekly.weeks import current_week, deal_of

WORDS = "planet stone river cloud table"
SET_WORDS = f"ann: /woker weekly words:{WORDS}"
TITLE = "Words of the Week"


def posts(log):
    return [seen.text for seen in log if seen.to == "channel" and seen.text.startswith(TITLE)]


def words_in(text):
    return re.findall(r"^• (\w+)", text, re.MULTILINE)


def cards_in(text):
    return list(dict.fromkeys(re.findall(r"Your cards: ((?:\S ){8}\S)", text)))


async def deal(rig, name):
    log = await rig.play(f"{name}: /woker challenge")
    if "Start the challenge" in log.buttons(name):
        log = await rig.play(f"{name} press: Start the challenge")
    return log


async def crowd(rig, size, server="terminal:server"):
    """Gives so many people, with long names, one hand each of this week: pN has N points."""

    async def fill(job):
        week = await current_week(job, server)
        for number in range(size):
            key = server, week.contest, week.number, f"terminal:@p{number}", week.day
            attempt = Attempt(*key, "Long_name " * 8, rounds=1, points=number, merit=number, streak=12)
            await attempts.save(job.connection, attempt)
            await attempts.add_round(job.connection, attempt, 1, deal_of(week).hands[0], "gone")

    await rig.parlor.engine.run(fill)


async def play_hands(rig, name, count=5, words=WORDS):
    """Gives all that they saw."""
    seen = []
    for _ in range(count):
        seen.append((await deal(rig, name)).to(name))
        seen.append((await rig.play(f"{name} dm: {words} !done\nwait 2")).to(name))
    return "\n".join(seen)
