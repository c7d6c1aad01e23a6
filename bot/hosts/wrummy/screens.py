"""The board, with whatever it is asking the player."""

from collections.abc import Sequence

from msgspec.structs import replace

from bot.chat.phrases import counted, shown
from bot.chat.screen import Button, Item, Screen, bold, code, note, notice, rows_of
from bot.core.open_table import OpenTable
from bot.hosts.wrummy import layout
from bot.hosts.wrummy.buttons import MOST_CHOICES, BoardButtons
from bot.hosts.wrummy.introduction import introduction
from bot.hosts.wrummy.solo import Solo
from games.wrummy import (
    COLUMNS,
    FOUNDATIONS,
    Building,
    Card,
    Choice,
    Status,
    View,
    notate,
    stack_choices,
    view,
)
from games.wrummy.wording import quote

Rows = list[Sequence[Button]]


def title(solo: Solo) -> str:
    if solo.day:
        return f"Daily Wrummy, {solo.day.day} {solo.day:%b}"
    return "Expert Wrummy" if solo.expert else "Wrummy"


def helps(game: View) -> list[str]:
    counts = {"hint": game.hints, "undo": game.undos, "peek": game.peeks}
    return [counted(count, noun) for noun, count in counts.items() if count]


class BoardScreens:
    def __init__(self, open_table: OpenTable[Solo], *, in_channel: bool = False) -> None:
        self._sitting = open_table
        self._buttons = BoardButtons(open_table, in_channel=in_channel)

    @property
    def _solo(self) -> Solo:
        return self._sitting.state

    def board(self, problem: str = "") -> Screen:
        if self._solo.game is None:
            return notice(
                "Shuffling until I have a deal that can be won…", buttons=[self._buttons.look("Show board")]
            )
        game = view(self._solo.game)
        said: list[Item] = [("⚠ ", bold(problem))] if problem else []
        if game.note and (self._solo.hinted or not (problem or self._solo.wants_hint)):
            said.append((game.note,))
        if game.building:
            return self._building(game, game.building, said)
        if self._solo.wants_hint:
            looking = [*said, ("Looking for a win from here…",)]
            return self._screen(game, looking, [[self._buttons.look("Show hint")]])
        if game.status is Status.STUCK:
            said.append((bold("You are stuck"), ": no draw or move leads anywhere. Undo, or resign."))
            ways_out = [*self._buttons.undo_if_any(game), self._buttons.hint(), self._buttons.resign()]
            return self._screen(game, said, [ways_out])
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
        return self._asking(lines, rows_of(self._buttons.choices(choices), 2))

    def columns(self) -> Screen:
        game, open_table = view(self._solo.dealt), self._sitting
        starts = [
            self._buttons.move(f"{pile!s}: {self._spelled(column.cards) or 'empty'}", f"build {pile!s}")
            for pile, column in zip(COLUMNS, game.columns, strict=True)
        ]
        stacks = self._buttons.choices(stack_choices(self._solo.dealt, open_table.lexicon))
        ask = "Build on which column?" + (" Or move a whole stack." if stacks else "")
        return self._asking([(bold(ask),)], [*rows_of(starts, 4), *rows_of(stacks, 3)])

    def confirm_resigning(self) -> Screen:
        ask = "Resign? It is your one try at this deal." if self._solo.day else "Resign this game?"
        return self._asking([(bold(ask),)], [[self._buttons.move("Yes, resign", "resign", "danger")]])

    def in_brief(self) -> str:
        """For the form, which hides the board: the cards that start a word, and those that are free."""
        game = view(self._solo.dealt)
        starts = [card.letter for card in game.foundations]
        free = [column.cards[-1].letter for column in game.columns if column.cards]
        free += [game.waste_top.letter] if game.waste_top else []
        return f"Start {' '.join(starts)} · free {' '.join(free)}"

    def _playing(self, game: View, said: list[Item]) -> Screen:
        turn_over = not game.stock and game.waste
        draws = [
            self._buttons.move("Turn over" if turn_over else "Draw", "draw"),
            self._buttons.move("Draw until it plays", "next"),
        ]
        starts = [
            self._buttons.move(f"{layout.name(pile)}: {card.letter}", f"build {pile!s}")
            for pile, card in zip(FOUNDATIONS, game.foundations, strict=True)
        ]
        # Each row fits a phone, and the buttons that are pressed most keep their places from move to move.
        rows: Rows = [
            self._buttons.form_if_needed(),
            starts,
            draws if game.stock or game.waste else [],
            [
                self._buttons.move("Column…", "board columns"),
                self._buttons.hint(),
                *self._buttons.undo_if_any(game),
            ],
            [*self._buttons.reference(), self._buttons.resign()],
        ]
        if game.step == 0:
            said += introduction(self._solo, self._sitting.lexicon)
        elif not self._solo.hinted:
            said.append(note("Type a word, press a pile, or draw."))
        return self._screen(game, said, [row for row in rows if row])

    def _building(self, game: View, build: Building, said: list[Item]) -> Screen:
        so_far = self._spelled(build.cards)
        lays = [
            self._buttons.move(f"{card.letter} from {layout.name(pile)}", f"lay {pile!s}")
            for pile, card in build.next
        ]
        finish = [self._buttons.move(f"Play {so_far}", "finish", "primary")] if build.can_finish else []
        if lays:
            ask = "Add a card, or play it." if finish else "Add a card."
        else:
            ask = "Play it, or take it back." if finish else "No free card continues a word."
        said.append((f"On {build.target.phrase}: ", bold(f"{so_far}…"), f" {ask}"))
        ends = [*finish, self._buttons.move("Take back", "back"), *self._buttons.form_if_needed()]
        return self._screen(game, said, [*rows_of(lays, 3), ends])

    def _asking(self, lines: list[Item], rows: Rows) -> Screen:
        return self._screen(view(self._solo.dealt), lines, [*rows, [self._buttons.look("Cancel")]])

    def _screen(self, game: View, lines: Sequence[Item], rows: Rows) -> Screen:
        figures = [f"Stock {game.stock}", f"Waste {game.waste}", counted(game.words, "word"), *helps(game)]
        body = [layout.grid(game), note(" · ".join(figures)), *lines]
        return Screen(f"{title(self._solo)} · {game.left} to go", body, rows, picture=layout.drawing(game))

    def _spelled(self, cards: Sequence[Card]) -> str:
        return quote("".join(card.letter for card in cards).lower(), self._sitting.lexicon, "•••")
