"""A tour on which everyone has a page of their own. Only slash commands are typed in the channel."""

from collections import defaultdict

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
        self.pages, self._buttons, self._answer = {}, defaultdict(list), {}
        self.actions = set()  # Those of every button that has been shown.

    async def catch_up(self, name: str) -> None:
        """Reads what the page has been sent, and notes each frame's buttons."""
        if page := self.pages.get(name):
            await page.catch_up()
            shown = [list(buttons_in(frame)) for frame in page.frames]
            self._buttons[name] += filter(None, shown)
            self.actions |= {button["action"] for buttons in shown for button in buttons}
            page.frames.clear()

    async def play(self, script: str) -> Log:
        name, opens, _ = script.partition(" open:")
        if opens:
            self.pages[name] = await Client(self._http, terminal_link(self, name)).connect()
        return await super().play("wait 0" if opens else script)

    async def dm(self, name: str, text: str) -> None:
        await self.pages[name].type(text)

    async def press(self, name: str, label: str) -> None:
        for buttons in reversed(self._buttons[name]):
            if found := [button for button in buttons if _is_called(button, label)]:
                closest = min(found, key=lambda button: len(button["label"]))
                self._answer = await self.pages[name].move(action=closest["action"])
                return
        raise Refusal(f"{name} can see no button called “{label}”.")

    async def pick(self, name: str, values: str) -> None:
        await self.pages[name].move(action=self._answer["screen"]["picker"]["action"], text=values)


def _is_called(button: dict, label: str) -> bool:
    return button["label"].startswith(label) or button["action"].endswith(label.replace("/", "|"))


class PageTour(Tour):
    async def _timed(self, line: str, step: Step) -> float:
        await self._rig.catch_up(line.split()[0])
        return await super()._timed(line, step)
