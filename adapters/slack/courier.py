"""Sends and reads Slack messages for the core."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

from cachetools import LRUCache

from adapters.slack import ids, render
from adapters.slack.api import BAD_TOKEN, REMEMBERED, Api, Refused, Unreachable
from adapters.slack.channels import Channels
from adapters.slack.dms import Dms
from adapters.slack.ids import Json
from adapters.slack.pictures import Pictures, Sent
from bot.clock import Clock
from bot.courier import MessageGone, Post, Shut, Traits, TryLater
from bot.events import Message, Person
from bot.picture import Picture

log = logging.getLogger(__name__)

_CANNOT_EDIT = ("message_not_found", "cant_update_message", "edit_window_closed")
_CANNOT_THREAD = (
    "thread_not_found",
    "cannot_reply_to_message",
    "restricted_action_thread_locked",
    "restricted_action_non_threadable_channel",
)
_CANNOT_REACH = ("cannot_dm_bot", "user_disabled", "user_not_found", "user_not_in_channel")
_MEND = {
    "messages_tab_disabled": "Turn on the Messages Tab, on the app's App Home page.",
    "missing_scope": "Give the app what `wordparlor slack-manifest` prints, and install it again.",
}


class SlackCourier:
    traits = Traits("slack", room=2000, threads=True)
    alone = True  # No other worker could edit a message while this one is adding its picture.

    def __init__(self, api: Api, clock: Clock) -> None:
        self._api = api
        self._clock = clock
        self.channels = Channels(api, clock)
        self.dms = Dms(api)
        self.pictures = Pictures(api, clock)
        self._threads: LRUCache[tuple[str, str], bool] = LRUCache(REMEMBERED)

    async def send(self, post: Post, nonce: str, parent: str | None) -> str:
        with self._translated(post.to):
            if post.only and not ids.is_person(post.to):
                # Slack shows nothing private in a thread until that has a reply.
                await self.whisper(post, parent if (post.to, parent) in self._threads else None)
                return nonce
            try:
                return await self.post(post, parent)
            except Refused as refusal:
                if parent is None or refusal.code not in _CANNOT_THREAD:
                    raise
                return await self.post(post, None)

    async def edit(self, post: Post, message: str) -> None:
        team, channel = ids.parts(post.to)
        with self._translated(post.to):
            if ids.is_person(post.to):
                channel = await self.dms.channel(post.to)
            ts, _, thread = message.partition(" ")
            content = render.message(post.screen, self._clock.now(), thread)
            self.pictures.superseded(Sent(team, channel, ts), content)
            try:
                await self._show(
                    team, "chat.update", content | {"channel": channel, "ts": ts}, post.screen.picture
                )
            except TryLater as later:
                if post.opens is None:
                    raise
                raise MessageGone from later  # Players are waiting, and a new message draws on another rate.

    async def history(self, person: Person, since: float) -> list[Message] | None:
        return await self.dms.history(person, since)

    def person_named(self, text: str) -> Person | None:
        return ids.person_named(text)

    async def post(self, post: Post, thread: str | None) -> str:
        """The message's id is its `ts`, and then its thread's if it is in one."""
        team, target = ids.parts(post.to)
        content, picture = render.message(post.screen, self._clock.now(), thread), post.screen.picture
        manner = {
            "channel": self.dms.known.get(post.to, target),  # A person's id will do, and saves a call.
            "thread_ts": thread,
            "mrkdwn": False,
            "unfurl_links": False,
            "unfurl_media": False,
        }
        answer, pictured = await self._show(team, "chat.postMessage", content | manner, picture)
        in_dm = ids.is_person(post.to)
        if in_dm:
            self.dms.known[post.to] = answer["channel"]
        else:
            self.channels.took_a_post(team, target)
        if thread:
            self._threads[post.to, thread] = True
        if picture and not pictured and (self.alone or not _may_change(post)):
            self.pictures.follow(Sent(team, answer["channel"], answer["ts"]), content, picture, in_dm=in_dm)
        return f"{answer['ts']} {thread or ''}".strip()

    async def whisper(self, post: Post, thread: str | None) -> None:
        assert post.only
        team, channel = ids.parts(post.to)
        content = render.message(post.screen, self._clock.now(), thread)
        user = ids.parts(post.only)[1]
        await self._api.call(
            team, "chat.postEphemeral", channel=channel, user=user, thread_ts=thread, **content
        )

    async def _show(
        self, team: str, method: str, arguments: Json, picture: Picture | None
    ) -> tuple[Json, bool]:
        """Slack's answer, and whether the picture went with the message."""
        if picture and (file := self.pictures.ready(team, picture)):
            try:
                pictured = render.with_picture(arguments, file, picture.alt)
                return await self._api.call(team, method, **pictured), True
            except Refused as refusal:
                if refusal.code != "invalid_blocks":
                    raise
                self.pictures.forget(team, picture)  # Somebody has deleted the file.
        return await self._api.call(team, method, **arguments), False

    @contextmanager
    def _translated(self, address: str) -> Iterator[None]:
        try:
            yield
        except Refused as refusal:
            code = refusal.code
            if code in _CANNOT_EDIT:
                raise MessageGone from refusal
            if code in BAD_TOKEN:  # Games should outlast the change of a token.
                raise Unreachable(f"Slack refused the token ({code}). Install the app again.") from refusal
            if reason := self.channels.refused(*ids.parts(address), code):
                raise Shut(reason) from refusal
            if code not in _CANNOT_REACH:
                log.error("Slack refused a message (%s). %s", code, _MEND.get(code, ""))
            raise Shut(f"Slack refused my message ({code}).") from refusal


def _may_change(post: Post) -> bool:
    """By an edit, or in a DM by the reply to a press."""
    pressable = ids.is_person(post.to) and (post.screen.picker or post.screen.buttons)
    return bool(pressable or (post.slot and not post.fresh))
