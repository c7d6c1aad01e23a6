"""The command line. Each command imports what it needs when it runs, so that all of them start quickly."""

import logging
import sys
from pathlib import Path
from typing import Annotated

import typer

from adapters.cli import slack, tables, upkeep, woker, words, wrummy
from adapters.cli.streams import write
from adapters.config import load_settings
from adapters.terminal.render import printable
from games.common import Refusal

__version__ = "0.1.0"  # Here and not in the package's metadata, since a Procfile host runs the bare source.

app = typer.Typer(
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
for module in (tables, words, woker, wrummy, slack, upkeep):
    for command in module.COMMANDS:
        app.command(epilog="--config FILE goes before the subcommand.")(command)


def _show_version(asked: bool) -> None:
    if asked:
        write(f"wordparlor {__version__}")
        raise typer.Exit


@app.callback()
def configure(
    context: typer.Context,
    config: Annotated[
        Path | None, typer.Option(metavar="FILE", help="By default, config.toml if it is here.")
    ] = None,
    _version: Annotated[
        bool, typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    """Word card games for chat and for the terminal."""
    context.obj = load_settings(config)


def main() -> None:
    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s")
    for package in ("adapters", "bot"):
        logging.getLogger(package).setLevel(logging.INFO)
    try:
        app(prog_name="wordparlor")
    except (Refusal, OSError) as problem:
        sys.exit(f"wordparlor: {printable(str(problem))}")
