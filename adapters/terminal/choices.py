"""The buttons and the menu on offer at the live table, and the key that each answers to."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from adapters.for_platforms import Person, pressed
from adapters.terminal.escapes import printable
from adapters.terminal.render import Row
from adapters.terminal.room import Shown

_MOVE = re.compile(r"\S+ ([0-9]+|[a-z])")  # Such as `raise 20`, or `lay 3` and `lay w` for a pile.


@dataclass(frozen=True)
class Choice:
    label: str
    action: str
    shown: Shown
    value: str | None = None  # Set for an option of a menu.
    primary: bool = False

    @property
    def command(self) -> str:
        """Its command line, without the name of its game."""
        return pressed(self.action, key="", at=0, person=Person("", "")).line.partition(" ")[2]


class Choices:
    """The choices on offer, numbered from 1. While a bare number means a move, they are typed as /1."""

    def __init__(
        self, batch: Sequence[Shown] = (), *, without: Collection[str] = (), moving: bool = False
    ) -> None:
        """Newer screens come first. `without` names useless buttons, by their command or their label."""
        offered: dict[tuple[str, str | None], Choice] = {}
        for choice in (choice for shown in reversed(batch) for choice in _choices(shown)):
            if choice.command not in without and choice.label not in without:
                offered.setdefault((choice.command, choice.value), choice)
        own_keys = [(_own_key(choice, moving=moving), choice) for choice in offered.values()]
        building = moving and ("back", None) in offered  # A column's number must never take the word back.
        self._prefix = "/" if building or any(key.isdecimal() for key, _ in own_keys) else ""
        self._keyed: dict[str, Choice] = {}
        number = 0
        for key, choice in own_keys:
            number += not key
            self._keyed[key or f"{self._prefix}{number}"] = choice

    def __bool__(self) -> bool:
        return bool(self._keyed)

    @property
    def default(self) -> Choice | None:
        """What Enter alone presses. That is never Done or Fold, which a stray Enter must not press."""
        return next((choice for choice in self._keyed.values() if choice.primary), None)

    def means_a_button(self, line: str) -> bool:
        return line.removeprefix("/").isdecimal() and (line[0] == "/" or not self._prefix)

    def find(self, line: str) -> Choice | None:
        if not line:
            return self.default
        key = self._prefix + line.removeprefix("/") if self.means_a_button(line) else line.casefold()
        named = (c for c in self._keyed.values() if c.value and key in (c.label.casefold(), c.value))
        return self._keyed.get(key) or next(named, None)

    def row(self) -> Row:
        row: Row = []
        for key, choice in self._keyed.items():
            style, keys = ("bold", f"{key} or Enter") if choice is self.default else ("", key)
            text = f"[{keys}]" + ("" if choice.label == key else f" {printable(choice.label)}")
            row += [(f"{style} fg:ansigreen", text.replace(" ", "\N{NBSP}")), ("", "  ")]  # Wrapped whole.
        return row[:-1]


def _own_key(choice: Choice, *, moving: bool) -> str:
    if choice.value:
        return choice.label if choice.label.isdecimal() else ""
    move = _MOVE.fullmatch(choice.command) if moving else None
    return move[1] if move else ""


def _choices(shown: Shown) -> list[Choice]:
    """A menu that takes several options is answered by typing them, so it has no keys."""
    picker = shown.screen.picker
    options = picker.options if picker and picker.most == 1 else ()
    buttons = (button for row in shown.screen.buttons for button in row)
    return [
        *(Choice(label, picker.action, shown, value) for value, label in options if picker),
        *(Choice(b.label, b.action, shown, primary=b.tone == "primary") for b in buttons),
    ]
