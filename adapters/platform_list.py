"""The list of chat platforms."""

from typing import Any

from adapters.descriptor import Descriptor
from adapters.discord.descriptor import DESCRIPTOR as DISCORD
from adapters.slack.descriptor import DESCRIPTOR as SLACK

PLATFORMS: tuple[Descriptor[Any], ...] = (DISCORD, SLACK)
TOKENS = ", or ".join(platform.tokens for platform in PLATFORMS)
PLATFORM_NAMES = (*(platform.name for platform in PLATFORMS), "terminal")
