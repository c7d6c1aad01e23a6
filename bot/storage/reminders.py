"""Moved to bot.storage.people.reminders."""

from bot.storage.people.reminders import *  # noqa: F403
