"""The [discord] section of the config file."""

from msgspec import Struct


class DiscordSettings(Struct):
    token: str = ""
