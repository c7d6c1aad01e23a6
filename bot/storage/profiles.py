"""Moved to bot.storage.rankings.profiles."""

from bot.storage.rankings.profiles import *  # noqa: F403
