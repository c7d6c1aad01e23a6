"""The board, with whatever it is asking the player."""

from collections.abc import Sequence
from typing import Literal

from msgspec.structs import replace

from bot.phrases import counted, shown
from bot.screen import Button, Item, Screen, bold, code, note, notice, rows_of
from bot.table.sitting import Sitting
from bot.wrummy import layout
from bot.wrummy.introduction import introduction
from bot.wrummy.solo import Solo
from games.wrummy import (
    COLUMNS,
    FOUNDATIONS,
    Building,
    Card,
    Choice,
    Status,
    Undo,
    View,
    notate,
    stack_choices,
    view,
)
from games.wrummy.wording import quote

MOST_CHOICES = 6
Rows = list[Sequence[Button]]


def title(solo: Solo) -> str:
    if solo.day:
        return f"Daily Wrummy, {solo.day.day} {solo.day:%b}"
    return "Expert Wrummy" if solo.expert else "Wrummy"


def helps(game: View) -> list[str]:
    counts = {"hint": game.hints, "undo": game.undos, "peek": game.peeks}
    return [counted(count, noun) for noun, count in counts.items() if count]


class BoardScreens:
    """`in_channel` is for a private reply, under which nothing can be typed."""

    def __init__(self, sitting: Sitting[Solo], *, in_channel: bool = False) -> None:
        self._sitting = sitting
        self._in_channel = in_channel

    @property
    def _solo(self) -> Solo:
        return self._sitting.state

    def board(self, problem: str = "") -> Screen:
        if self._solo.game is None:
            return notice(
                "Shuffling until I have a deal that can be won…", buttons=[self._look("Show board")]
            )
        game = view(self._solo.game)
        said: list[Item] = [("⚠ ", bold(problem))] if problem else []
        if game.note and (self._solo.hinted or not (problem or self._solo.wants_hint)):
            said.append((game.note,))
        if game.building:
            return self._building(game, game.building, said)
        if self._solo.wants_hint:
            looking = [*said, ("Looking for a win from here…",)]
            return self._screen(game, looking, [[self._look("Show hint")]])
        if game.status is Status.STUCK:
            said.append((bold("You are stuck"), ": no draw or move leads anywhere. Undo, or resign."))
            return self._screen(game, said, [self._extras(game, ["Undo", "Hint", "Resign"])])
        return self._playing(game, said)

    def offer(self, choices: Sequence[Choice]) -> Screen:
        """The ways to play a typed word."""
        lines: list[Item] = [(bold("Which way?"),)]
        word = shown(choices[0].move.word, self._sitting.lexicon)
        if len(choices) > MOST_CHOICES:
            last = code(notate(replace(choices[-1].move, word="")))
            lines.append(
                note(f"These are {MOST_CHOICES} of {len(choices)}. For another, name its cards: ", last)
            )
        elif len({choice.move.target for choice in choices}) > 1:
            lines.append(
                note("To skip this, name the pile too: ", code(f"{word} {choices[0].move.target!s}"))
            )
        return self._asking(lines, rows_of(self._choices(choices), 2))

    def columns(self) -> Screen:
        game, sitting = view(self._solo.dealt), self._sitting
        starts = [
            self._button(f"{pile!s}: {self._spelled(column.cards) or 'empty'}", f"build {pile!s}")
            for pile, column in zip(COLUMNS, game.columns, strict=True)
        ]
        stacks = self._choices(stack_choices(self._solo.dealt, sitting.lexicon))
        ask = "Build on which column?" + (" Or move a whole stack." if stacks else "")
        return self._asking([(bold(ask),)], [*rows_of(starts, 4), *rows_of(stacks, 3)])

    def confirm_resigning(self) -> Screen:
        ask = "Resign? It is your one try at this deal." if self._solo.day else "Resign this game?"
        return self._asking([(bold(ask),)], [[self._button("Yes, resign", "resign", "danger")]])

    def in_brief(self) -> str:
        """For the form, which hides the board: the cards that start a word, and those that are free."""
        game = view(self._solo.dealt)
        free = [
            *(column.cards[-1] for column in game.columns if column.cards),
            *filter(None, [game.waste_top]),
        ]
        return "Start {} · free {}".format(
            *(" ".join(c.letter for c in row) for row in (game.foundations, free))
        )

    def _playing(self, game: View, said: list[Item]) -> Screen:
        turn_over = not game.stock and game.waste
        draws = [
            self._button("Turn over" if turn_over else "Draw", "draw"),
            self._button("Draw until it plays", "next"),
        ]
        starts = [
            self._button(f"{layout.name(pile)}: {card.letter}", f"build {pile!s}")
            for pile, card in zip(FOUNDATIONS, game.foundations, strict=True)
        ]
        # Each row fits a phone, and the buttons that are pressed most keep their places from move to move.
        rows: Rows = [
            self._extras(game, ["Type a word"]),
            starts,
            draws if game.stock or game.waste else [],
            [self._button("Column…", "board columns"), *self._extras(game, ["Hint", "Undo"])],
            self._extras(game, ["2-letter words", "Rules", "Resign"]),
        ]
        if game.step == 0:
            said += introduction(self._solo, self._sitting.lexicon)
        elif not self._solo.hinted:
            said.append(note("Type a word, press a pile, or draw."))
        return self._screen(game, said, [row for row in rows if row])

    def _building(self, game: View, build: Building, said: list[Item]) -> Screen:
        so_far = self._spelled(build.cards)
        lays = [
            self._button(f"{card.letter} from {layout.name(pile)}", f"lay {pile!s}")
            for pile, card in build.next
        ]
        finish = [self._button(f"Play {so_far}", "finish", "primary")] if build.can_finish else []
        if lays:
            ask = "Add a card, or play it." if finish else "Add a card."
        else:
            ask = "Play it, or take it back." if finish else "No free card continues a word."
        said.append((f"On {build.target.phrase}: ", bold(f"{so_far}…"), f" {ask}"))
        ends = [*finish, self._button("Take back", "back"), *self._extras(game, ["Type a word"])]
        return self._screen(game, said, [*rows_of(lays, 3), ends])

    def _asking(self, lines: list[Item], rows: Rows) -> Screen:
        return self._screen(view(self._solo.dealt), lines, [*rows, [self._look("Cancel")]])

    def _screen(self, game: View, lines: Sequence[Item], rows: Rows) -> Screen:
        figures = [f"Stock {game.stock}", f"Waste {game.waste}", counted(game.words, "word"), *helps(game)]
        body = [layout.grid(game), note(" · ".join(figures)), *lines]
        return Screen(f"{title(self._solo)} · {game.left} to go", body, rows, picture=layout.drawing(game))

    def _extras(self, game: View, labels: Sequence[str]) -> list[Button]:
        sitting = self._sitting
        offered = {
            "Undo": self._button("Undo", "undo") if game.can_undo else None,
            "Hint": self._hint(),
            "Type a word": sitting.button("Type a word", "move") if self._in_channel else None,
            "2-letter words": sitting.button("2-letter words", "twos"),
            "Rules": sitting.button("Rules", "rules"),
            "Resign": self._button("Resign", "board resign"),
        }
        return [button for label in labels if (button := offered[label])]

    def _hint(self) -> Button:
        """Once a hint has been given, its button follows it."""
        if hinted := self._solo.hinted:
            return self._button("Play the hint", f"move {hinted}", "primary")
        if (undos := self._solo.way_back) > 1:
            return self._button(f"Undo {undos} moves", f"move {notate(Undo(undos))}")
        return self._button("Hint", "hint")

    def _choices(self, choices: Sequence[Choice]) -> list[Button]:
        return [self._button(c.label, f"move {notate(c.move)}", "primary") for c in choices[:MOST_CHOICES]]

    def _spelled(self, cards: Sequence[Card]) -> str:
        return quote("".join(card.letter for card in cards).lower(), self._sitting.lexicon, "•••")

    def _look(self, label: str) -> Button:
        return self._sitting.button(label, "board", in_place=True)

    def _button(self, label: str, verb: str, tone: Literal["plain", "primary", "danger"] = "plain") -> Button:
        return self._sitting.button(label, verb, tone, this_step=True, in_place=True)
