"""What `wordparlor setup` asks for Discord."""

from adapters.discord import permissions
from adapters.discord.doctor import ENDPOINT_IS_SET, logged_in
from adapters.for_platforms import Question

_DIRECTIONS = """\
1. At https://discord.com/developers/applications, press New Application.
2. On its Bot page, press Reset Token, and copy the token. Leave the privileged intents off."""
_WRONG = "Discord refused that token. Copy it from your app's Bot page, where Reset Token makes a new one."


async def _check(token: str) -> str:
    async with logged_in(token, _WRONG) as client:
        assert client.user and client.application
        link = permissions.invite_link(client.application.id)
        lines = [
            f"That is the token of {client.user.name}. Invite the bot to your server with this link:",
            link,
        ]
        return "\n".join([*lines, ENDPOINT_IS_SET] if client.application.interactions_endpoint_url else lines)


QUESTIONS = (Question("token", "Discord bot token", _DIRECTIONS, _check),)
