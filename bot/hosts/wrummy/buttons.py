"""The buttons under a board."""

from collections.abc import Sequence

from bot.for_games import Button, OpenTable, Tone, page_button
from bot.hosts.wrummy.solo import Solo
from games.wrummy import Choice, OtherWay, Undo, View, notate


class BoardButtons:
    """`in_channel` is for a board shown as a private reply in a channel, where moves cannot be typed."""

    def __init__(self, open_table: OpenTable[Solo], *, in_channel: bool) -> None:
        self._open_table = open_table
        self._in_channel = in_channel

    def move(self, label: str, verb: str, tone: Tone = "plain") -> Button:
        """A button that works only on this board, and whose answer replaces the board."""
        return self._open_table.button(label, verb, tone, this_step=True, in_place=True)

    def look(self, label: str) -> Button:
        """Shows the board as it is by then."""
        return self._open_table.button(label, "board", in_place=True)

    def choices(self, choices: Sequence[Choice]) -> list[Button]:
        return [self.move(c.label, f"move {notate(c.move)}", "primary") for c in choices]

    def ways(self, ways: Sequence[Choice]) -> list[Button]:
        """The first is the way that was played, which stays."""
        return [
            self.move(way.label, f"move {notate(OtherWay(number))}", "primary" if number == 1 else "plain")
            for number, way in enumerate(ways, start=1)
        ]

    def hint(self) -> Button:
        """Once a hint has been given, this button does what the hint says."""
        solo = self._open_table.state
        if solo.hinted:
            return self.move("Play the hint", f"move {solo.hinted}", "primary")
        if solo.way_back > 1:
            return self.move(f"Undo {solo.way_back} moves", f"move {notate(Undo(solo.way_back))}")
        return self.move("Hint", "hint")

    def resign(self) -> Button:
        return self.move("Resign", "board resign")

    def undo_if_any(self, game: View) -> list[Button]:
        return [self.move("Undo", "undo")] if game.can_undo else []

    def other_ways_if_any(self, game: View) -> list[Button]:
        return [self.move("Other ways…", "board ways")] if game.other_ways else []

    def form_if_needed(self) -> list[Button]:
        return [self._open_table.button("Type a word", "move")] if self._in_channel else []

    def text_or_pictures(self) -> Button:
        label, verb = ("Pictures", "pictures") if self._open_table.state.text_only else ("Text only", "text")
        return self._open_table.button(label, verb, in_place=True)

    def reference(self) -> list[Button]:
        open_table = self._open_table
        browser = page_button(open_table.job, open_table.table.id)
        return [open_table.button("2-letter words", "twos"), open_table.button("Rules", "rules"), *browser]
