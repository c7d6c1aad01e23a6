"""Sends and reads Slack messages for the core."""

from cachetools import LRUCache
from msgspec.structs import replace

from adapters.slack import ids, incoming, render
from adapters.slack.api import BAD_TOKEN, REMEMBERED, Api, Refused
from adapters.slack.channels import Channels
from adapters.slack.dms import Dms
from adapters.slack.errors import translated
from adapters.slack.ids import Json
from adapters.slack.links import Links
from adapters.slack.pictures import Pictures, Sent
from adapters.slack.rates import EDIT, POST
from bot.chat.events import Message, Person
from bot.chat.platform import Capabilities, MessageGone, Post, TryLater
from bot.chat.screen import Screen
from bot.support.clock import Clock
from bot.support.tasks import Tasks

_CANNOT_THREAD = (
    "thread_not_found",
    "invalid_thread_ts",
    "cannot_reply_to_message",
    "restricted_action_thread_locked",
    "restricted_action_non_threadable_channel",
)


class SlackPlatform:
    capabilities = Capabilities("slack", max_length=2000, threads=True)

    def __init__(self, api: Api, clock: Clock, links: Links | None = None) -> None:
        self.capabilities = replace(self.capabilities, spare_in=self._spare_in)
        self._api = api
        self._clock = clock
        self.channels = Channels(api, clock)
        self.dms = Dms(api)
        self.pictures = Pictures(api, clock, links)
        self._threads: LRUCache[tuple[str, str], bool] = LRUCache(REMEMBERED)
        self._alone = True  # With other workers, an edit made late could undo one of theirs.

    def serve(self, tasks: Tasks, *, alone: bool) -> None:
        self.pictures.uploads.tasks = tasks
        self._alone = alone

    async def send(self, post: Post, nonce: str, parent: str | None) -> str:
        with translated(post.to, self.channels):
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
        with translated(post.to, self.channels):
            if ids.is_person(post.to):
                channel = await self.dms.channel(post.to)
            ts, _, thread = message.partition(" ")
            await self._edit(Sent(team, channel, ts), post, thread)

    async def history(self, person: Person, since: float) -> list[Message] | None:
        return await self.dms.history(person, since)

    def person_named(self, text: str) -> Person | None:
        return incoming.person_named(text)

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
        answer, pictured = await self._show(team, POST, content | manner, post.screen)
        in_dm = ids.is_person(post.to)
        if in_dm:
            self.dms.known[post.to] = answer["channel"]
        else:
            self.channels.took_a_post(team, target)
        if thread:
            self._threads[post.to, thread] = True
        if picture and not pictured and (self._alone or not _may_change(post)):
            self.pictures.follow(Sent(team, answer["channel"], answer["ts"]), content, picture, in_dm=in_dm)
        if post.screen.coming and self._alone:  # Otherwise another worker might be the one to show it.
            self.pictures.prepare(team, post.screen.coming)
        return f"{answer['ts']} {thread or ''}".strip()

    async def whisper(self, post: Post, thread: str | None) -> None:
        assert post.only
        team, channel = ids.parts(post.to)
        content = render.message(post.screen, self._clock.now(), thread)
        where = {"channel": channel, "user": ids.parts(post.only)[1], "thread_ts": thread}
        await self._show(team, "chat.postEphemeral", content | where, post.screen)

    def _spare_in(self, address: str) -> float:
        team, target = ids.parts(address)
        return self._api.rates.spare_in(team, self.dms.known.get(address, target))

    async def _edit(self, sent: Sent, post: Post, thread: str) -> None:
        content = render.message(post.screen, self._clock.now(), thread)
        self.pictures.superseded(sent, content)
        try:
            where = {"channel": sent.channel, "ts": sent.ts}
            await self._show(sent.team, EDIT, content | where, post.screen)
        except TryLater as later:
            if post.opens is not None:  # Players are waiting, and a new message draws on another rate.
                raise MessageGone from later
            raise
        except Refused as refusal:
            if refusal.code in BAD_TOKEN:
                raise
            # Edits have many refusals of their own. If the channel is shut, a new message finds that out.
            raise MessageGone from refusal

    async def _show(self, team: str, method: str, arguments: Json, screen: Screen) -> tuple[Json, bool]:
        return await self.pictures.show(
            team, arguments, screen.picture, lambda shown: self._api.call(team, method, **shown)
        )


def _may_change(post: Post) -> bool:
    """By an edit, or in a DM by the reply to a press."""
    pressable = ids.is_person(post.to) and (post.screen.picker or post.screen.buttons)
    return bool(pressable or (post.slot and not post.fresh))
