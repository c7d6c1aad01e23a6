"""The commands for Wrummy."""

from collections.abc import Callable

COMMANDS: tuple[Callable[..., None], ...] = ()
