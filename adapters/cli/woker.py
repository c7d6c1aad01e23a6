"""The commands for WOKER."""

from collections.abc import Callable

COMMANDS: tuple[Callable[..., None], ...] = ()
