"""Keeps tokens and passwords out of the log, and out of what the doctor says."""

import re
from collections.abc import Callable
from urllib.parse import unquote

from adapters.config import Settings

_HIDDEN = "[hidden]"
_SHORT_SECRET = 8
_SECRET_SHAPES = (
    r"\b(?:xox[a-z]|xapp)-\w[\w.-]*",  # Slack's tokens, which include those of other workspaces.
    r"\b[\w-]{23,}\.[\w-]{6,}\.[\w-]{27,}",  # Discord's.
    r"(?<=://)[^\s/]+(?=@)",
    r"(?<=hooks\.slack\.com/)\S+",
    r"(?:(?<=/webhooks/)|(?<=/interactions/))\d+/\S+",
)
_PASSWORDS = re.compile(r"://[^:/@]*:([^/]+)@|[?&](?:ssl)?password=([^&]+)")


def scrubber(settings: Settings) -> Callable[[str], str]:
    """Hides the secrets that the settings hold, and anything that is shaped like one."""
    slack = settings.slack
    passwords = [inline or named for inline, named in _PASSWORDS.findall(settings.database.url)]
    secrets = {settings.discord.token.rpartition(" ")[2], slack.bot_token, slack.app_token}
    secrets |= {slack.signing_secret, slack.client_secret, *passwords, *map(unquote, passwords)}
    known = [
        re.escape(secret) if len(secret) > _SHORT_SECRET else rf"(?<!\w){re.escape(secret)}(?!\w)"
        for secret in sorted(filter(None, secrets), key=len, reverse=True)
    ]
    pattern = re.compile("|".join((*_SECRET_SHAPES, *known)))
    return lambda text: pattern.sub(_HIDDEN, text)
