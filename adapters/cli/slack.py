"""The commands for Slack."""

import json
from typing import Annotated

import typer

from adapters.cli.streams import write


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
    from adapters.game_list import all_games
    from adapters.slack.manifest import manifest, public_address
    from bot.catalog import command_groups

    groups = [group for group in command_groups(all_games(context.obj)).values() if group.offered]
    url = url if url is not None else context.obj.slack.public_url or None
    write(json.dumps(manifest(groups, None if url is None else public_address(url)), indent=2))
