"""The app's manifest, made from the declared commands."""

import json
import re
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any
from urllib.parse import quote

from adapters.for_platforms import Refusal

if TYPE_CHECKING:
    from adapters.for_platforms import Group

# None of these reads a channel.
SCOPES = ["chat:write", "commands", "files:write", "im:history", "im:write", "users:read"]
EVENTS = ["app_home_opened", "app_uninstalled", "message.im", "tokens_revoked", "user_change"]
EVENTS_PATH = "/slack/events"
INSTALL_PATH = "/slack/install"
REDIRECT_PATH = "/slack/oauth_redirect"
_HINTED = 5


def public_address(typed: str, needed_by: str = "Slack") -> str:
    address = re.sub(f"({EVENTS_PATH}|{INSTALL_PATH}|{REDIRECT_PATH})$", "", typed.strip().rstrip("/"))
    address = address if "://" in address else f"https://{address}"
    if not re.fullmatch(r"https://[\w.-]+\.\w+(:\d+)?(/[^\s?#]*)?", address):
        raise Refusal(f"{needed_by} needs a public https address, such as https://parlor.example.com.")
    return address


def manifest(groups: Iterable[Group], url: str | None = None) -> dict[str, Any]:
    """For Socket Mode, or with the bot's public address, for HTTP."""

    def address(key: str) -> dict[str, str]:
        return {key: f"{url}{EVENTS_PATH}"} if url else {}

    commands = [
        {
            "command": f"/{group.name}",
            "description": group.help,
            "usage_hint": " | ".join(dict.fromkeys([*(c.name for c in group.listed[:_HINTED]), "help"])),
            "should_escape": True,  # So that a mention comes as an id.
            **address("url"),
        }
        for group in groups
    ]
    return {
        "display_information": {
            "name": "wordparlor",
            "description": "Word card games to play together, or alone.",
            "background_color": "#1f3a5f",
        },
        "features": {
            "app_home": {
                "home_tab_enabled": True,
                "messages_tab_enabled": True,
                "messages_tab_read_only_enabled": False,
            },
            "bot_user": {"display_name": "wordparlor", "always_online": True},
            "slash_commands": commands,
        },
        "oauth_config": {"scopes": {"bot": SCOPES}}
        | ({"redirect_urls": [url + REDIRECT_PATH]} if url else {}),
        "settings": {
            "event_subscriptions": {"bot_events": EVENTS, **address("request_url")},
            "interactivity": {"is_enabled": True, **address("request_url")},
            "org_deploy_enabled": False,
            "socket_mode_enabled": url is None,
            "token_rotation_enabled": False,
        },
    }


def creation_link(app: dict[str, Any]) -> str:
    """Opens Slack's page for creating an app, with this manifest filled in."""
    compact = json.dumps(app, separators=(",", ":"))
    return f"https://api.slack.com/apps?new_app=1&manifest_json={quote(compact, safe='')}"
