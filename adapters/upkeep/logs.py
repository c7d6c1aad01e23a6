"""The running bot's log: text on a terminal, and JSON lines anywhere else."""

import logging
import sys
import threading
from pathlib import Path
from typing import TextIO

import structlog
from structlog.typing import EventDict, Processor

from adapters.settings import Settings
from adapters.status import WATCHED
from adapters.terminal.escapes import printable
from adapters.upkeep.log_redaction import OWN_PACKAGES, is_own, message_of, trace_of
from adapters.upkeep.scrubbing import scrubber

log = logging.getLogger(__name__)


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
    scrub = scrubber(settings)

    def scrubbed(_logger: object, _method: str, entry: EventDict) -> EventDict:
        return {key: scrub(value) for key, value in entry.items()}

    form = settings.run.log_format
    last_steps: list[Processor]
    if form == "text" or (form == "auto" and stream.isatty()):
        renderer = structlog.dev.ConsoleRenderer(colors=stream.isatty() and sys.platform != "win32")
        last_steps = [
            _for_a_person,
            structlog.processors.TimeStamper("%Y-%m-%d %H:%M:%S", utc=False),
            renderer,
        ]
    else:
        last_steps = [structlog.processors.TimeStamper("iso"), structlog.processors.JSONRenderer()]
    writer = logging.StreamHandler(stream)
    writer.setFormatter(_Formatter(processors=[_entry, scrubbed, *last_steps]))
    return writer


class _Formatter(structlog.stdlib.ProcessorFormatter):
    def format(self, record: logging.LogRecord) -> str:
        """Redacts the message first, since the standard formatter would fill in every argument."""
        said = {"msg": message_of(record), "args": (), "exc_text": None}
        return super().format(logging.makeLogRecord(vars(record) | said))


def _entry(_logger: object, _method: str, given: EventDict) -> EventDict:
    record: logging.LogRecord = given["_record"]
    entry = {"event": record.msg, "level": record.levelname.lower(), "logger": record.name}
    if status := WATCHED.get(None):
        entry["platform"] = status.platform
    if not is_own(record.name):
        entry["source"] = f"{Path(record.pathname).name}:{record.lineno}"
    if "exc_info" in given and (error := given["exc_info"][1]):
        entry["exception"] = trace_of(error)
    return entry


def _for_a_person(_logger: object, _method: str, entry: EventDict) -> EventDict:
    if is_own(entry["logger"]):
        del entry["logger"]
    entry["event"] = printable(entry["event"])
    return entry
