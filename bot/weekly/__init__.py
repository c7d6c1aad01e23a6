"""Words of the Week, and their challenge."""

from typing import TYPE_CHECKING, Any

from games.woker import Deck

if TYPE_CHECKING:
    from bot.table.game import Game


def hosts(deck: Deck) -> list["Game[Any]"]:
    return []
