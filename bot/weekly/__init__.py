"""Words of the Week, and their challenge."""

from typing import TYPE_CHECKING, Any

from games.woker import Deck

if TYPE_CHECKING:
    from bot.table.game import Game


def hosts(deck: Deck) -> list["Game[Any]"]:
    from bot.weekly.host import ChallengeHost  # Not at the top: WOKER's own modules import this package.

    return [ChallengeHost(deck)]
