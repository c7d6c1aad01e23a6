"""Whether the bot can post in a channel, and what to tell people where it cannot."""

from contextlib import suppress

from cachetools import TTLCache

from adapters.slack.api import FAILURES, NOT_INSTALLED, REMEMBERED, Api, Refused
from bot.support.clock import Clock

_TRUSTED_SECONDS = 3600
_FAR_OFF_SECONDS = 100 * 24 * 3600  # Slack schedules up to 120 days ahead.
_INVITE = "I am not in that channel. Type /invite @{bot} there, and then try again."
_RESTRICTED = "Posting in that channel is restricted. An admin can let me post, in the channel's settings."
_REASONS = {
    "not_in_channel": _INVITE,
    "no_permission": _INVITE,
    "channel_not_found": _INVITE,  # A private channel is hidden from those who are not in it.
    "is_archived": "The channel was archived.",
    "ekm_access_denied": _RESTRICTED,
    "restricted_action": _RESTRICTED,
    "restricted_action_read_only_channel": _RESTRICTED,
    "restricted_action_thread_only_channel": _RESTRICTED,
    NOT_INSTALLED: "I was removed from the workspace.",
}


class Channels:
    def __init__(self, api: Api, clock: Clock) -> None:
        self.bot_name = "wordparlor"
        self._api = api
        self._clock = clock
        self._open: TTLCache[tuple[str, str], bool] = TTLCache(REMEMBERED, _TRUSTED_SECONDS, clock.now)

    def took_a_post(self, team: str, channel: str) -> None:
        self._open[team, channel] = True

    def refused(self, team: str, channel: str, code: str) -> str | None:
        """The reason in words, if the error is one that shuts a channel."""
        if code not in _REASONS:
            return None
        self._open.pop((team, channel), None)
        return _REASONS[code].format(bot=self.bot_name)

    async def obstacle(self, team: str, channel: str) -> str | None:
        """Asking outright takes a scope that reads channels, so this schedules a post and takes it back."""
        if (team, channel) in self._open:
            return None
        try:
            trial = await self._api.call(
                team,
                "chat.scheduleMessage",
                channel=channel,
                text="Type /parlor help to play a word game.",
                post_at=int(self._clock.now() + _FAR_OFF_SECONDS),
            )
        except FAILURES as error:
            return self.refused(team, channel, error.code) if isinstance(error, Refused) else None
        self.took_a_post(team, channel)
        with suppress(*FAILURES):
            await self._api.call(
                team,
                "chat.deleteScheduledMessage",
                channel=channel,
                scheduled_message_id=trial["scheduled_message_id"],
            )
        return None
