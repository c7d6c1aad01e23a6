"""The commands that host games."""

import getpass
import os
import signal
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer

from adapters.cli.chat import serve_chat
from adapters.cli.loop import awaited
from adapters.cli.orm import skip_orm
from adapters.cli.streams import AsJson, input_lines, report, write
from adapters.config import misspelt_variables
from adapters.files import read_text
from adapters.platform_list import TOKENS
from adapters.settings import Settings
from games.common import Refusal


def run(context: typer.Context) -> None:
    """Connect to chat, or with no token play in this terminal."""
    settings: Settings = context.obj
    if serve_chat(settings):
        return
    for warning in misspelt_variables():
        typer.echo(f"wordparlor: {warning}", err=True)
    if _at_a_terminal():
        typer.echo("To play in a browser instead, run: wordparlor play --web", err=True)
        _play_live(settings, None, None, first_game=True)
    else:
        raise Refusal(f"Set {TOKENS}. With no token, run this in a terminal to play there.")


def play(
    context: typer.Context,
    names: Annotated[
        list[str] | None, typer.Argument(metavar="[NAME]...", help="With --web, who plays. By default, you.")
    ] = None,
    web: Annotated[
        bool, typer.Option("--web", help="Play in a browser: print a link for each name.")
    ] = False,
    lan: Annotated[
        bool, typer.Option("--lan", help="As --web, for every screen on your home network.")
    ] = False,
    script: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Play a script. - is standard input.")
    ] = None,
    seed: Annotated[
        int | None, typer.Option(metavar="N", min=0, max=2**62, help="Shuffle the same way every time.")
    ] = None,
    name: Annotated[
        str | None,
        typer.Option("--name", metavar="NAME", help="Your name at the live table. By default, your login."),
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Play at the terminal table: live, from a script, or in a browser."""
    skip_orm()
    if web or lan:
        if script:
            raise Refusal("A script has no use for --web. Leave one of them out.")
        _play_on_pages(context.obj, seed, [*filter(None, [name]), *(names or ())], lan=lan, as_json=as_json)
        return
    if names:
        raise Refusal("Names go with --web. For a script, use --script FILE.")
    if script is None and _at_a_terminal() and not as_json:
        _play_live(context.obj, seed, name, first_game=False)
        return
    from adapters.terminal.scripted import run_script

    lines = read_text(script).split("\n") if script and script != Path("-") else _interruptible(input_lines())
    awaited(run_script(context.obj, lines, _seeds(seed), write, as_json=as_json))


def _interruptible(lines: Iterator[str]) -> Iterator[str]:
    """Lets Ctrl-C stop the wait for input. asyncio would put it off until the next line came."""
    signal.signal(signal.SIGINT, signal.default_int_handler)
    yield from lines


def _login() -> str:
    try:
        return getpass.getuser().title()
    except KeyError, OSError:  # A container's user may have no name.
        return "Player"


def _at_a_terminal() -> bool:
    return os.isatty(0) and os.isatty(1)


def _play_live(settings: Settings, seed: int | None, name: str | None, *, first_game: bool) -> None:
    from adapters.terminal.live import run_live
    from bot.support.clock import SystemClock

    name = (name or "").strip() or _login()
    awaited(run_live(settings, SystemClock(), _seeds(seed), name, first_game=first_game))


def _play_on_pages(
    settings: Settings, seed: int | None, names: list[str], *, lan: bool, as_json: bool
) -> None:
    from adapters.terminal.pages import run_pages
    from bot.support.clock import SystemClock

    def announce(urls: dict[str, str]) -> None:
        for player, url in urls.items():
            report({"player": player, "url": url}, f"{player}: {url}", as_json=as_json)
        where = "on any screen on this network" if lan else "in a browser on this machine"
        typer.echo(f"Open your link {where}. Ctrl-C stops the table, and games are saved.", err=True)

    typed = (name.strip() for each in names for name in each.split(","))
    players = list(filter(None, typed)) or [_login()]
    with suppress(KeyboardInterrupt):
        awaited(run_pages(settings, SystemClock(), _seeds(seed), players, announce, lan=lan))


def _seeds(seed: int | None) -> Callable[[], int]:
    """The seed that was asked for goes to the first game, and the numbers after it to the next."""
    from bot.support.seeds import SeedsFrom, secret_seed

    return secret_seed if seed is None else SeedsFrom(seed)
