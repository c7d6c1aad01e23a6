"""The terminal table in real time, with a clock under the prompt."""

from collections.abc import Callable
from contextlib import suppress
from math import ceil

from prompt_toolkit import PromptSession, print_formatted_text
from prompt_toolkit.completion import NestedCompleter
from prompt_toolkit.formatted_text import FormattedText
from prompt_toolkit.patch_stdout import patch_stdout

from adapters.config import Settings
from adapters.terminal import script
from adapters.terminal.render import DIM, Fragment, fragments, printable
from adapters.terminal.room import Room, Shown
from adapters.wiring import open_parlor
from bot.clock import Clock
from bot.screen import Button, Screen, Time, code, note
from games.common import Refusal

_WELCOME = Screen(
    "Welcome to wordparlor",
    [
        ("Type words to play, a button's number to press it, or Enter alone for the first button.",),
        note(code("/parlor help"), " lists the games. Ctrl-D quits, and your game will wait for you."),
    ],
)
_FIRST_GAME = ("/wow start rounds:5 spelling:lenient", "/wow bot easy", "/wow bot medium")


class LiveTable:
    def __init__(self, clock: Clock, name: str) -> None:
        self.room = Room(clock, self._show)
        self._me = self.room.person(name)
        self._buttons: list[tuple[Button, Shown]] = []
        self._heading = ""
        self._deadline = 0.0
        self._muted = False

    async def play(self, *, first_game: bool) -> None:
        parlor = self.room.parlor
        self._print(fragments(_WELCOME, 0))
        await parlor.start()
        await parlor.connected()
        if table := await parlor.engine.run(lambda work: work.tables.of_person(self._me.id)):
            await self.room.dm(self._me, f"!{table.game} status")
        elif first_game:
            await self._set_up_first_game()
        commands = {
            f"/{group.name}": {
                c.name: {o.name + ":" * (o.kind != "flag") for o in c.options} for c in group.listed
            }
            for group in parlor.house.slash_commands
        }
        session: PromptSession[str] = PromptSession(
            "> ", completer=NestedCompleter.from_nested_dict(commands), complete_while_typing=False,
            bottom_toolbar=self.toolbar, refresh_interval=0.25,
        )  # fmt: skip
        with patch_stdout(raw=True), suppress(EOFError, KeyboardInterrupt):
            while (line := (await session.prompt_async()).strip()) not in ("/quit", "/exit"):
                await self.enter(line)

    async def enter(self, line: str) -> None:
        try:
            if script.is_act(line):
                await script.act(self.room, line)
            elif line.startswith("/"):
                await self.room.command(self._me, line)
            elif line.isdecimal() or not line:
                await self._press(int(line[:9] or 1))
            else:
                await self.room.dm(self._me, line)
        except Refusal as refusal:
            self.room.notify(self._me, str(refusal))
        await self.room.parlor.tasks.settle()

    def toolbar(self) -> str:
        left = ceil(self._deadline - self.room.clock.now())
        clock = f"⏱ {left // 60}:{left % 60:02}  " if 0 <= left < 3600 else ""
        return f" {clock}{self._heading}"

    async def _set_up_first_game(self) -> None:
        self._muted = True
        for line in _FIRST_GAME:
            await self.enter(line)
        self._muted = False
        await self.enter("/wow rules")
        await self.enter("/wow status")

    async def _press(self, number: int) -> None:
        if not 1 <= number <= len(self._buttons):
            raise Refusal("There is no such button now. /parlor help shows what you can do.")
        await self.room.push(self._me, *self._buttons[number - 1])

    def _show(self, shown: Shown) -> None:
        if shown.copy or self._muted:
            return
        screen = shown.screen
        lines = fragments(screen, self.room.clock.now())
        if shown.viewer and shown.viewer.id != self._me.id:
            self._print([(DIM, f"To {printable(shown.viewer.name)}: "), *lines])
            return
        # Here, typing is the form, and whoever is at the keyboard has a seat.
        useless = ("Enter words", "Join") if screen.title.endswith(" lobby") else ("Enter words",)
        if buttons := [button for row in screen.buttons for button in row if button.label not in useless]:
            self._buttons = [(button, shown) for button in buttons]
            labels = (f"[{number}] {printable(button.label)}" for number, button in enumerate(buttons, 1))
            lines.append(("fg:ansigreen", "\n" + "  ".join(labels)))
        times = [
            span.at
            for item in screen.body
            if isinstance(item, tuple)
            for span in item
            if isinstance(span, Time)
        ]
        if times or (screen.title and shown.viewer is None):
            self._deadline = times[0] if times else 0
            self._heading = printable(screen.title) or self._heading
        self._print(lines)

    @staticmethod
    def _print(lines: list[Fragment]) -> None:
        print_formatted_text(FormattedText([*lines, ("", "\n")]))


async def run_live(
    settings: Settings, clock: Clock, new_seed: Callable[[], int], name: str, *, first_game: bool
) -> None:
    table = LiveTable(clock, name)
    async with open_parlor(settings, table.room, clock, new_seed) as table.room.parlor:
        await table.play(first_game=first_game)
