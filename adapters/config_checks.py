"""Catches the mistakes that people make in settings. A value may be a secret, so no message repeats one."""

import re
from collections.abc import Iterable, Mapping
from difflib import get_close_matches
from typing import Any

import msgspec

from bot.storage.sql.location import sqlite_file
from games.common import Refusal

SEE_EXAMPLE = "Compare it with what `wordparlor example config` prints."

_CHOICES = {"role": ("all", "worker", "web"), "log_format": ("auto", "json", "text")}
_HOST = r"(?:\[[\w:.%]+\]|[\w.%-]*)(?::(?P<port>[0-9]{1,5}))?"
_POSTGRES_URL = re.compile(r"[^:]+://(?:[^@/?#\[\]]*@)?(?P<hosts>[^@/?#]*)(?:/[^@?#]*)?(?:\?[^#]*)?")
_LAST_PORT = 65535
_KINDS: dict[object, str] = {
    str: "text in quotes",
    int: "a whole number",
    list[str]: 'a list of texts in quotes, as in ["one", "two"]',
    list[str] | None: 'a list of texts in quotes, as in ["one", "two"]',
    list[str | int] | None: 'a list of cards, as in ["S", "K/W"]',
    dict[str, int] | None: "letters and their counts, as in { E = 12, A = 9 }",
}


def check_names(
    sections: Mapping[str, Any], known: Mapping[str, Iterable[str]], variables: Mapping[str, tuple[str, str]]
) -> None:
    """Refuses a section or setting that does not exist, and suggests the one that was probably meant."""
    homes = {key: section for section, keys in reversed([*known.items()]) for key in keys}
    for section, values in sections.items():
        for name in values if isinstance(values, dict) else [section]:
            if name.upper() in variables and name not in homes:
                home, key = variables[name.upper()]
                raise Refusal(f"{name} is for the environment. In this file, write {key} under [{home}].")
        if section in known and not isinstance(values, dict):
            raise Refusal(f"{section} is a section. Write [{section}] on a line of its own.")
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


def misspelt(given: Mapping[str, str], known: Iterable[str]) -> list[str]:
    """A warning for each environment variable that is nearly one of ours. It may be another program's."""
    unset = [name for name in known if name not in given and "_" in name]  # PORT is too short to guess at.
    return [
        f"{name} is set, but is not read. Did you mean {close[0]}?"
        for name in sorted({*given} - {*known})
        if (close := get_close_matches(name.upper(), unset, n=1, cutoff=0.84))
    ]


def toml_hint(error: Exception, text: str) -> str:
    """How to mend the line that the error names. Other lines may well have curly quotes, in comments."""
    number = re.search(r"at line (\d+)", str(error))
    line = text.split("\n")[int(number[1]) - 1] if number else text
    if {*"“”‘’"} & {*line.partition("#")[0]}:
        return 'Use straight quotes (") instead of curly ones.'
    if "\\" in line:
        return "Write a path with / in place of each \\."
    return 'Text goes in quotes, as in token = "abc".' if "Invalid value" in str(error) else SEE_EXAMPLE


def checked(key: str, value: object, name: str, kind: object = str) -> object:
    """The value as that kind. `name` is what a refusal calls it: its place in the file, or its variable."""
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
    try:
        setting = msgspec.convert(text if isinstance(value, str) else value, kind, strict=False)
    except msgspec.ValidationError:
        raise Refusal(f"{name} must be {_KINDS.get(kind, 'another kind of value')}.") from None
    if key == "url":
        _check_url(text, name)
    return setting


def _check_url(url: str, name: str) -> None:
    try:
        path = sqlite_file(url)
    except Refusal as problem:
        raise Refusal(str(problem).replace("DATABASE_URL", name)) from None
    if path:
        if "?" in path.name:
            raise Refusal(f"{name} takes no options for SQLite. Remove the ? and what follows it.")
        return
    parts = _POSTGRES_URL.fullmatch(url)
    hosts = [re.fullmatch(_HOST, host) for host in parts["hosts"].split(",")] if parts else [None]
    if not all(host and int(host["port"] or 0) <= _LAST_PORT for host in hosts):
        raise Refusal(
            f"{name} does not read as postgres://user:password@host:port/name. "
            "In a password, write @ as %40, / as %2F, ? as %3F and # as %23."
        )
