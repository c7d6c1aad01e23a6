"""Rewrites options as people put them, such as `game:hold 'em, 2 minutes`, into their declared spelling."""

import re
from collections.abc import Mapping

from bot.commands.declaration import Command, Option

YES = ("true", "yes", "on", "1")
NO = ("false", "no", "off", "0")

# Labels that add nothing to a value such as `quick` or `stud`.
_VAGUE = "mode|game|variant|variation|version|type|style|scoring|difficulty"
_OTHER_NAMES = {
    "timer": "time|seconds",
    "rounds": "hands",
    "hands": "rounds",
    "player": "person|user",
    "person": "player|user",
    "names": "proper[-_ ]?names",
}
_OPPOSITES = {"betting": "tally", "quick": "standard"}
_END = r"(?![^\s,.])"

_Options = Mapping[str, Option]


def respelt(command: Command, rest: str) -> str:
    """Leaves alone a command in which a bare word could be a value of its own."""
    if any(option.kind in ("word", "text") for option in command.options):
        return rest
    options = {option.name: option for option in command.options}
    rest = re.sub(r"(?<=[^\W\d])[:=]\s*", ":", " ".join(rest.split()))
    for step in (_choices, _unlabelled, _durations, _other_names, _with_colons):
        rest = step(options, rest)
    return rest


def _at_word(pattern: str, replacement: str, rest: str) -> str:
    return re.sub(rf"(?i)(?<!\S)-{{0,2}}{pattern}", replacement, rest)


def _choices(options: _Options, rest: str) -> str:
    """Reads `hold 'em` as `holdem`, `this week` as `week`, and `expert:true` as `level:expert`."""
    for option in options.values():
        for choice in option.choices:
            loose = r"[ .'‘’-]{0,2}".join(map(re.escape, choice))
            rest = re.sub(rf"(?i)(?<!\w)(?:this[ -])?{loose}(?:[ _-]?time(?!:))?\b", choice, rest)
            rest = _at_word(rf"{choice}:(?:{'|'.join(YES)}){_END}", f"{option.name}:{choice}", rest)
            if len(option.choices) == 2:
                other = option.choices[choice == option.choices[0]]
                rest = _at_word(rf"{choice}:(?:{'|'.join(NO)}){_END}", f"{option.name}:{other}", rest)
    return rest


def _unlabelled(options: _Options, rest: str) -> str:
    """Reads `mode:quick` as `quick`, and `tally` as `betting:false`."""
    flags = [name for name, option in options.items() if option.kind == "flag"]
    opposites = {_OPPOSITES[flag]: flag for flag in flags if flag in _OPPOSITES}
    if words := [*flags, *opposites, *(choice for option in options.values() for choice in option.choices)]:
        rest = _at_word(rf"""(?:{_VAGUE}):["“]?({"|".join(words)})["”]?{_END}""", r"\1", rest)
    for word, flag in opposites.items():
        rest = _at_word(rf"(?<!first )(?<!partner ){word}(?::true)?{_END}", f"{flag}:false", rest)
    return rest


def _durations(options: _Options, rest: str) -> str:
    """Reads `90s` and `timer:2 minutes` as the timer's seconds."""
    if "timer" not in options:
        return rest
    return re.sub(
        rf"(?i)(?<!\S)(?:-{{0,2}}timer?[: ])?(?<!rounds )(?<!hands )([0-9]{{1,6}}) ?"
        rf"(?:s|secs?|seconds?|(m|mins?|minutes?)){_END}",
        lambda found: f"timer:{int(found[1]) * (60 if found[2] else 1)}",
        rest,
    )


def _other_names(options: _Options, rest: str) -> str:
    for name, others in _OTHER_NAMES.items():
        if name in options:
            rest = _at_word(
                rf"(?:{others})(?=:)" if options[name].kind == "person" else rf"(?:{others})\b", name, rest
            )
    if "target" in options:  # But `handicap:1` says yes to a flag of that name.
        yes_or_no = rf"(?![01]{_END})" if "handicap" in options else ""
        rest = _at_word(rf"handicap:(?=[0-9]){yes_or_no}", "target:", rest)
    return rest


def _with_colons(options: _Options, rest: str) -> str:
    """Reads `rounds 5` and `5 rounds` as `rounds:5`."""
    for name, option in options.items():
        if option.kind != "flag":
            value = "[0-9]" if option.kind == "number" else r"[^\s:=]"
            rest = _at_word(rf"{name} (?={value})", f"{name}:", rest)
    for name, option in options.items():
        if option.kind == "number":
            rest = re.sub(rf"(?i)(?<!\S)([0-9]{{1,9}}) {name}(?![\w:=])", rf"{name}:\1", rest)
    return rest
