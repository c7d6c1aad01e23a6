"""Words of the Week, and their challenge."""

from typing import Any

from bot.table.game import Game
from bot.weekly.host import ChallengeHost
from games.woker import Deck


def hosts(deck: Deck) -> list[Game[Any]]:
    return [ChallengeHost(deck)]
