"""Adds pictures to messages that have gone out already, so that no picture holds anything up."""

import asyncio
import logging
from collections import deque
from dataclasses import dataclass
from functools import partial

from cachetools import LRUCache

from adapters.slack import render
from adapters.slack.api import FAILURES, REMEMBERED, Api, Refused
from adapters.slack.ids import Json
from adapters.slack.waiting import begun
from bot import art
from bot.clock import Clock
from bot.picture import Picture
from bot.tasks import Tasks

log = logging.getLogger(__name__)

# Of the 50 edits a minute that a workspace has. DMs stop at the smaller share, to leave some for channels.
EDITS_A_MINUTE = 25
DM_EDITS_A_MINUTE = 15
_WAITS = (1, 3)  # Slack refuses a file until it has processed it.


@dataclass(frozen=True)
class Sent:
    team: str
    channel: str
    ts: str


@dataclass
class _Awaited:
    content: Json
    newer: Json | None = None


class Pictures:
    tasks: Tasks

    def __init__(self, api: Api, clock: Clock) -> None:
        self._api = api
        self._clock = clock
        self._uploads: LRUCache[tuple[str, Picture], asyncio.Future[str | None]] = LRUCache(REMEMBERED // 10)
        self._shown: LRUCache[tuple[str, Picture], str] = LRUCache(REMEMBERED // 10)
        self._edits: LRUCache[str, deque[float]] = LRUCache(REMEMBERED)
        self._awaited: dict[Sent, _Awaited] = {}

    def ready(self, team: str, picture: Picture) -> str | None:
        """The file, if Slack has shown it before. It can then go out with its message."""
        return self._shown.get((team, picture))

    def forget(self, team: str, picture: Picture) -> None:
        self._shown.pop((team, picture), None)
        self._uploads.pop((team, picture), None)

    def follow(self, sent: Sent, content: Json, picture: Picture, *, in_dm: bool) -> None:
        self._awaited[sent] = _Awaited(content)
        self.tasks.spawn(self._add(sent, picture, DM_EDITS_A_MINUTE if in_dm else EDITS_A_MINUTE, _WAITS))

    def superseded(self, sent: Sent, newer: Json) -> None:
        """The message is being edited, and a picture on its way must not bring the old text back."""
        if sent in self._awaited:
            self._awaited[sent].newer = newer

    async def _add(self, sent: Sent, picture: Picture, share: int, waits: tuple[int, ...]) -> None:
        awaited = self._awaited[sent]
        update = partial(self._api.call, sent.team, "chat.update", channel=sent.channel, ts=sent.ts)
        try:
            file = self._spend(sent.team, share) and await self._file(sent.team, picture)
            if file and awaited.newer is None:
                await update(**render.with_picture(awaited.content, file, picture.alt))
                self._shown[sent.team, picture] = file
                if awaited.newer:  # The two edits crossed.
                    await update(**awaited.newer)
        except FAILURES as error:
            if waits and isinstance(error, Refused) and error.code == "invalid_blocks":
                self._clock.call_at(
                    self._clock.now() + waits[0],
                    lambda: self.tasks.spawn(self._add(sent, picture, share, waits[1:])),
                )
                return
            log.warning("A picture was left out: %s", error)
            self.forget(sent.team, picture)
        del self._awaited[sent]

    def _spend(self, team: str, share: int) -> bool:
        now = self._clock.now()
        edits = self._edits.setdefault(team, deque(maxlen=EDITS_A_MINUTE))
        if sum(at > now - 60 for at in edits) >= share:
            return False
        edits.append(now)
        return True

    async def _file(self, team: str, picture: Picture) -> str | None:
        if (team, picture) not in self._uploads:
            self._uploads[team, picture] = begun(self.tasks, self._upload(team, picture))
        return await self._uploads[team, picture]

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
        return file
