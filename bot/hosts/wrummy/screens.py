"""The board, with whatever it is asking the player."""

from collections.abc import Sequence

from bot.for_games import (
    Button,
    Item,
    OpenTable,
    Screen,
    bold,
    counted,
    in_language,
    note,
    notice,
    rows_of,
)
from bot.hosts.wrummy import layout
from bot.hosts.wrummy.buttons import BoardButtons
from bot.hosts.wrummy.introduction import introduction
from bot.hosts.wrummy.solo import Solo
from games.wrummy import (
    COLUMNS,
    FOUNDATIONS,
    Building,
    Card,
    Status,
    View,
    stack_choices,
    view,
    ways_on_offer,
)
from games.wrummy.wording import quote

Rows = list[Sequence[Button]]


def title(solo: Solo, language: str) -> str:
    if solo.day:
        return f"Daily Wrummy{in_language(language)}, {solo.day.day} {solo.day:%b}"
    return f"{'Expert Wrummy' if solo.expert else 'Wrummy'}{in_language(language)}"


def helps(game: View) -> list[str]:
    counts = {"hint": game.hints, "undo": game.undos, "peek": game.peeks}
    return [counted(count, noun) for noun, count in counts.items() if count]


class BoardScreens:
    def __init__(self, open_table: OpenTable[Solo], *, in_channel: bool = False) -> None:
        self._language = open_table.lexicon.language.code
        self._open_table = open_table
        self._buttons = BoardButtons(open_table, in_channel=in_channel)

    @property
    def _solo(self) -> Solo:
        return self._open_table.state

    def board(self, problem: str = "") -> Screen:
        if self._open_table.job.on_page:  # The page draws the board by itself.
            return notice(problem) if problem else Screen()
        if self._solo.game is None:
            return notice(
                "Shuffling until I have a deal that can be won…", buttons=[self._buttons.look("Show board")]
            )
        game = view(self._solo.game)
        said: list[Item] = [("⚠ ", bold(problem))] if problem else []
        if game.note and (self._solo.hinted or not (problem or self._solo.wants_hint)):
            said.append((game.note,))
            said += [(bold(game.cheer),)] if game.cheer else []
        if game.building:
            return self._building(game, game.building, said)
        if self._solo.wants_hint:
            looking = [*said, ("Looking for a win from here…",)]
            return self._screen(game, looking, [[self._buttons.look("Show hint")]])
        if game.status is Status.STUCK:
            said.append((bold("You are stuck"), ": no draw or move leads anywhere. Undo, or resign."))
            ways_out = [*self._buttons.undo_if_any(game), self._buttons.hint(), self._buttons.resign()]
            return self._screen(game, said, [self._buttons.other_ways_if_any(game), ways_out])
        return self._playing(game, said)

    def asking(self, question: str) -> Screen:
        """The board with a question under it, such as "resign". With none, just the board."""
        screens = {
            "more": self._more,
            "ways": self._ways,
            "columns": self._columns,
            "resign": self._resigning,
        }
        return screens.get(question, self.board)()

    def _more(self) -> Screen:
        game = view(self._solo.dealt)
        starts = [
            self._buttons.move(f"{layout.name(pile)}: {card.letter}", f"build {pile!s}")
            for pile, card in zip(FOUNDATIONS, game.foundations, strict=True)
        ]
        rows: Rows = [
            starts,
            [self._buttons.move("Column…", "board columns"), self._buttons.text_or_pictures()],
            [*self._buttons.reference(), self._buttons.resign()],
        ]
        return self._asking([("Press a pile to build a word on it card by card.",)], rows)

    def _ways(self) -> Screen:
        ways = ways_on_offer(self._solo.dealt, self._open_table.lexicon)
        if not ways:
            return self.board("Other ways are on offer only just after a typed word that has them.")
        lines = [("I played the first of these. You may change it once, at no cost.",)]
        return self._screen(
            view(self._solo.dealt), lines, rows_of(self._buttons.ways(ways), 1 + (len(ways) > 3))
        )

    def _columns(self) -> Screen:
        game, open_table = view(self._solo.dealt), self._open_table
        starts = [
            self._buttons.move(f"{pile!s}: {self._spelled(column.cards) or 'empty'}", f"build {pile!s}")
            for pile, column in zip(COLUMNS, game.columns, strict=True)
        ]
        stacks = self._buttons.choices(stack_choices(self._solo.dealt, open_table.lexicon))
        ask = "Build on which column?" + (" Or move a whole stack." if stacks else "")
        return self._asking([(bold(ask),)], [*rows_of(starts, 4), *rows_of(stacks, 3)])

    def _resigning(self) -> Screen:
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
        # The buttons that are pressed most keep their places from move to move.
        rows: Rows = [
            draws if game.stock or game.waste else [],
            [
                self._buttons.hint(),
                *self._buttons.undo_if_any(game),
                self._buttons.move("More…", "board more"),
            ],
            [*self._buttons.form_if_needed(), *self._buttons.other_ways_if_any(game)],
        ]
        if game.step == 0:
            said += introduction(self._solo, self._open_table.lexicon)
        elif not (game.words or self._solo.hinted):
            said.append(note("Type a word, or draw."))
        return self._screen(game, said, rows)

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
        picture = None if self._solo.text_only else layout.drawing(game)
        return Screen(
            f"{title(self._solo, self._language)} · {game.left} to go",
            body,
            list(filter(None, rows)),
            picture=picture,
        )

    def _spelled(self, cards: Sequence[Card]) -> str:
        return quote("".join(card.letter for card in cards).lower(), self._open_table.lexicon, "•••")
