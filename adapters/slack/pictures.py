"""Adds pictures to messages that have gone out already, so that no picture holds anything up."""

import asyncio
import logging
from dataclasses import dataclass
from functools import partial

from cachetools import LRUCache

from adapters.slack import render
from adapters.slack.api import FAILURES, REMEMBERED, Api, Refused, Unreachable
from adapters.slack.ids import Json
from adapters.slack.rates import EDIT
from adapters.slack.waiting import begun
from bot import art
from bot.clock import Clock
from bot.picture import Picture
from bot.tasks import Tasks

log = logging.getLogger(__name__)

# A workspace has 50 edits a minute. Once this many are spent, on anything, no picture is added. Those that
# one person sees stop first, and so go only where calls are plentiful.
EDITS_A_MINUTE = 30
DM_EDITS_A_MINUTE = 10
_WAITS = (2, 3)  # Slack refuses a file until it has processed it.


@dataclass(frozen=True)
class Sent:
    team: str
    channel: str
    ts: str


@dataclass
class _Awaited:
    content: Json
    picture: Picture
    newer: Json | None = None


class Pictures:
    tasks: Tasks
    channel_share, dm_share = EDITS_A_MINUTE, DM_EDITS_A_MINUTE

    def __init__(self, api: Api, clock: Clock) -> None:
        self._api = api
        self._clock = clock
        self._uploads: LRUCache[tuple[str, Picture], asyncio.Future[str | None]] = LRUCache(REMEMBERED // 10)
        self._shown: LRUCache[tuple[str, Picture], str] = LRUCache(REMEMBERED // 10)
        self._awaited: dict[Sent, _Awaited] = {}
        self._needs_time = False  # Once Slack has refused a new file, no edit is spent on trying one at once.

    def ready(self, team: str, picture: Picture) -> str | None:
        """The file, if Slack has shown it before. It can then go out with its message."""
        return self._shown.get((team, picture))

    def forget(self, team: str, picture: Picture) -> None:
        self._shown.pop((team, picture), None)
        self._uploads.pop((team, picture), None)

    def follow(self, sent: Sent, content: Json, picture: Picture, *, in_dm: bool) -> None:
        promised = sum(other.team == sent.team for other in self._awaited)
        spent = promised + self._api.rates.in_last_minute(sent.team, EDIT)
        if spent < (self.dm_share if in_dm else self.channel_share):
            self._awaited[sent] = _Awaited(content, picture)
            self.tasks.spawn(self._add(sent, _WAITS, at_once=not self._needs_time))

    def superseded(self, sent: Sent, newer: Json) -> None:
        """The message is being edited, and a picture on its way must not bring the old text back."""
        if sent in self._awaited:
            self._awaited[sent].newer = newer

    async def _add(self, sent: Sent, waits: tuple[int, ...], *, at_once: bool = True) -> None:
        picture = self._awaited[sent].picture
        try:
            file = await self._file(sent.team, picture)
            if file and not (at_once and await self._attach(sent, file)):
                if not waits:
                    raise Unreachable("Slack did not process its file in time")
                self._clock.call_at(
                    self._clock.now() + waits[0], lambda: self.tasks.spawn(self._add(sent, waits[1:]))
                )
                return
        except FAILURES as error:
            log.warning("A picture was left out: %s", error)
            self.forget(sent.team, picture)
        del self._awaited[sent]

    async def _attach(self, sent: Sent, file: str) -> bool:
        """False if the file is not ready yet."""
        awaited = self._awaited[sent]
        if awaited.newer is not None:
            return True
        update = partial(self._api.call, sent.team, EDIT, channel=sent.channel, ts=sent.ts)
        try:
            await update(**render.with_picture(awaited.content, file, awaited.picture.alt))
        except Refused as refusal:
            if refusal.code != "invalid_blocks":
                raise
            self._needs_time = True
            return False
        self._shown[sent.team, awaited.picture] = file
        if awaited.newer:  # The two edits crossed.
            await update(**awaited.newer)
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
