"""WOW at a table: its commands and its screens."""

from typing import Any

from bot.table.game import Game
from bot.wow.host import WowHost
from games.wow.cards import Decks


def hosts(decks: Decks) -> list[Game[Any]]:
    return [WowHost(decks)]
