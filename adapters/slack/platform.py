"""Slack as the core's Platform: posts and edits, and what to tell people where the bot cannot make them."""

import logging
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress

from cachetools import LRUCache, TTLCache
from msgspec.structs import replace

from adapters.for_platforms import (
    Capabilities,
    Clock,
    File,
    Message,
    MessageGone,
    Person,
    Post,
    Tasks,
    TryLater,
    Undeliverable,
)
from adapters.slack import ids, incoming, render
from adapters.slack.api import (
    BAD_TOKEN,
    EDIT,
    EPHEMERAL,
    FAILURES,
    NOT_INSTALLED,
    POST,
    REMEMBERED,
    Api,
    Refused,
    Unreachable,
)
from adapters.slack.ids import Json
from adapters.slack.people import People
from adapters.slack.pictures import Links, Pictures
from adapters.slack.socket_mode import SocketMode

log = logging.getLogger(__name__)

_TRUSTED_SECONDS = 3600
_FAR_OFF_SECONDS = 100 * 24 * 3600  # Slack schedules up to 120 days ahead.
_SWEEP_AGAIN_SECONDS = 60
_NEWS_SHARE = 0.5  # The share of the rate for edits that DMs may spend on news of other players.
_SEEN_SECONDS = 30  # Cards that were sent longer ago may have gone unnoticed.

_INVITE = "I am not in that channel. Type /invite @{bot} there, and then try again."
_RESTRICTED = "Posting in that channel is restricted. An admin can let me post, in the channel's settings."
_REMOVED = "I was removed from the workspace."
CHANNEL_REASONS = {
    "not_in_channel": _INVITE,
    "no_permission": _INVITE,
    "channel_not_found": _INVITE,  # A private channel is hidden from those who are not in it.
    "is_archived": "The channel was archived.",
    "ekm_access_denied": _RESTRICTED,
    "restricted_action": _RESTRICTED,
    "restricted_action_read_only_channel": _RESTRICTED,
    "restricted_action_thread_only_channel": _RESTRICTED,
    NOT_INSTALLED: _REMOVED,
}
_OUT_OF_REACH = "Slack lets me DM only the people of the workspace that I am installed in."
_DM_REASONS = {
    "messages_tab_disabled": "Whoever runs me can turn on the Messages Tab in my Slack app's settings.",
    "app_access_restricted": "An admin of this workspace can let you use this app.",
    "user_disabled": "That account is deactivated.",
    **dict.fromkeys(("channel_not_found", "user_not_found", "user_not_visible"), _OUT_OF_REACH),
    NOT_INSTALLED: _REMOVED,
}
_NOBODYS_FAULT = ("cannot_dm_bot", "user_not_in_channel")
_FOR_THE_OPERATOR = {
    "messages_tab_disabled": " Turn on the Messages Tab, on the app's App Home page.",
    "missing_scope": " Give the app the scopes that wordparlor slack-manifest prints, and install it again.",
}
_CANNOT_THREAD = (
    "thread_not_found",
    "invalid_thread_ts",
    "cannot_reply_to_message",
    "restricted_action_thread_locked",
    "restricted_action_non_threadable_channel",
)


class SlackPlatform:
    capabilities = Capabilities("slack", max_length=2000, threads=True)

    def __init__(
        self,
        api: Api,
        clock: Clock,
        links: Links | None = None,
        socket: SocketMode | None = None,
        moderators: Collection[str] = (),
    ) -> None:
        self.people = People(api, clock, moderators)
        self.capabilities = replace(
            self.capabilities,
            spare_in=self._spare_in,
            role_of=self.people.role_of,
            ping=socket.ping if socket else None,
            reconnect=socket.reconnect if socket else None,
        )
        self._api = api
        self._clock = clock
        self.channels = Channels(api, clock)
        self.dms = incoming.Dms(api, clock)
        self.pictures = Pictures(links)
        self._threads: LRUCache[tuple[str, str], bool] = LRUCache(REMEMBERED)  # Those with a reply.

    def run_in(self, tasks: Tasks) -> None:
        """Gives it the parlor's tasks for background work. The parlor is made after its platform."""
        self.channels.tasks = self.people.tasks = tasks

    async def send(self, post: Post, nonce: str, parent: str | None) -> str:
        with self.channels.posting_to(post.to):
            if ids.is_person(post.to):
                if post.silent and post.copy:  # Near the cap it is left out, so that flips stay on time.
                    team = ids.parts(post.to)[0]
                    if await self._show_quietly(post) or self._api.rates.is_near_cap(team):
                        return ""
                if post.screen.file:
                    await self.send_file(post.to, post.screen.file)
                tag = {"event_type": "wordparlor_post", "event_payload": {"nonce": nonce}}
                sent = post.maybe_sent and await self._sent_before(post, tag)
                return sent or await self.post(post, parent, tag)
            if post.only:
                # Slack shows nothing private in a thread until that has a reply.
                await self.post_ephemeral(post, parent if (post.to, parent) in self._threads else None)
                return ""
            try:
                return await self.post(post, parent)
            except Refused as refusal:
                if parent is None or refusal.code not in _CANNOT_THREAD:
                    raise
                return await self.post(post, None)

    async def edit(self, post: Post, message: str) -> None:
        """A workspace has few edits a minute. Past those, a verdict or a copy in a DM goes another way."""
        team, channel = ids.parts(post.to)
        ts, _, thread = message.partition(" ")
        gives_way = ids.is_person(post.to) and bool(post.verdict or post.copy)
        with self.channels.posting_to(post.to):
            if ids.is_person(post.to):
                channel = await self.dms.channel(post.to)
            try:
                self._keep_edits_for_others(post)
                await self._show(team, EDIT, post, thread, {"channel": channel, "ts": ts})
            except TryLater as later:
                if gives_way and await self._show_quietly(post):
                    return
                # Players are waiting, and a new message draws on another rate.
                if post.verdict or post.opens is not None:
                    raise MessageGone from later
                raise
            except Refused as refusal:
                if refusal.code in BAD_TOKEN:
                    raise
                # Edits have many refusals of their own. A new message will show if the channel is closed.
                raise MessageGone from refusal

    async def history(self, person: Person, since: float) -> list[Message] | None:
        try:
            return await self.dms.history(person, since)
        except Refused as refusal:
            if person.id in self.dms.known or refusal.code not in _DM_REASONS:
                raise
            return []  # They can have no DM with the bot, so their table need not wait for one.

    def person_named(self, text: str) -> Person | None:
        return incoming.person_named(text)

    def role_named(self, text: str) -> Person | None:
        return incoming.group_named(text)

    async def post(self, post: Post, thread: str | None, tag: Json | None = None) -> str:
        """Returns the message's id: its `ts`, and then its thread's if it is in one."""
        team, target = ids.parts(post.to)
        manner = {
            "channel": self.dms.known.get(post.to, target),  # A person's id will do, and saves a call.
            "thread_ts": thread,
            "metadata": tag,
            **render.AS_TYPED,
        }
        answer = await self._show(team, POST, post, thread, manner)
        if ids.is_person(post.to):
            self.dms.known[post.to] = answer["channel"]
        else:
            self.channels.took_a_post(team, target)
        if thread:
            self._threads[post.to, thread] = True
        return f"{answer['ts']} {thread or ''}".strip()

    async def post_ephemeral(self, post: Post, thread: str | None) -> None:
        """Shows the post in its channel to `post.only` alone."""
        assert post.only
        team, channel = ids.parts(post.to)
        where = {"channel": channel, "user": ids.parts(post.only)[1], "thread_ts": thread}
        await self._show(team, EPHEMERAL, post, thread, where)

    async def send_file(self, person: str, file: File) -> None:
        channel = await self.dms.channel(person)
        await self._api.upload(ids.parts(person)[0], file.name, file.text.encode(), channel)

    def _keep_edits_for_others(self, post: Post) -> None:
        """Raises TryLater for an edit of a DM that should not use up the workspace's last edits."""
        if ids.is_person(post.to) and post.opens is None and (post.verdict or post.copy or post.low_priority):
            share = 1 if post.verdict or post.copy else _NEWS_SHARE
            if wait := self._api.rates.quiet_call_in(ids.parts(post.to)[0], EDIT, share):
                raise TryLater(wait)

    async def _show_quietly(self, post: Post) -> bool:
        """Shows a DM as an ephemeral message, if the rate allows. No other new message makes no sound.

        It is lost on a reload, and to someone who is away, so it suits only what is also said elsewhere.
        """
        team, user = ids.parts(post.to)
        if self._api.rates.quiet_call_in(team, EPHEMERAL):
            return False
        with suppress(Refused, TryLater):
            where = {"channel": await self.dms.channel(post.to), "user": user}
            await self._show(team, EPHEMERAL, post, None, where)
            return True
        return False

    async def _sent_before(self, post: Post, tag: Json) -> str | None:
        """The DM that an earlier try left. If Slack will not say, a repeat is better than a wait."""
        with suppress(*FAILURES, MessageGone):
            ts = await self.dms.sent_as(post.to, tag)
            if ts and post.opens is not None:  # The step's clock starts only now, which its player must see.
                if self._clock.now() - float(ts) > _SEEN_SECONDS:
                    return None
                await self.edit(post, ts)
            return ts
        return None

    def _spare_in(self, post: Post) -> float:
        """A verdict draws on the workspace's cap on posts only once the quiet ways are used up."""
        (team, target), rates = ids.parts(post.to), self._api.rates
        if post.verdict and not (rates.quiet_call_in(team, EDIT) and rates.quiet_call_in(team, EPHEMERAL)):
            return 0
        return rates.spare_in(team, self.dms.known.get(post.to, target))

    async def _show(self, team: str, method: str, post: Post, thread: str | None, where: Json) -> Json:
        return await self.pictures.show(
            post.screen,
            lambda screen: render.message(screen, self._clock.now(), thread) | where,
            lambda content: self._api.call(team, method, **content),
        )


class Channels:
    """Knows where the bot can post, and words the reason where it cannot."""

    tasks: Tasks

    def __init__(self, api: Api, clock: Clock) -> None:
        self.bot_name = "wordparlor"
        self._api = api
        self._clock = clock
        self._open: TTLCache[tuple[str, str], bool] = TTLCache(REMEMBERED, _TRUSTED_SECONDS, clock.now)
        self._swept: LRUCache[str, bool] = LRUCache(REMEMBERED)

    def took_a_post(self, team: str, channel: str) -> None:
        self._open[team, channel] = True

    @contextmanager
    def posting_to(self, address: str) -> Iterator[None]:
        """Turns Slack's refusal of a post into the error that the core expects."""
        try:
            yield
        except Refused as refusal:
            code = refusal.code
            if code in BAD_TOKEN:  # Games should outlast the change of a token.
                raise Unreachable(f"Slack refused the token ({code}). Install the app again.") from refusal
            reason = (
                _DM_REASONS.get(code) if ids.is_person(address) else self._closed(*ids.parts(address), code)
            )
            if code in _FOR_THE_OPERATOR or not (reason or code in _NOBODYS_FAULT):
                log.error("Slack refused a message (%s).%s", code, _FOR_THE_OPERATOR.get(code, ""))
            raise Undeliverable(reason or f"Slack refused my message ({code}).") from refusal

    async def obstacle(self, team: str, channel: str) -> str | None:
        """Why the bot cannot post there, if that is so.

        To ask takes a scope that reads channels. So this schedules a post, the probe, and deletes it.
        """
        if (team, channel) in self._open:
            return None
        far_off = {"text": "Type /parlor help to play.", "post_at": int(self._clock.now() + _FAR_OFF_SECONDS)}
        try:
            probe = await self._api.call(team, "chat.scheduleMessage", channel=channel, **far_off)
            self.took_a_post(team, channel)
            await self._delete(team, channel, probe["scheduled_message_id"])
        except Refused as refusal:
            return self._closed(team, channel, refusal.code)
        except FAILURES as error:
            self._sweep_later(team, error)
        else:
            if team not in self._swept:  # A former run may have stopped between the two calls.
                self._swept[team] = True
                self.tasks.spawn(self._sweep(team))
        return None

    def _closed(self, team: str, channel: str, code: str) -> str | None:
        """The reason in words, if the error is one that closes a channel to the bot."""
        if code not in CHANNEL_REASONS:
            return None
        self._open.pop((team, channel), None)
        return CHANNEL_REASONS[code].format(bot=self.bot_name)

    async def _delete(self, team: str, channel: str, probe: str) -> None:
        with suppress(Refused):  # A sweep has deleted it already.
            await self._api.call(
                team, "chat.deleteScheduledMessage", channel=channel, scheduled_message_id=probe
            )

    async def _sweep(self, team: str) -> None:
        """Deletes the probes that are left in a workspace. The bot schedules nothing else."""
        try:
            left = await self._api.call(team, "chat.scheduledMessages.list", limit=100)
            for probe in left["scheduled_messages"]:
                await self._delete(team, probe["channel_id"], probe["id"])
        except Refused:
            return
        except FAILURES as error:
            self._sweep_later(team, error)

    def _sweep_later(self, team: str, error: Exception) -> None:
        wait = max(_SWEEP_AGAIN_SECONDS, error.seconds if isinstance(error, TryLater) else 0)
        self._clock.call_at(self._clock.now() + wait, lambda: self.tasks.spawn(self._sweep(team)))
