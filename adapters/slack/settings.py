"""The [slack] section of the config file."""

import re

from msgspec import Struct

from games.common import Refusal


class SlackSettings(Struct):
    bot_token: str = ""
    app_token: str = ""
    signing_secret: str = ""
    client_id: str = ""
    client_secret: str = ""
    host: str = "127.0.0.1"
    port: int = 3000
    public_url: str = ""
    moderators: list[str] = []

    def __post_init__(self) -> None:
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


def _is_member_id(text: str) -> bool:
    """An id may be in any case, unless it could be a name, such as Walter."""
    text = text.strip("<@> ")
    return bool(re.fullmatch("[UW][A-Z0-9]+", text.upper())) and (text.isupper() or not text.isalpha())
