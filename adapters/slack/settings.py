"""The [slack] section of the config file, and the way of connecting that it asks for."""

import re
from typing import Literal

from msgspec import Struct

from adapters.for_platforms import Refusal
from adapters.slack.manifest import public_address

Mode = Literal["socket", "http", "oauth"]

# Where each token is found. No message repeats a token itself.
BOT_TOKEN = "the Bot User OAuth Token (xoxb-…) from the app's OAuth & Permissions page"
APP_TOKEN = "an App-Level Token (xapp-…) with connections:write from the app's Basic Information page"

_SHORTEST_KEY = 32  # It is not stretched as a passphrase would be.


class SlackSettings(Struct):
    bot_token: str = ""
    app_token: str = ""
    signing_secret: str = ""
    client_id: str = ""
    client_secret: str = ""
    token_key: str = ""
    old_token_key: str = ""
    host: str = "127.0.0.1"
    port: int = 3000
    public_url: str = ""
    moderators: list[str] = []

    def __post_init__(self) -> None:
        if 0 < len(self.token_key) < _SHORTEST_KEY:
            raise Refusal(
                f"SLACK_TOKEN_KEY needs at least {_SHORTEST_KEY} random characters. "
                "Make some with: openssl rand -hex 32"
            )
        if not all(map(_is_member_id, self.moderators)):
            raise Refusal(
                "moderators under [slack] takes member ids such as U012AB3CD. "
                "Copy one from a person's Slack profile."
            )

    @property
    def wanted(self) -> bool:
        """Whether anything but the address is set. A hosting service may set PORT for every process."""
        return self != SlackSettings(host=self.host, port=self.port)

    @property
    def over_http(self) -> bool:
        return bool(self.client_id or self.client_secret or (self.signing_secret and not self.app_token))


def mode_of(settings: SlackSettings) -> Mode:
    """Settings that cannot work raise a Refusal that names the fix."""
    if settings.public_url:
        public_address(settings.public_url, "SLACK_PUBLIC_URL")
        if settings.app_token and not settings.over_http:
            raise Refusal(
                "SLACK_PUBLIC_URL is for HTTP, and SLACK_APP_TOKEN for Socket Mode. "
                "Use WORDPARLOR_PUBLIC_URL instead."
            )
    if settings.client_id or settings.client_secret:
        needed = {
            "SLACK_CLIENT_ID": settings.client_id,
            "SLACK_CLIENT_SECRET": settings.client_secret,
            "SLACK_SIGNING_SECRET": settings.signing_secret,
        }
        if missing := [name for name, value in needed.items() if not value.strip()]:
            raise Refusal(
                f"Installing in many Slack workspaces also needs {' and '.join(missing)}, "
                "from the app's Basic Information page."
            )
        return "oauth"
    bot, app = settings.bot_token, settings.app_token
    if bot.startswith("xapp-") and app.startswith("xoxb-"):
        raise Refusal("SLACK_BOT_TOKEN and SLACK_APP_TOKEN are the wrong way round. Swap them.")
    if not re.fullmatch(r"xoxb-[!-~]+", bot):
        raise Refusal(f"SLACK_BOT_TOKEN is {'not a bot token' if bot else 'missing'}. Set it to {BOT_TOKEN}.")
    if app and not re.fullmatch(r"xapp-[!-~]+", app):
        raise Refusal(f"SLACK_APP_TOKEN is not an app-level token. Set it to {APP_TOKEN}.")
    if not (app or settings.signing_secret.strip()):
        raise Refusal(
            f"SLACK_APP_TOKEN is missing. Set it to {APP_TOKEN}, or set SLACK_SIGNING_SECRET to use HTTP."
        )
    return "socket" if app else "http"


def _is_member_id(text: str) -> bool:
    """An id may be in any case, unless it could be a name, such as Walter."""
    text = text.strip("<@> ")
    return bool(re.fullmatch("[UW][A-Z0-9]+", text.upper())) and (text.isupper() or not text.isalpha())
