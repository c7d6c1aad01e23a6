"""Moved to bot.storage.rankings.standings."""

from bot.storage.rankings.standings import *  # noqa: F403
