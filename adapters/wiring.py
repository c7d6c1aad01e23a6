"""Builds the core from the settings."""

from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from typing import Any

from adapters.config import Settings
from bot import weekly, woker, wrummy
from bot.clock import Clock, ManualClock
from bot.courier import Courier
from bot.errands import SearchInPlace, SearchPool
from bot.parlor import Parlor, secret_seed
from bot.storage.database import claim_platform, open_database
from bot.table.game import Game
from bot.wow.host import WowHost
from games.words.lexicon import Lexicon


def all_games(settings: Settings, lexicon: Lexicon) -> list[Game[Any]]:
    return [
        WowHost(lexicon, settings.wow.decks),
        *woker.hosts(settings.woker.deck),
        *weekly.hosts(settings.woker.deck),
        *wrummy.hosts(settings.wrummy.deck, settings.words.allow, settings.words.block),
    ]


@asynccontextmanager
async def open_parlor(
    settings: Settings, courier: Courier, clock: Clock, new_seed: Callable[[], int] = secret_seed
) -> AsyncIterator[Parlor]:
    path, lexicon = settings.database.path, settings.words.lexicon()
    searcher = SearchInPlace() if isinstance(clock, ManualClock) else SearchPool()
    with claim_platform(path, courier.traits.platform):
        async with open_database(path) as database:
            games = all_games(settings, lexicon)
            parlor = Parlor(database, games, lexicon, courier, clock, new_seed, searcher)
            try:
                yield parlor
            finally:
                await parlor.close()
