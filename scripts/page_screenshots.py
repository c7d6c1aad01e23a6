"""Photographs the page on a phone, in Chromium: `python -m scripts.page_screenshots [FOLDER]`."""

import asyncio
import sys
from pathlib import Path

from benchmarks.harness.rigs import S_AND_T, opened
from tests.rigs.page import Phone, chromium, on_loopback, terminal_link
from tests.rigs.terminal import TerminalRig

SCREEN = {"viewport": {"width": 390, "height": 640}, "device_scale_factor": 2}
WOW = """
    Ann: /wow start rounds:5 first:@Ann
    Bob press: Join
    Cy press: Join
    Ann: /wow go
    Ann dm: start street statement sport
    Bob dm: street start sweet spirit sunlight
    Cy dm: start statement split spacecraft
    wait 62
"""


async def main(folder: str = "docs/screenshots") -> None:
    async with on_loopback(), opened(TerminalRig, S_AND_T, seed=4) as rig, chromium() as browser:
        await rig.play(WOW)
        ann = await Phone.at(browser, terminal_link(rig, "Ann"), **SCREEN)
        await ann.sees("Round 1")
        await ann.page.screenshot(path=Path(folder, "page-wow.png"))

        await rig.play("Di: /wrummy start")
        di = await Phone.at(browser, terminal_link(rig, "Di"), color_scheme="dark", **SCREEN)
        await di.tap("foundation F1")
        for _ in range(2):
            await di.touch(di.page.locator(".next .end").first)
            await di.answered()
        await di.page.screenshot(path=Path(folder, "page-wrummy.png"))


if __name__ == "__main__":
    asyncio.run(main(*sys.argv[1:]))
