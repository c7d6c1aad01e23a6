from sqlalchemy.ext.asyncio import AsyncConnection

from bot.storage.workers import Workers


class Crew:
    def __init__(self, platform: str) -> None:
        self._workers = Workers(platform, several=True)
        self.begin = self._workers.begin

    async def others(self, _connection: AsyncConnection) -> set[int]:
        return self._workers.others
