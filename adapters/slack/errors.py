"""Slack's refusals of a post, as the core understands them."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

from adapters.slack import ids
from adapters.slack.api import BAD_TOKEN, Refused, Unreachable
from adapters.slack.channels import Channels
from bot.chat.platform import Undeliverable

log = logging.getLogger(__name__)

_CANNOT_REACH = ("cannot_dm_bot", "user_disabled", "user_not_found", "user_not_in_channel")
_MEND = {
    "messages_tab_disabled": " Turn on the Messages Tab, on the app's App Home page.",
    "missing_scope": " Give the app the scopes that wordparlor slack-manifest prints, and install it again.",
}


@contextmanager
def translated(address: str, channels: Channels) -> Iterator[None]:
    try:
        yield
    except Refused as refusal:
        code = refusal.code
        if code in BAD_TOKEN:  # Games should outlast the change of a token.
            raise Unreachable(f"Slack refused the token ({code}). Install the app again.") from refusal
        if reason := channels.refused(*ids.parts(address), code):
            raise Undeliverable(reason) from refusal
        if code not in _CANNOT_REACH:
            log.error("Slack refused a message (%s).%s", code, _MEND.get(code, ""))
        raise Undeliverable(f"Slack refused my message ({code}).") from refusal
