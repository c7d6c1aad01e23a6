"""Gets a picture into its message: at once if a link or a file can show it, or else by an edit afterwards."""

import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import TypeVar

from adapters.slack import render
from adapters.slack.api import FAILURES, Api, Refused, Unreachable
from adapters.slack.ids import Json
from adapters.slack.links import Links
from adapters.slack.rates import EDIT
from adapters.slack.uploads import Uploads
from bot.chat.picture import Picture
from bot.support.clock import Clock

log = logging.getLogger(__name__)
T = TypeVar("T")

# A workspace has 50 edits a minute. Once this many are spent, on anything, no picture is added. Those that
# one person sees stop first, and so go only where calls are plentiful.
EDITS_A_MINUTE = 30
DM_EDITS_A_MINUTE = 10
_WAITS = (2, 3)  # For Slack to process a new file.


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
    def __init__(self, api: Api, clock: Clock, links: Links | None) -> None:
        self._api = api
        self._clock = clock
        self._links = links
        self.uploads = Uploads(api, clock)
        self._awaited: dict[Sent, _Awaited] = {}
        self._needs_time = False  # Once Slack has refused a new file, no edit is spent on trying one at once.

    async def show(
        self, team: str, content: Json, picture: Picture | None, send: Callable[[Json], Awaitable[T]]
    ) -> tuple[T, bool]:
        """Sends the content. Gives Slack's answer, and whether the picture went with it."""
        image, blame = self._image(team, picture) if picture else (None, None)
        if image:
            with suppress(Refused):  # Its file was deleted, say, or this channel takes no files.
                return await send(render.with_image(content, image)), True
        answer = await send(content)
        if blame:
            blame()
        return answer, False

    def prepare(self, team: str, picture: Picture) -> None:
        """A later message will show it."""
        if not (self._links and self._links.to(picture)):
            self.uploads.file(team, picture)

    def follow(self, sent: Sent, content: Json, picture: Picture, *, in_dm: bool) -> None:
        """Adds the picture to a message that went without it, if the workspace has an edit to spare."""
        promised = sum(other.team == sent.team for other in self._awaited)
        spent = promised + self._api.rates.in_last_minute(sent.team, EDIT)
        if spent < (DM_EDITS_A_MINUTE if in_dm else EDITS_A_MINUTE):
            self._awaited[sent] = _Awaited(content, picture)
            self.uploads.tasks.spawn(self._add(sent, _WAITS, at_once=not self._needs_time))

    def superseded(self, sent: Sent, newer: Json) -> None:
        """The message is being edited, and a picture on its way must not bring the old text back."""
        if sent in self._awaited:
            self._awaited[sent].newer = newer

    def _image(self, team: str, picture: Picture) -> tuple[Json | None, Callable[[], None] | None]:
        """The block that can show it now, and what to do if Slack takes the message only without that."""
        if self._links and (link := self._links.to(picture)):
            return render.linked_image(link, picture.alt), self._links.refused
        if file := self.uploads.ready(team, picture):
            return render.uploaded_image(file, picture.alt), partial(self.uploads.forget, team, picture)
        return None, None

    async def _add(self, sent: Sent, waits: tuple[int, ...], *, at_once: bool = True) -> None:
        picture, spawn = self._awaited[sent].picture, self.uploads.tasks.spawn
        try:
            file = await self.uploads.file(sent.team, picture)
            if file and not (at_once and await self._attach(sent, file)):
                if not waits:
                    raise Unreachable("Slack did not process its file in time")
                self._clock.call_at(self._clock.now() + waits[0], lambda: spawn(self._add(sent, waits[1:])))
                return
        except FAILURES as error:
            log.warning("A picture was left out: %s", error)
            self.uploads.forget(sent.team, picture)
        del self._awaited[sent]

    async def _attach(self, sent: Sent, file: str) -> bool:
        """False if the file is not ready yet."""
        awaited = self._awaited[sent]
        if awaited.newer is not None:
            return True
        update = partial(self._api.call, sent.team, EDIT, channel=sent.channel, ts=sent.ts)
        try:
            await update(
                **render.with_image(awaited.content, render.uploaded_image(file, awaited.picture.alt))
            )
        except Refused as refusal:
            if refusal.code != "invalid_blocks":
                raise
            self._needs_time = True
            return False
        self.uploads.mark_ready(sent.team, awaited.picture, file)
        if awaited.newer:  # The two edits crossed.
            await update(**awaited.newer)
        return True
