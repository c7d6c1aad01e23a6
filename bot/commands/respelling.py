"""Rewrites options as people type them into their declared spelling: `2 minutes` becomes `timer:120`.

Each step is a substitution made from the command's own options, so nothing here knows any game.
"""

import re
from collections.abc import Mapping

from bot.commands.declaration import Command, Option

YES = ("true", "yes", "on", "1")
NO = ("false", "no", "off", "0")

# Labels that people put before any flag or choice, and that add nothing to it.
_VAGUE = "mode|game|variant|variation|version|type|style|scoring|difficulty"
_ANY_PERSON = ("person", "player", "user")
_END = r"(?![^\s,.])"

_Options = Mapping[str, Option]


def respelt(command: Command, rest: str) -> str:
    """A command that takes a word or free text is left alone, since any word may be meant as its value."""
    if any(option.kind in ("word", "text") for option in command.options):
        return rest
    options = {option.name: option for option in command.options}
    rest = re.sub(r"(?<=[^\W\d])[:=]\s*", ":", " ".join(rest.replace("`", "").split()))
    for step in (_choices, _unlabelled, _durations, _aliases, _with_colons):
        rest = step(options, rest)
    return rest


def _at_word(pattern: str, replacement: str, rest: str) -> str:
    """Substitutes where the pattern starts a word, with or without dashes before it."""
    return re.sub(rf"(?i)(?<!\S)-{{0,2}}{pattern}", replacement, rest)


def _not_a_value_of(options: _Options, kind: str) -> str:
    """A pattern that fails just after the name of an option of this kind, as after `rounds `."""
    named = (option for option in options.values() if option.kind == kind and not option.in_seconds)
    return "".join(f"(?<!{name} )" for option in named for name in (option.name, *option.aliases))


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
    """Reads `mode:quick` as `quick`, and a flag's opposite as `flag:false`."""
    flags = [name for name, option in options.items() if option.kind == "flag"]
    opposites = {option.opposite: name for name, option in options.items() if option.opposite}
    if words := [*flags, *opposites, *(choice for option in options.values() for choice in option.choices)]:
        rest = _at_word(rf"""(?:{_VAGUE}):["“]?({"|".join(words)})["”]?{_END}""", r"\1", rest)
    for word, flag in opposites.items():
        rest = _at_word(rf"{_not_a_value_of(options, 'person')}{word}(?::true)?{_END}", f"{flag}:false", rest)
    return rest


def _durations(options: _Options, rest: str) -> str:
    """Reads `90s` and `timer:2 minutes` as the value of the option that is in seconds."""
    timer = next((option for option in options.values() if option.in_seconds), None)
    if timer is None:
        return rest
    label = rf"(?:-{{0,2}}(?:{'|'.join((timer.name, *timer.aliases))})[: ])?"
    amount = rf"([0-9]{{1,6}}) ?(?:s|secs?|seconds?|(m|mins?|minutes?)){_END}"
    return re.sub(
        rf"(?i)(?<!\S){label}{_not_a_value_of(options, 'number')}{amount}",
        lambda found: f"{timer.name}:{int(found[1]) * (60 if found[2] else 1)}",
        rest,
    )


def _aliases(options: _Options, rest: str) -> str:
    """Reads each alias as its option's name."""
    for name, option in options.items():
        if name in _ANY_PERSON:  # Only before a colon, since somebody may be called User.
            rest = _at_word(rf"(?:{'|'.join(_ANY_PERSON)})(?=:)", name, rest)
        for alias in option.aliases:
            # An alias that is also a flag's name means the flag, unless a number other than 0 or 1 follows.
            after = rf"(?=:[0-9])(?!:[01]{_END})" if alias in options else r"\b"
            rest = _at_word(alias.replace(" ", "[-_ ]?") + after, name, rest)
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
