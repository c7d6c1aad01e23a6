"""Moved to bot.storage.people.preferences."""

from bot.storage.people.preferences import *  # noqa: F403
