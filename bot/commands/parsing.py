"""Reads a command line, such as `wow start quick rounds:5 first:@ann`."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from difflib import get_close_matches

from bot.chat.events import Person, Value
from bot.chat.phrases import listed
from bot.commands.declaration import Command, Group, Option
from bot.commands.messages import MARKUP
from bot.commands.respelling import NO, YES, respelt
from games.common import Refusal
from games.words.typed import plain

PersonNamed = Callable[[str], Person | None]

_LONGEST_OPTIONS = 500  # Characters, for a command that takes no free text.
_AROUND_A_WORD = f"{MARKUP}-.!?"
# A name and its colon, if there is one, and then a value, which may be <a mention> or "in quotes".
_TOKEN = re.compile(r"""(?:-*([^\W\d]+)\s*[:=]\s*)?(<[^<>]*>|["“][^"”]*["”]|\S+)""")


def find_command(groups: Mapping[str, Group], line: str) -> tuple[Group, Command, str]:
    """The group, the command and the rest of the line."""
    group_name, name, rest, *_ = *line.strip().removeprefix("/").split(None, 2), "", "", ""
    group = groups.get(plain(group_name))
    if group is None:
        offered = [each.name for each in groups.values() if each.offered]
        raise Refusal(f"There is no /{group_name[:32]}. {_hint(group_name, offered, '/')}")
    wanted = plain(name).strip(_AROUND_A_WORD) or "help"
    command = next((command for command in group.commands if command.name == wanted), None)
    if command is None:
        raise Refusal(f"There is no {group.prefix}{name[:32]}. {_meant(groups, group, wanted)}")
    return group, command, rest


def _meant(groups: Mapping[str, Group], group: Group, name: str) -> str:
    """Suggests a command that has `name` as an alias, has it in another group, or is spelt like it."""
    synonym = group.meant_by(name)
    elsewhere = [f"/{other.name} {name}" for other in groups.values() if other.offered and other.has(name)]
    if elsewhere and not synonym:
        return f"Did you mean {listed(elsewhere, 'or')}?"
    names = [command.name for command in group.commands]
    return _hint(synonym or name, names, group.prefix, f"{group.prefix}help lists the commands.")


def read_options(
    command: Command,
    rest: str,
    given: Mapping[str, Value],
    person_named: PersonNamed,
    role_named: PersonNamed = lambda _: None,
) -> dict[str, Value]:
    """The checked value of each option, from the typed `rest` of the line or `given` apart by the platform.

    An option's name may be left out where only one option can take the value.
    """
    declared = {option.name: option for option in command.options}
    raw = dict(given)
    if len(rest) > _LONGEST_OPTIONS and not any(option.kind == "text" for option in command.options):
        raise Refusal(
            f"That is too long. The {command.name} command takes {_LONGEST_OPTIONS} characters at most."
        )
    rest = respelt(command, rest)
    for token in _TOKEN.finditer(rest):
        name, text = plain(token[1] or ""), token[2].strip('"“”,')
        value: Value = text
        if name in declared:
            option = declared[name]
        else:
            option = _unnamed(command, name, plain(text).strip(_AROUND_A_WORD), raw)
            if option.kind == "flag":
                value = True
        if option.kind == "text":
            raw[option.name] = rest[token.start(2) if name == option.name else token.start() :]
            break
        if option.name in raw:
            raise Refusal(f"You gave {option.name} twice.")
        raw[option.name] = value
    for option in command.options:
        if option.required and option.name not in raw:
            raise Refusal(f"That needs {option.name}: {option.help}")
    return {
        name: read_value(declared[name], value, role_named if declared[name].kind == "role" else person_named)
        for name, value in raw.items()
        if name in declared
    }


def _unnamed(command: Command, name: str, word: str, taken: Mapping[str, Value]) -> Option:
    """The option that a bare word is for: a flag or choice that it spells, or else the next that takes it."""
    free = [option for option in command.options if option.name not in taken]
    flags = [option.name for option in command.options if option.kind == "flag"]
    choices = [choice for option in command.options for choice in option.choices]
    numeric = word.isdigit() and not any(option.required and option.kind == "word" for option in free)
    kinds = ["text"] if name else ["number", "word", "text"] if numeric else ["word", "text"]
    if not name:
        # A second flag or choice is a mistake to be named, unless it can be somebody's own text.
        for option in free if any(option.kind == "text" for option in free) else command.options:
            if word in option.choices or (option.kind == "flag" and word == option.name):
                return option
        if word.startswith(("@", "<")) or (command.options and command.options[0].kind == "person"):
            kinds.insert(word.isdigit(), "person")
        if word.startswith(("@", "<")) and not any(option.kind == "person" for option in free):
            kinds.insert(0, "role")
    for kind in kinds:
        if match := next((option for option in free if option.kind == kind), None):
            return match
    if not command.options:
        raise Refusal(f"The {command.name} command takes no options.")
    valued = [f"{option.name}:" for option in command.options if option.kind != "flag"]
    hint = _hint(name or word, [*flags, *choices, *valued], "")
    if not name and any(option.kind == "person" and option.name in taken for option in command.options):
        hint = f'Put a name with spaces in "quotes". {hint}'
    raise Refusal(f"The {command.name} command has no option “{(name or word)[:32]}”. {hint}")


def read_value(option: Option, value: Value, person_named: PersonNamed) -> Value:
    """Converts a typed value to the option's kind, or refuses it and says what the option takes."""
    if isinstance(value, Person):
        return value
    text = plain(str(value)).lstrip(MARKUP).rstrip(f"{MARKUP}.!")
    match option.kind:
        case "flag":
            if text not in YES + NO:
                raise Refusal(f"{option.name} must be true or false.")
            return text in YES
        case "number":
            if not (re.fullmatch("[0-9]{1,9}", text) and option.least <= int(text) <= option.most):
                raise Refusal(f"{option.name} must be a whole number from {option.least} to {option.most}.")
            return int(text)
        case "choice":
            return _choice(option, text)
        case "person":
            # A name that the platform does not know may still be a seat's, such as a computer player's.
            return person_named(str(value)) or Person("", str(value).removeprefix("@"))
        case "role":
            return _role(option, person_named(str(value)))
        case _:
            return str(value)


def _choice(option: Option, text: str) -> str:
    if option.reads:
        return option.reads(text)
    if text not in option.choices:
        raise Refusal(f"{option.name} must be {listed(option.choices, 'or')}.")
    return text


def _role(option: Option, role: Person | None) -> Person:
    if role is None:
        raise Refusal(
            f"{option.name} must be a role or user group other than @everyone. Type @ and pick one."
        )
    return role


def _hint(typed: str, known: Iterable[str], prefix: str, otherwise: str = "") -> str:
    names: Sequence[str] = list(known)
    if close := get_close_matches(plain(typed[:32]), names, n=1):
        return f"Did you mean {prefix}{close[0]}?"
    return otherwise or f"Try {listed((prefix + name for name in names), 'or')}"
