"""The command that checks an installation."""

import os
import signal
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Annotated

import typer

from adapters.cli import __version__
from adapters.cli.loop import awaited
from adapters.cli.streams import AsJson, report
from adapters.findings import Severity
from adapters.settings import Settings
from adapters.terminal.escapes import printable

_LIVE = "Also post test messages in this channel (its link, id or name), and then delete them."


class _Report:
    def __init__(self, *, as_json: bool) -> None:
        self.problems = 0
        self.made_safe: Callable[[str], str] = str
        self._as_json = as_json

    def tell(self, subject: str, verdict: Severity, text: str) -> None:
        self.problems += verdict is Severity.PROBLEM
        record = {"subject": subject, "verdict": verdict, "text": (text := self.made_safe(text))}
        report(record, printable(f"{verdict:<8}{subject}: {text}"), as_json=self._as_json)


def doctor(
    context: typer.Context,
    live: Annotated[str | None, typer.Option(metavar="CHANNEL", help=_LIVE)] = None,
    as_json: AsJson = False,
) -> None:
    """Check the setup, and say how to fix it."""
    findings = _Report(as_json=as_json)
    awaited(_examine(context.obj, findings) if live is None else _try_live(context.obj, live, findings))
    if findings.problems:
        raise typer.Exit(1)


async def _examine(settings: Settings, findings: _Report) -> None:
    from adapters.upkeep.doctor import examine

    async for subject, finding in examine(settings):
        findings.tell(subject, *finding)


async def _try_live(settings: Settings, typed: str, findings: _Report) -> None:
    import asyncio

    from adapters.upkeep import live

    platform, channel = live.find_channel(settings, typed)
    findings.made_safe = live.made_safe(settings)
    python = sys.version.split()[0]
    findings.tell(
        "Report", Severity.OK, f"This is wordparlor {__version__}, on Python {python} ({sys.platform})."
    )
    await _examine(settings, findings)
    tell = partial(findings.tell, f"Live on {platform.name.title()}")
    look = _until_enter if sys.stdin and sys.stdin.isatty() else None
    trials = asyncio.create_task(live.try_live(settings, platform, channel, tell, look))
    with suppress(AttributeError, RuntimeError):  # Windows has neither, and only the main thread has signals.
        for ending in (signal.SIGTERM, signal.SIGHUP):
            asyncio.get_running_loop().add_signal_handler(
                ending, lambda: trials.cancelling() or trials.cancel()
            )
    try:
        await trials
    except asyncio.CancelledError:  # By one of those, or by Ctrl-C. It has cleaned up.
        tell(Severity.PROBLEM, "It was interrupted.")


async def _until_enter() -> None:
    """Reads in a daemon thread, which does not keep an interrupted process from ending."""
    import asyncio
    from threading import Thread

    loop, pressed = asyncio.get_running_loop(), asyncio.Event()

    def read() -> None:
        with suppress(OSError):
            os.read(sys.stdin.fileno(), 1024)
        with suppress(RuntimeError):  # The loop has closed.
            loop.call_soon_threadsafe(pressed.set)

    typer.echo("Look at the channel now. Then press Enter, to delete the test messages.", err=True)
    Thread(target=read, daemon=True).start()
    await pressed.wait()
