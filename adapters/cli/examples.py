"""The command that prints the example files, for those who have the wheel and no checkout."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from adapters.cli.streams import write

_ROOT = Path(__file__).parents[2]  # The wheel keeps these files beside `adapters`, as a checkout does.


class Example(StrEnum):
    CONFIG = "config"
    SYSTEMD = "systemd"


_FILES = {Example.CONFIG: "config.example.toml", Example.SYSTEMD: "deploy/wordparlor.service"}


def example(name: Annotated[Example, typer.Argument(metavar="config|systemd", case_sensitive=False)]) -> None:
    """Print an example config file or systemd unit."""
    write((_ROOT / _FILES[name]).read_text(encoding="utf-8").removesuffix("\n"))
