"""What may be said in a log.

A player's list cannot be recognised by its look, so text that could hold one is left out: the messages of
other people's exceptions, and whatever a library adds to its own fixed wording.
"""

import linecache
import re
import traceback
from contextlib import suppress
from itertools import accumulate, islice, takewhile
from logging import LogRecord

from bot.storage.outage_reason import outage_reason

OWN_PACKAGES = ("adapters", "bot")
_LEFT_OUT = "…"
_CODES = ("status", "code", "sqlstate", "sqlite_errorname", "name")
_MOST_CAUSES = 10
_MOST_WORDS = 60


def is_own(name: str) -> bool:
    return name.partition(".")[0] in OWN_PACKAGES


def message_of(record: LogRecord) -> str:
    own = is_own(record.name) and isinstance(record.msg, str)
    template = str(record.msg) if own else _fixed_wording(record)
    if record.args and isinstance(record.args, tuple):
        with suppress(TypeError, ValueError):
            return template % tuple(_argument(argument, own=own) for argument in record.args)
    return template


def _argument(value: object, *, own: bool) -> object:
    if isinstance(value, BaseException):
        return described(value)
    return value if own or isinstance(value, int | float) else _LEFT_OUT


def _fixed_wording(record: LogRecord) -> str:
    """As much of the message as opens a string in the file that logged it."""
    if isinstance(record.msg, BaseException):
        return described(record.msg)
    message, source = str(record.msg), "".join(linecache.getlines(record.pathname))
    openings = accumulate(word[0] for word in islice(re.finditer(r"\s*(?:\w+|\S)", message), _MOST_WORDS))
    kept = max(takewhile(lambda text: f'"{text}' in source or f"'{text}" in source, openings), default="")
    return kept if kept == message else f"{kept} {_LEFT_OUT}".lstrip()


def described(error: BaseException) -> str:
    """Its kind, and of its details those that cannot be a player's."""
    kind = type(error).__name__
    if is_own(type(error).__module__):
        detail = str(error)
    elif isinstance(error, OSError):
        detail = error.strerror or ""
    else:
        codes = (getattr(error, name, None) for name in _CODES)
        plain = (str(code) for code in codes if isinstance(code, int | str))
        detail = outage_reason(error) or " ".join(
            code for code in plain if re.fullmatch(r"[\w.]{1,60}", code)
        )
    return f"{kind}: {detail}" if detail else kind


def trace_of(error: BaseException) -> str:
    """A traceback, causes first, with lines of code and no values."""
    chain = [error]
    while len(chain) < _MOST_CAUSES and (cause := _cause_of(chain[-1])):
        chain.append(cause)
    parts = ("".join(traceback.format_tb(each.__traceback__)) + described(each) for each in reversed(chain))
    return "Traceback (most recent call last):\n" + "\nwhich led to:\n".join(parts)


def _cause_of(error: BaseException) -> BaseException | None:
    if isinstance(error, BaseExceptionGroup):
        first: BaseException = error.exceptions[0]
        return first
    return error.__cause__ or (None if error.__suppress_context__ else error.__context__)
