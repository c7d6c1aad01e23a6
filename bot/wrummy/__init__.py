"""Wrummy in a DM."""

from typing import TYPE_CHECKING, Any

from games.wrummy import Deck

if TYPE_CHECKING:
    from bot.table.game import Game


def hosts(deck: Deck, allow: list[str], block: list[str]) -> list["Game[Any]"]:
    # A search process imports this package for `worker`, and starts sooner without the rest.
    from bot.wrummy.host import WrummyHost

    return [WrummyHost(deck, (tuple(allow), tuple(block)))]
