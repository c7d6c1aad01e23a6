"""The commands for Slack."""

from collections.abc import Callable

COMMANDS: tuple[Callable[..., None], ...] = ()
