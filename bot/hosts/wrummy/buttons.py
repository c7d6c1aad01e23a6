"""The buttons under a board."""

from collections.abc import Sequence

from bot.chat.screen import Button, Tone
from bot.core.open_table import OpenTable
from bot.hosts.wrummy.solo import Solo
from games.wrummy import Choice, Undo, View, notate

MOST_CHOICES = 6


class BoardButtons:
    """`in_channel` is for a private reply, under which nothing can be typed."""

    def __init__(self, open_table: OpenTable[Solo], *, in_channel: bool) -> None:
        self._sitting = open_table
        self._in_channel = in_channel

    def move(self, label: str, verb: str, tone: Tone = "plain") -> Button:
        """Good for this board alone, which its answer replaces."""
        return self._sitting.button(label, verb, tone, this_step=True, in_place=True)

    def look(self, label: str) -> Button:
        """Shows the board as it is by then."""
        return self._sitting.button(label, "board", in_place=True)

    def choices(self, choices: Sequence[Choice]) -> list[Button]:
        return [self.move(c.label, f"move {notate(c.move)}", "primary") for c in choices[:MOST_CHOICES]]

    def hint(self) -> Button:
        """Once a hint has been given, its button follows it."""
        solo = self._sitting.state
        if solo.hinted:
            return self.move("Play the hint", f"move {solo.hinted}", "primary")
        if solo.way_back > 1:
            return self.move(f"Undo {solo.way_back} moves", f"move {notate(Undo(solo.way_back))}")
        return self.move("Hint", "hint")

    def resign(self) -> Button:
        return self.move("Resign", "board resign")

    def undo_if_any(self, game: View) -> list[Button]:
        return [self.move("Undo", "undo")] if game.can_undo else []

    def form_if_needed(self) -> list[Button]:
        return [self._sitting.button("Type a word", "move")] if self._in_channel else []

    def reference(self) -> list[Button]:
        return [self._sitting.button("2-letter words", "twos"), self._sitting.button("Rules", "rules")]
