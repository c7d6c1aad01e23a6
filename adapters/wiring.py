"""Builds the core from the settings."""

from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from typing import Any

from adapters.config import Settings
from bot.clock import Clock
from bot.courier import Courier
from bot.parlor import Parlor, secret_seed
from bot.storage.database import claim_platform, open_database
from bot.table.game import Game
from bot.wow.host import WowHost
from games.words.lexicon import Lexicon


def all_games(settings: Settings, lexicon: Lexicon) -> list[Game[Any]]:
    return [WowHost(lexicon, settings.wow.decks)]


@asynccontextmanager
async def open_parlor(
    settings: Settings, courier: Courier, clock: Clock, new_seed: Callable[[], int] = secret_seed
) -> AsyncIterator[Parlor]:
    path, lexicon = settings.database.path, settings.words.lexicon()
    with claim_platform(path, courier.traits.platform):
        async with open_database(path) as database:
            parlor = Parlor(database, all_games(settings, lexicon), lexicon, courier, clock, new_seed)
            try:
                yield parlor
            finally:
                await parlor.close()
