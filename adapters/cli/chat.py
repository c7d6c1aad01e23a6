"""Runs the bot on the chat platforms. This file does without typer, which the running bot has no use for."""

from pathlib import Path

from adapters.cli.loop import awaited
from adapters.cli.orm import skip_orm
lazy from adapters.config import load_settings
lazy from adapters.serving import platforms, serve
lazy from adapters.settings import Settings
lazy from adapters.upkeep.hosting import roles


def serve_if_asked(arguments: list[str]) -> bool:
    """Serves the usual spellings of `wordparlor run`. False leaves the arguments to typer.

    typer and pydantic would add a tenth to the bot's start, and to its memory for as long as it runs.
    """
    match arguments:
        case ["run"]:
            return serve_chat(load_settings(None))
        case ["--config", config, "run"]:
            return serve_chat(load_settings(Path(config)))
    return False


def serve_chat(settings: Settings) -> bool:
    """Serves until it is stopped. False, at once, if no platform is set up."""
    if not roles(settings):
        return False
    skip_orm()
    awaited(serve(settings, platforms(settings)))
    return True
