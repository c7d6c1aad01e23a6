"""The commands for Slack."""

import json
from typing import Annotated

import typer

from adapters.cli.streams import write
from adapters.first_run import slash_commands


def slack_manifest(
    context: typer.Context,
    url: Annotated[
        str | None,
        typer.Option(
            metavar="ADDRESS", help="The bot's public https address, for HTTP in place of Socket Mode."
        ),
    ] = None,
) -> None:
    """Print the Slack app's manifest."""
    from adapters.slack.manifest import manifest, public_address

    groups = slash_commands(context.obj)
    url = url if url is not None else context.obj.slack.public_url or None
    write(json.dumps(manifest(groups, None if url is None else public_address(url)), indent=2))
