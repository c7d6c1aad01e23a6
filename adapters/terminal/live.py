"""The terminal table in real time, with a clock under the prompt."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from math import ceil

from prompt_toolkit import PromptSession
from prompt_toolkit.formatted_text import StyleAndTextTuples

from adapters.for_platforms import Clock, Screen, SeedsFrom, Settings, bold, open_parlor
from adapters.terminal import display
from adapters.terminal.completion import Commands
from adapters.terminal.escapes import printable
from adapters.terminal.keyboard import HELP, Keyboard
from adapters.terminal.restore import restore

_FIRST_GAME = ("/wow start rounds:5 spelling:lenient", "/wow bot easy", "/wow bot medium")
_HURRY_SECONDS = 10


class LiveTable:
    def __init__(self, clock: Clock, name: str) -> None:
        self.keyboard = Keyboard(clock, name)
        self._room = self.keyboard.room
        self._busy = asyncio.Lock()  # A line's answer is shown whole, before whatever the clock brings.

    async def open(self, *, first_game: bool) -> None:
        """Shows the game that was left open, or else sets one up, or else offers the games."""
        keyboard, room, parlor = self.keyboard, self._room, self._room.parlor
        display.show(Screen(f"Welcome to wordparlor, {keyboard.me.name}", HELP.body), 0)
        await parlor.start()
        await parlor.connected()
        await keyboard.settle()
        keyboard.unread = await restore(room, keyboard.me) or await restore(room)
        if not keyboard.unread:
            for line in _FIRST_GAME if first_game else ["/parlor help"]:
                await room.command(keyboard.me, line)
                await keyboard.settle()
            keyboard.unread = await restore(room) or keyboard.unread  # Just the lobby, if there is one.
        await keyboard.catch_up()

    async def play(self) -> None:
        session: PromptSession[str] = PromptSession(
            self._prompt,
            completer=Commands(self._room.parlor.services.slash_commands),
            complete_while_typing=False,
            reserve_space_for_menu=4,
            bottom_toolbar=self.toolbar,
            refresh_interval=0.25,
        )
        watching = asyncio.create_task(self._watch())
        try:
            with suppress(EOFError, KeyboardInterrupt):
                while (line := await self._read(session)).lower() not in ("/quit", "/exit"):
                    async with self._busy:
                        await self.keyboard.enter(line)
        finally:
            watching.cancel()
        if self.keyboard.game.game:
            display.show(Screen(body=[(bold("Your game is saved."), " Run this again to carry on.")]), 0)

    def toolbar(self) -> StyleAndTextTuples:
        keyboard = self.keyboard
        parts: StyleAndTextTuples = []
        if keyboard.game.deadline is not None:
            left = max(0, ceil(keyboard.game.deadline - self._room.clock.now()))
            hurry = "fg:ansired" if left <= _HURRY_SECONDS and keyboard.game.awaited else ""
            parts += [(f"bold {hurry}", f" {left // 60}:{left % 60:02} "), ("", f" {keyboard.heading} ·")]
        default = None if keyboard.next or self._room.form_of(keyboard.me) else keyboard.choices.default
        return [*parts, ("", f" Enter: {printable(default.label)} ·" if default else ""), ("", " /help")]

    def _prompt(self) -> str:
        keyboard = self.keyboard
        if self._room.form_of(keyboard.me):
            return "(Enter alone cancels) > "
        return printable(f"{keyboard.next.name}, press Enter " if keyboard.next else f"{keyboard.me.name}> ")

    async def _read(self, session: PromptSession[str]) -> str:
        form = self._room.form_of(self.keyboard.me)
        return (await session.prompt_async(default=form.value if form else "")).strip()

    async def _watch(self) -> None:
        """Shows what comes unasked, such as the reveal when time is up."""
        while await self.keyboard.arrived.wait():
            async with self._busy:
                await self.keyboard.settle()
                await self.keyboard.catch_up()


async def run_live(
    settings: Settings, clock: Clock, new_seed: Callable[[], int], name: str, *, first_game: bool
) -> None:
    table = LiveTable(clock, name)
    room = table.keyboard.room
    repeatable = isinstance(new_seed, SeedsFrom)  # Then the first expert deal is the seed's own.
    async with open_parlor(settings, room, clock, new_seed, warms_up=not repeatable) as room.parlor:
        await table.open(first_game=first_game)
        await table.play()
