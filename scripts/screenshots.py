"""Renders real screens with simcord's preview, at a phone's width: `python -m scripts.screenshots [FOLDER]`.

It needs Chromium on the PATH, a colour emoji font, the dev dependencies, and
`pip install 'simcord[screenshot]' linkify-it-py==2.0.3`.
"""

import asyncio
import shutil
import sys
from functools import partialmethod
from io import BytesIO
from pathlib import Path

from PIL import Image, ImageOps
from playwright.async_api import BrowserType

from tests.rigs.discord import opened

PHONE = (420, 1400)
WOW = """
    Ann: /wow start rounds:5 first:@Ann
    Bob press: Join
    Ann: /wow bot medium
    Ann: /wow go
"""
LISTS = """
    Ann dm: start, street, statement, sport
    Bob dm: street start sweet spirit sunlight
    wait 62
"""
# The script to play, and who then looks at the newest message that they can see ("" for a bystander).
SCENES = {
    "wow-flip": (WOW, ""),
    "wow-reveal": (WOW + LISTS, ""),
    "woker-hand": ("Ann: /woker start\nAnn: /woker bot\nAnn: /woker go\nAnn press: My cards", "Ann"),
    "wrummy-board": ("Ann: /wrummy start\nAnn press: Draw", "Ann"),
}


async def shot(script: str, name: str) -> Image.Image:
    async with opened('[wow]\nfirst_cards = ["S"]\nlast_cards = ["T"]') as rig:
        rig.sim.backend.bot_user.name = "wordparlor"
        await rig.play(script)
        member = rig.member(name or "Cy")
        message = rig.visible(member.name)[0]
        in_dm = message.channel_id != rig.channel.id
        channel, viewer = (member.user.dm_channel, member.user) if in_dm else (rig.channel, member)
        async with rig.sim.preview(channel, viewers=[viewer], presentation_time=rig.sim.now()) as preview:
            capture = await preview.screenshot(target=message.id, viewport=PHONE)
    image = Image.open(BytesIO(capture.png)).convert("RGB")
    return ImageOps.expand(image, (0, 12), fill=image.getpixel((0, 0)))


def main(folder: str = "docs/screenshots") -> None:
    # simcord would launch only the browser that Playwright downloads.
    BrowserType.launch = partialmethod(BrowserType.launch, executable_path=shutil.which("chromium"))
    Path(folder).mkdir(exist_ok=True)
    for name, scene in SCENES.items():
        path = Path(folder, f"{name}.png")
        asyncio.run(shot(*scene)).save(path, optimize=True)
        print(path)


if __name__ == "__main__":
    main(*sys.argv[1:])
