"""The page, served on the loopback beside any rig: as bare frames, or in Chromium."""

import asyncio
import json
import re
import secrets
import shutil
from contextlib import asynccontextmanager

import aiohttp

from adapters.web import server
from adapters.web.site import SITE, Site
from bot.chat.events import Role
from bot.core.links import Ticket

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
PHONE = {"viewport": {"width": 390, "height": 664}, "has_touch": True, "is_mobile": True}
_QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]
_PATIENCE_SECONDS = 60
_AWAIT_TAP = """() => {
    window.isTapped = false;
    addEventListener("click", () => { window.isTapped = true; }, { once: true, capture: true });
    addEventListener("pointerup", ({ target }) => { window.isTapped ||= Boolean(target.ontouchend); });
}"""
_NOTE_SPEECH = """
    window.spoken = [];
    new MutationObserver((changes) => {
        const said = changes.filter(({ target }) => target.role === "status");
        spoken.push(...said.flatMap(({ addedNodes }) => [...addedNodes].map((node) => node.textContent)));
    }).observe(document, { subtree: true, childList: true });
"""


@asynccontextmanager
async def on_loopback():
    """Any bot that is opened inside the block serves its pages here."""
    site = Site("", dict.fromkeys(("terminal", "discord", "slack"), "a secret"), "127.0.0.1", 0)
    async with server.serving(site):
        site.address = f"http://127.0.0.1:{site.port}"
        with SITE.set(site):
            yield site


def terminal_link(rig, name):
    """As `play --web` prints it."""
    person = rig.room.person(name)
    where = "terminal:server", "terminal:#channel"
    return rig.parlor.services.links.url(Ticket(person.id, name, Role.MEMBER, *where, None, rig.clock.now()))


async def pressed_link(rig, name, line="press: Play in browser"):
    """The link with which chat answers."""
    [url] = (await rig.play(f"{name} {line}".replace(" :", ":"))).last(name).links
    return url


class Client:
    """Speaks the page's frames, and keeps every one that it is sent."""

    def __init__(self, session, url):
        self._session = session
        self.address, _, self.token = url.partition("/#")
        self.frames, self.view, self.ended = [], None, None

    async def connect(self):
        self.socket = await self._session.ws_connect(f"{self.address}/socket")
        await self.socket.send_str(self.token)
        await self.receive()
        return self

    @property
    def game(self):
        return self.view["game"]

    @property
    def everything(self):
        return json.dumps([{**frame, "session": ""} for frame in self.frames], ensure_ascii=False)

    async def receive(self):
        """None once the socket has closed."""
        async with asyncio.timeout(_PATIENCE_SECONDS):  # aiohttp's own starts again with each heartbeat.
            message = await self.socket.receive()
        if message.type is not aiohttp.WSMsgType.TEXT:
            return None
        self.frames.append(frame := json.loads(message.data))
        self.token = frame.get("session", self.token)
        self.view, self.ended = frame.get("view", self.view), frame.get("ended")
        return frame

    async def until(self, condition):
        while not condition():
            assert await self.receive(), "The socket closed."

    async def move(self, **move):
        """Gives the answer, or None if the socket closes first."""
        move.setdefault("key", secrets.token_hex(4))
        await self.socket.send_json(move)
        while frame := await self.receive():
            if frame.get("answer", {}).get("key") == move["key"]:
                return frame["answer"]
        return None

    async def gone_from(self, rig):
        """Returns once the bot has dealt with the closing of every page."""
        while SITE.get().served[rig.parlor.engine.platform_name].by_person.every():  # noqa: ASYNC110
            await asyncio.sleep(0)
        await rig.wait(0)

    async def catch_up(self):
        """Reads all that has been sent so far, by making a move that is refused."""
        await self.move(action="")

    async def type(self, text, **move):
        return await self.move(
            **{"table": self.view["table"], "step": self.view.get("step")} | move, text=text
        )

    async def press(self, label, text=None):
        """The newest button that it has been sent whose label starts so."""
        await self.catch_up()
        found = (button for frame in reversed(self.frames) for button in buttons_in(frame))
        return await self.move(
            action=next(b for b in found if b["label"].startswith(label))["action"], text=text
        )

    async def press_primary(self):
        found = (button for frame in reversed(self.frames) for button in buttons_in(frame))
        return await self.move(action=next(b for b in found if b.get("tone") == "primary")["action"])


def buttons_in(value):
    if isinstance(value, dict) and "label" in value and "action" in value:
        yield value
    elif isinstance(value, dict | list):
        for each in value.values() if isinstance(value, dict) else value:
            yield from buttons_in(each)


@asynccontextmanager
async def chromium():
    from playwright.async_api import async_playwright

    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=CHROMIUM, args=_QUIET)
        try:
            yield browser
        finally:
            await browser.close()


class Phone:
    """One player's browser. It notes every error, and every request to another host."""

    def __init__(self, page):
        self.page = page
        self.problems = []
        page.set_default_timeout(_PATIENCE_SECONDS * 1000)
        page.on("pageerror", self.problems.append)
        page.on("console", lambda message: message.type == "error" and self.problems.append(message.text))
        page.on("request", lambda sent: "//127.0.0.1:" in sent.url or self.problems.append(sent.url))

    @classmethod
    async def at(cls, browser, url, **manner):
        context = await browser.new_context(**PHONE | {"reduced_motion": "reduce"} | manner)
        await context.add_init_script(_NOTE_SPEECH)
        phone = cls(await context.new_page())
        await phone.page.goto(url)
        return phone

    def button(self, name):
        """In the dialog, if that is open. Its name need only start so."""
        within = self.page.locator("dialog[open], body:not(:has(dialog[open]))")
        return within.get_by_role("button", name=re.compile(f"^{re.escape(name)}")).first

    async def tap(self, *names):
        for name in names:
            await self.touch(self.button(name))
            await self.answered()

    async def touch(self, button):
        """Returns once the page has acted on the tap, which on a slow machine may be after it is made."""
        await button.evaluate(_AWAIT_TAP)
        await button.tap()
        await self.page.wait_for_function("() => window.isTapped")

    async def type(self, text):
        await self.page.get_by_role("textbox").fill(text)
        await self.page.keyboard.press("Enter")
        await self.answered()

    async def drag(self, source, target):
        """With a finger."""
        touch = await self.page.context.new_cdp_session(self.page)
        boxes = [await each.bounding_box() for each in (source, target)]
        start, end = ([{"x": b["x"] + b["width"] / 2, "y": b["y"] + b["height"] / 2}] for b in boxes)
        for kind, points in (("touchStart", start), ("touchMove", end), ("touchEnd", [])):
            await touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
        await self.answered()

    async def tab_to(self, name):
        """Reaches a button with Tab, and presses Enter."""
        await self.button(name).wait_for()
        for _ in range(40):
            if await self.page.evaluate("document.activeElement.textContent") == name:
                await self.page.keyboard.press("Enter")
                return await self.answered()
            await self.page.keyboard.press("Tab")
        raise AssertionError(f"Tab never reaches {name}.")

    async def answered(self):
        while await self.page.evaluate("sessionStorage.pending") != "[]":  # noqa: ASYNC110
            await asyncio.sleep(0.005)

    async def sees(self, text):
        await (
            self.page.locator("header, main, dialog").get_by_text(text).filter(visible=True).first.wait_for()
        )

    async def texts(self, selector):
        return await self.page.locator(selector).all_text_contents()

    async def hears(self, text):
        """As a screen reader would. Every toast is spoken too."""
        await self.page.wait_for_function("text => spoken.some(line => line.includes(text))", arg=text)

    async def faces(self, selector):
        cards = self.page.locator(f"{selector} .card")
        return await cards.evaluate_all("cards => cards.map(card => card.dataset.face).join('')")

    async def violations(self):
        """What axe finds, with its rule on the size of targets turned on."""
        from axe_playwright_python.async_playwright import Axe

        options = {"resultTypes": ["violations"], "rules": {"target-size": {"enabled": True}}}
        found = (await Axe().run(self.page, options=options)).response["violations"]
        return [(each["id"], [node["html"] for node in each["nodes"]]) for each in found]
