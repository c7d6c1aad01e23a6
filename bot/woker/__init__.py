"""WOKER at a table: its commands and its screens."""

from typing import TYPE_CHECKING, Any

from games.woker import Deck

if TYPE_CHECKING:
    from bot.table.game import Game


def hosts(deck: Deck) -> list["Game[Any]"]:
    # The weekly challenge uses this package's screens, and the host uses the challenge's commands.
    from bot.woker.host import WokerHost

    return [WokerHost(deck)]
