"""What may be said in a log.

A player's list cannot be recognised by its look, so text that could hold one is left out: the messages of
libraries' exceptions, and whatever a library's log line has besides its fixed wording.
"""

import re
import traceback
from contextlib import suppress
from logging import LogRecord

from bot.storage.sql.outage_reason import outage_reason

OWN_PACKAGES = ("adapters", "bot")
_LOG_ONLY_TEMPLATES = ("discord",)  # Libraries that pass every value as an argument of the message.
_LEFT_OUT = "…"
_NO_MESSAGE = "A library logged a message, which is left out since it could hold a player's words."
_CODES = ("status", "code", "sqlstate", "sqlite_errorname", "name")
_MOST_CAUSES = 10


def is_own(name: str) -> bool:
    return name.partition(".")[0] in OWN_PACKAGES


def message_of(record: LogRecord) -> str:
    """The message, with its arguments filled in where they are safe."""
    if isinstance(record.msg, BaseException):
        return described(record.msg)
    own = is_own(record.name)
    # A library's message that has no arguments may have had a player's text formatted into it.
    is_template = own or bool(record.args) or record.name.partition(".")[0] in _LOG_ONLY_TEMPLATES
    if not (is_template and isinstance(record.msg, str)):
        return _NO_MESSAGE
    template = record.msg
    if record.args and isinstance(record.args, tuple):
        with suppress(TypeError, ValueError):
            return template % tuple(_argument(argument, own=own) for argument in record.args)
    return template


def _argument(value: object, *, own: bool) -> object:
    if isinstance(value, BaseException):
        return described(value)
    return value if own or isinstance(value, int | float) else _LEFT_OUT


def described(error: BaseException) -> str:
    """The error's class, with only those details that cannot hold a player's text."""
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
