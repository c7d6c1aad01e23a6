"""Wrummy in a DM."""

from typing import TYPE_CHECKING, Any

from games.wrummy import Deck

if TYPE_CHECKING:
    from bot.table.game import Game


def hosts(deck: Deck, allow: list[str], block: list[str]) -> list["Game[Any]"]:
    return []
