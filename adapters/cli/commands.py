"""The subcommands. Each imports what it needs when it runs, so that all of them start quickly."""

from pathlib import Path
from typing import Annotated

import typer

from adapters.cli import (
    __version__,
    doctor,
    examples,
    results,
    setup,
    slack,
    tables,
    upkeep,
    woker,
    words,
    wrummy,
)
from adapters.cli.streams import write
from adapters.config import load_settings

app = typer.Typer(
    add_completion=False,
    context_settings={"help_option_names": ["-h", "--help"]},
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
for command in (
    setup.setup,
    tables.run,
    tables.play,
    results.leaderboard,
    results.export,
    words.check,
    words.words,
    woker.score,
    woker.solve,
    wrummy.walkthrough,
    slack.slack_manifest,
    doctor.doctor,
    upkeep.backup,
    upkeep.restore,
    upkeep.erase,
    examples.example,
):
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
    # An example is most wanted when the config has a mistake, and setup when there is none yet.
    if context.invoked_subcommand not in ("example", "setup"):
        context.obj = load_settings(config)
