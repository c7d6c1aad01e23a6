"""The running bot's log: text on a terminal, and JSON lines anywhere else."""

import json
import logging
import sys
import threading
from collections.abc import Callable
from datetime import UTC, datetime
from pathlib import Path
from typing import TextIO

from adapters.settings import Settings
from adapters.status import WATCHED
from adapters.terminal.escapes import printable
from adapters.upkeep.log_redaction import OWN_PACKAGES, is_own, message_of, trace_of
from adapters.upkeep.scrubbing import scrubber

log = logging.getLogger(__name__)

_COLOURS = {"info": 32, "warning": 33, "error": 31, "critical": 31}

type _Entry = dict[str, str]


def start_logging(settings: Settings) -> None:
    """From here on, whatever Python would have printed on standard error goes through the log too."""
    logging.basicConfig(handlers=[handler(settings, sys.stderr)], level=logging.WARNING, force=True)
    for package in OWN_PACKAGES:
        logging.getLogger(package).setLevel(logging.INFO)
    logging.captureWarnings(True)
    logging.raiseExceptions = False  # logging's own report of a failure would print the message unredacted.
    sys.excepthook = lambda _kind, error, _trace: _uncaught(error)
    threading.excepthook = lambda failure: _uncaught(failure.exc_value)
    sys.unraisablehook = lambda failure: _uncaught(failure.exc_value)


def _uncaught(error: BaseException | None) -> None:
    log.error("An error was not caught", exc_info=error)


def handler(settings: Settings, stream: TextIO) -> logging.Handler:
    form = settings.run.log_format
    as_text = form == "text" or (form == "auto" and stream.isatty())
    coloured = stream.isatty() and sys.platform != "win32"
    writer = logging.StreamHandler(stream)
    writer.setFormatter(_Formatter(scrubber(settings), as_text=as_text, coloured=coloured))
    return writer


class _Formatter(logging.Formatter):
    def __init__(self, scrub: Callable[[str], str], *, as_text: bool, coloured: bool) -> None:
        super().__init__()
        self._scrub = scrub
        self._as_text = as_text
        self._coloured = coloured

    def format(self, record: logging.LogRecord) -> str:
        entry = {key: self._scrub(value) for key, value in _entry(record).items()}
        time = datetime.fromtimestamp(record.created, UTC)
        if self._as_text:
            return f"{time.astimezone():%Y-%m-%d %H:%M:%S} {_for_a_person(entry, coloured=self._coloured)}"
        return json.dumps(entry | {"timestamp": f"{time:%Y-%m-%dT%H:%M:%S.%fZ}"})


def _entry(record: logging.LogRecord) -> _Entry:
    entry = {"event": message_of(record), "level": record.levelname.lower(), "logger": record.name}
    if status := WATCHED.get(None):
        entry["platform"] = status.platform
    if not is_own(record.name):
        entry["source"] = f"{Path(record.pathname).name}:{record.lineno}"
    if record.exc_info and (error := record.exc_info[1]):
        entry["exception"] = trace_of(error)
    return entry


def _for_a_person(entry: _Entry, *, coloured: bool) -> str:
    level = f"{entry['level']:9}"
    if coloured:
        level = f"\x1b[{_COLOURS.get(entry['level'], 0)}m{level}\x1b[0m"
    keys = ("platform",) if is_own(entry["logger"]) else ("logger", "platform", "source")
    details = "".join(f" {key}={entry[key]}" for key in keys if key in entry)
    trace = f"\n{entry['exception']}" if "exception" in entry else ""
    return f"[{level}] {printable(entry['event'])}{details}{trace}"
