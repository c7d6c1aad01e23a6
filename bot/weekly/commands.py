"""The commands that WOKER has for the week."""

from bot.commands import Command
from games.woker import Deck


def weekly_commands(deck: Deck) -> list[Command]:
    return []
