"""Plays the weekly challenge for a scenario."""

import re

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


async def play_hands(rig, name, count=5, words=WORDS):
    """Gives all that they saw."""
    seen = []
    for _ in range(count):
        seen.append((await deal(rig, name)).to(name))
        seen.append((await rig.play(f"{name} dm: {words} !done\nwait 2")).to(name))
    return "\n".join(seen)
