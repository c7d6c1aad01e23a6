"""Pictures as files in a workspace. Each is uploaded once, which takes three calls."""

import asyncio
import logging
from functools import partial

from cachetools import LRUCache

from adapters.slack.api import FAILURES, Api
from adapters.slack.waiting import begun
from bot import art
from bot.chat.picture import Picture
from bot.support.clock import Clock
from bot.support.tasks import Tasks

log = logging.getLogger(__name__)

_REMEMBERED = 2000
_PROCESSING_SECONDS = 5  # Slack refuses a file until it has processed it, which takes about 1.


class Uploads:
    tasks: Tasks

    def __init__(self, api: Api, clock: Clock) -> None:
        self._api = api
        self._clock = clock
        self._begun: LRUCache[tuple[str, Picture], asyncio.Future[str | None]] = LRUCache(_REMEMBERED)
        self._ready: LRUCache[tuple[str, Picture], str] = LRUCache(_REMEMBERED)

    def ready(self, team: str, picture: Picture) -> str | None:
        """The file, if it can go out with a message."""
        return self._ready.get((team, picture))

    def mark_ready(self, team: str, picture: Picture, file: str) -> None:
        self._ready[team, picture] = file

    def forget(self, team: str, picture: Picture) -> None:
        self._ready.pop((team, picture), None)
        self._begun.pop((team, picture), None)

    def file(self, team: str, picture: Picture) -> asyncio.Future[str | None]:
        """Begins its upload, unless that has begun. The file is None if the upload fails."""
        if (team, picture) not in self._begun:
            self._begun[team, picture] = begun(self.tasks, self._upload(team, picture))
        return self._begun[team, picture]

    async def _upload(self, team: str, picture: Picture) -> str | None:
        """The file is shared to no channel, so it is seen only where a message shows it."""
        png = art.png(picture)
        if png is None:
            return None
        try:
            place = await self._api.call(
                team, "files.getUploadURLExternal", filename="wordparlor.png", length=len(png)
            )
            await self._api.post(place["upload_url"], data=png)
            file: str = place["file_id"]
            await self._api.call(team, "files.completeUploadExternal", files=f'[{{"id": "{file}"}}]')
        except FAILURES as error:
            log.warning("A picture was left out, as its upload failed: %s", error)
            self.forget(team, picture)
            return None
        self._clock.call_at(
            self._clock.now() + _PROCESSING_SECONDS, partial(self.mark_ready, team, picture, file)
        )
        return file
