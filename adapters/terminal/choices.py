"""The buttons and the menu on offer at the live table, and the key that each answers to."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from adapters.terminal.render import Row, printable
from adapters.terminal.room import Shown
from bot.events import Person, pressed


@dataclass(frozen=True)
class Choice:
    label: str
    action: str
    shown: Shown
    value: str | None = None  # Set for an option of a menu.
    primary: bool = False


class Choices:
    """A number presses a button. Where a number could be a bet, a column or an option, /1 does."""

    def __init__(
        self, batch: Sequence[Shown] = (), *, without: Collection[str] = (), moving: bool = False
    ) -> None:
        """Newer screens come first. `without` names commands whose buttons are of no use here."""
        offered: dict[tuple[str, str | None], Choice] = {}
        for choice in (choice for shown in reversed(batch) for choice in _choices(shown)):
            line = pressed(choice.action, key="", at=0, person=Person("", "")).line
            if line.partition(" ")[2] not in without:
                offered.setdefault((line, choice.value), choice)
        self._values = {c.label: c for c in offered.values() if c.value and c.label.isdecimal()}
        others = [choice for choice in offered.values() if choice.label not in self._values]
        counting = moving and any(char.isdigit() for choice in others for char in choice.label)
        self._prefix = "/" if counting or self._values else ""
        self.numbered = {f"{self._prefix}{number}": choice for number, choice in enumerate(others, 1)}

    def __bool__(self) -> bool:
        return bool(self._values or self.numbered)

    @property
    def default(self) -> Choice | None:
        """What Enter alone presses. That is never Done or Fold, which a stray Enter must not press."""
        return next((choice for choice in self.numbered.values() if choice.primary), None)

    def means_a_button(self, line: str) -> bool:
        return line.removeprefix("/").isdecimal() and (line[0] == "/" or not self._prefix)

    def find(self, line: str) -> Choice | None:
        if not line:
            return self.default
        if self.means_a_button(line):
            return self.numbered.get(self._prefix + line.removeprefix("/"))
        options = (c for c in (*self._values.values(), *self.numbered.values()) if c.value)
        return next((c for c in options if line.casefold() in (c.label.casefold(), c.value)), None)

    def row(self) -> Row:
        row: Row = [("", f"Type one of: {', '.join(self._values)}  ")] if self._values else []
        for key, choice in self.numbered.items():
            style, keys = ("bold", f"{key} or Enter") if choice is self.default else ("", key)
            text = f"[{keys}] {printable(choice.label)}".replace(" ", "\N{NBSP}")  # Not to be wrapped.
            row += [(f"{style} fg:ansigreen", text), ("", "  ")]
        return row


def _choices(shown: Shown) -> list[Choice]:
    """A menu that takes several options is answered by typing them, so it has no keys."""
    picker = shown.screen.picker
    options = picker.options if picker and picker.most == 1 else ()
    buttons = (button for row in shown.screen.buttons for button in row)
    return [
        *(Choice(label, picker.action, shown, value) for value, label in options if picker),
        *(Choice(b.label, b.action, shown, primary=b.tone == "primary") for b in buttons),
    ]
