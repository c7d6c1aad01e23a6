"""One keyboard at the live table: whose it is, what they are shown, and what each of their lines means."""

import asyncio
from functools import partial

from prompt_toolkit.shortcuts import clear

from adapters.for_platforms import Clock, Person, PhaseKind, Refusal, Screen, Time, bold, code, notice
from adapters.terminal import display, script
from adapters.terminal.choices import Choices
from adapters.terminal.escapes import printable
from adapters.terminal.render import DIM
from adapters.terminal.room import Room, Shown
from adapters.terminal.table_summary import TableSummary, summary_for

HELP = Screen(
    "At this table",
    [
        ("Type words and moves as they are. To press a button, type its number.",),
        (code("/parlor help"), " lists the games. Tab completes any command."),
        (code("/seat Bo Cy"), " seats others, who take turns at this keyboard."),
        (code("/quit"), " or Ctrl-D leaves, and your game waits for you."),
    ],
)
_PATIENCE_SECONDS = 0.2
_LOST = notice("That did nothing just now. Type ", code("/help"), " to see what you can do.")


class Keyboard:
    def __init__(self, clock: Clock, name: str) -> None:
        self.room = Room(clock, self._arrive)
        self.me = self.room.person(name)
        self.next: Person | None = None  # Whom the keyboard is being passed to.
        self.game = TableSummary()
        self.choices = Choices()
        self.heading = ""
        self.unread: list[Shown] = []
        self.arrived = asyncio.Event()
        self._theirs: dict[str, list[Shown]] = {}  # Private screens that wait for their person's turn.

    async def enter(self, line: str) -> None:
        acting_for_another = script.is_act(line) and not self.room.form_of(self.me)
        try:
            await (script.act(self.room, line) if acting_for_another else self._obey(line))
        except Refusal as refusal:
            self.room.notify(self.me, str(refusal))
        if await self.settle() and not self.unread:
            self.unread.append(Shown("", _LOST, self.me))
        await self.catch_up(everyones=acting_for_another)

    async def settle(self) -> bool:
        """Waits for all that an event sets off. False if a slow search is still going on."""
        try:
            async with asyncio.timeout(_PATIENCE_SECONDS if self.room.clock.runs else None):
                await self.room.parlor.tasks.settle()
        except TimeoutError:
            return False
        return True

    async def catch_up(self, *, everyones: bool = False) -> None:
        """Shows what has come since the last time, with one row of buttons for all of it."""
        self.game = await self.room.parlor.engine.run(partial(summary_for, self.me))
        batch, self.unread = self.unread, []
        self.arrived.clear()
        mine = []
        for shown in batch:
            if shown.viewer is None or shown.viewer.id == self.me.id:
                mine.append(shown)
                continue
            if shown.screen.title:
                self._theirs[shown.viewer.id] = [shown]
            if everyones and not shown.copy:
                display.say([], [(DIM, f"To {printable(shown.viewer.name)}:")])
                display.show(shown.screen, self.room.clock.now())
        if self.game.kind is None and any(shown.came_as == "in place" for shown in mine):
            mine = [shown for shown in mine if shown.viewer]  # They are in a menu, so the lobby can wait.
        self._show(display.worth_showing(mine, acting=self._is_awaited))
        self._pass_on()

    @property
    def _is_awaited(self) -> bool:
        return any(person.id == self.me.id for person in self.game.awaited)

    async def _obey(self, line: str) -> None:
        room, verb = self.room, line.partition(" ")[0].lower()
        if self.next and not line.startswith("/"):
            self._take_over(self.next)
        elif room.form_of(self.me):
            await (room.fill_in(self.me, line) if line else self._close_form())
        elif choice := self.choices.find(line):
            await room.push(self.me, choice.action, choice.shown, choice.value)
        elif verb in ("/help", "/", "/?"):
            self.unread.append(Shown("", HELP, self.me))
        elif verb == "/seat":
            await self._seat(line.replace(",", " ").split()[1:])
        elif not line:
            raise Refusal("Type your move, or the number of a button.")
        elif self.choices.means_a_button(line):
            raise Refusal(f"There is no button {line[:9]} now.")
        else:
            await (room.command if line.startswith("/") else room.dm)(self.me, line)

    async def _close_form(self) -> None:
        self.room.close_form(self.me)
        self.room.notify(self.me, "Nothing was sent.")

    async def _seat(self, names: list[str]) -> None:
        if not (names and self.game.game):
            raise Refusal("Open a lobby, such as /woker start jr6. Then seat others by name: /seat Bo Cy.")
        for name in names:
            first = len(self.unread)
            await self.room.command(self.room.person(name), f"/{self.game.game} join")
            self.unread += [
                Shown("", notice(bold(f"{shown.viewer.name}: "), *line), self.me)
                for shown in self.unread[first:]
                if shown.viewer and not shown.in_dm and isinstance(line := shown.screen.body[0], tuple)
            ]

    def _take_over(self, person: Person) -> None:
        clear()
        self.me, self.next, self.choices = self.room.person(person.name), None, Choices()
        self.unread += self._theirs.pop(person.id, []) or [Shown("", notice("Your turn."), person)]

    def _pass_on(self) -> None:
        """Passes the keyboard to whoever has yet to act, and between rounds back to the host."""
        before, game = self.next, self.game
        self.next = game.awaited[0] if game.awaited and not self._is_awaited else None
        if self.next and self.next != before:
            display.say(
                [], [("bold", f"Pass the keyboard to {printable(self.next.name)}, then press Enter.")]
            )
        elif game.host and game.kind is PhaseKind.BREAK:
            self.me = self.room.person(game.host.name)

    def _show(self, batch: list[Shown]) -> None:
        # Typing takes the place of the form for words, no DMs are closed, and a seated person has joined.
        seated = self.game.game and not self.game.resting
        useless = ["words", "Play here", *(["join", "Join"] if seated else [])]
        for shown in batch:
            screen = display.without_calls(shown.screen, useless)
            if screen.title or screen.body or screen.picture:
                display.show(screen, self.room.clock.now())
            spans = (span for item in screen.body if isinstance(item, tuple) for span in item)
            if screen.title and any(isinstance(span, Time) for span in spans):
                self.heading = printable(screen.title)
        if choices := Choices(batch, without=useless, moving=self.game.kind is PhaseKind.TURN):
            self.choices = choices
        still_good = self._is_awaited or not self.game.awaited
        if batch and self.choices and (choices or still_good) and not self.room.form_of(self.me):
            display.say(self.choices.row())

    def _arrive(self, shown: Shown) -> None:
        self.unread.append(shown)
        self.arrived.set()
