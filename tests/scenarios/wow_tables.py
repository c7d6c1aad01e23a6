"""Steps that scenarios at a WOW table share. Unless a test says otherwise, the cards are S and T."""

import re
import secrets

import pytest

from adapters.terminal.room import CHANNEL, SERVER
from bot.chat.events import Request
from games.common import break_seconds

WINDOW = "wait 62"  # With the two seconds for stragglers.
BREAK = "wait 12"


def cards(first, last):
    return pytest.mark.config(f'[wow]\nfirst_cards = ["{first}"]\nlast_cards = ["{last}"]')


async def begin(rig, options="rounds:5", others="bob"):
    """Ann is the host, the moderator and the first reader."""
    joins = "\n".join(f"{name}: /wow join" for name in others.split())
    return await rig.play(f"ann: /wow start {options} first:@ann\n{joins}\nann: /wow go")


async def to_reveal(rig, **lists):
    return await rig.play("".join(f"{name} dm: {words}\n" for name, words in lists.items()) + WINDOW)


async def totals(rig):
    """Each player's total, from the score sheet."""
    line = re.search(r"Totals: (.*)", await answer(rig, "ann: /wow status"))[1]
    return {name: int(total) for name, total in re.findall(r"(\w+)(?: 🤖)? (\d+)", line)}


async def rounds(rig, count, **lists):
    """Whole rounds, each with its break. Returns what the last break's end brought."""
    for _ in range(count):
        await to_reveal(rig, **lists)
        log = await rig.play(f"wait {break_seconds(len(lists))}")
    return log


async def answer(rig, line):
    """What the person who acts in this line is told."""
    return (await rig.play(line)).to(line.split(":")[0].split()[0])


def request(table, name, line, **fields):
    """A command for the core itself, which may come from another channel or server."""
    usual = {"key": secrets.token_hex(8), "at": table.clock.now(), "server": SERVER, "channel": CHANNEL}
    return Request(person=table.room.person(name), line=line, **usual | fields)
