"""A tour on which everyone has a page of their own. Only slash commands are typed in the channel."""

import aiohttp

from benchmarks.harness.tour import Step, Tour
from games.common import Refusal
from tests.rigs.base import Log
from tests.rigs.page import Client, buttons_in, terminal_link
from tests.rigs.terminal import TerminalRig


class PageRig(TerminalRig):
    """Open it inside `on_loopback`. The line `ann open:` gives her a new page."""

    async def start(self) -> None:
        await super().start()
        self._http = await self._running.enter_async_context(aiohttp.ClientSession())
        self.pages, self._opened, self._answer = {}, [], {}

    @property
    def actions(self) -> set[str]:
        """Those of every button that has been shown."""
        return {button["action"] for page in self._opened for button in buttons_in(page.frames)}

    async def play(self, script: str) -> Log:
        name, opens, _ = script.partition(" open:")
        if opens:
            self.pages[name] = await Client(self._http, terminal_link(self, name)).connect()
            self._opened.append(self.pages[name])
        return await super().play("wait 0" if opens else script)

    async def dm(self, name: str, text: str) -> None:
        await self.pages[name].type(text)

    async def press(self, name: str, label: str) -> None:
        page = self.pages[name]
        for frame in reversed(page.frames):
            if found := [each for each in buttons_in(frame) if _is_called(each, label)]:
                self._answer = await page.move(
                    action=min(found, key=lambda each: len(each["label"]))["action"]
                )
                return
        raise Refusal(f"{name} can see no button called “{label}”.")

    async def pick(self, name: str, values: str) -> None:
        await self.pages[name].move(action=self._answer["screen"]["picker"]["action"], text=values)


def _is_called(button: dict, label: str) -> bool:
    return button["label"].startswith(label) or button["action"].endswith(label.replace("/", "|"))


class PageTour(Tour):
    async def _timed(self, line: str, step: Step) -> float:
        if page := self._rig.pages.get(line.split()[0]):
            await page.catch_up()
        return await super()._timed(line, step)
