"""Catches the mistakes that people make in settings. A value may be a secret, so no message repeats one."""

import re
from collections.abc import Mapping, Sequence
from difflib import get_close_matches
from typing import Any

from bot.storage.location import sqlite_file
from games.common import Refusal

SEE_EXAMPLE = "Compare it with config.example.toml."

_CHOICES = {"role": ("all", "worker", "web"), "log_format": ("auto", "json", "text")}
_HOST = r"(?:\[[\w:.%]+\]|[\w.%-]*)(?::(?P<port>[0-9]{1,5}))?"
_POSTGRES_URL = re.compile(r"[^:]+://(?:[^@/?#\[\]]*@)?(?P<hosts>[^@/?#]*)(?:/[^@?#]*)?(?:\?[^#]*)?")
_LAST_PORT = 65535


def check_names(sections: Mapping[str, Any], known: Mapping[str, Sequence[str]]) -> None:
    """A misspelt setting would otherwise be ignored without a word."""
    homes = {key: section for section, keys in reversed([*known.items()]) for key in keys}
    for section, values in sections.items():
        if not isinstance(values, dict):
            raise Refusal(f"{section} is not under a [section]. {_suggestion(section, homes)}")
        if section not in known:
            close = get_close_matches(section.lower(), known, n=1)
            hint = f"Did you mean [{close[0]}]?" if close else f"The sections are {', '.join(known)}."
            raise Refusal(f"there is no section [{section}]. {hint}")
        for key in values:
            if key not in known[section]:
                hint = _suggestion(key, homes | dict.fromkeys(known[section], section))
                raise Refusal(f"there is no setting {key} under [{section}]. {hint}")


def _suggestion(key: str, homes: Mapping[str, str]) -> str:
    close = get_close_matches(key.lower(), homes, n=1)
    return f"Did you mean {close[0]} under [{homes[close[0]]}]?" if close else SEE_EXAMPLE


def checked(key: str, value: object, name: str) -> object:
    """The value, tidied. `name` is the setting as it was given, in the file or in the environment."""
    text = str(value).strip()
    if key == "port":
        if not (re.fullmatch("[0-9]{1,5}", text) and int(text) <= _LAST_PORT):
            raise Refusal(f"{name} must be a port: a whole number up to {_LAST_PORT}.")
        return int(text)
    if key in _CHOICES:
        *others, last = _CHOICES[key]
        if text.lower() not in _CHOICES[key]:
            raise Refusal(f"{name} must be {', '.join(others)} or {last}.")
        return text.lower()
    if key == "url":
        _check_url(text, name)
    return text if isinstance(value, str) else value


def _check_url(url: str, name: str) -> None:
    try:
        if sqlite_file(url):
            return
    except Refusal as problem:
        raise Refusal(str(problem).replace("DATABASE_URL", name)) from None
    parts = _POSTGRES_URL.fullmatch(url)
    hosts = [re.fullmatch(_HOST, host) for host in parts["hosts"].split(",")] if parts else [None]
    if not all(host and int(host["port"] or 0) <= _LAST_PORT for host in hosts):
        raise Refusal(
            f"{name} does not read as postgres://user:password@host:port/name. "
            "In a password, write @ as %40, / as %2F, ? as %3F and # as %23."
        )
