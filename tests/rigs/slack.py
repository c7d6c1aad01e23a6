"""The real Bolt app, against the stand-in for Slack."""

import asyncio
import logging
import re
from contextlib import AsyncExitStack, suppress

from adapters.slack.manifest import EVENTS_PATH
from adapters.slack.serve import open_slack
from adapters.slack.socket_mode import SocketMode
from tests.rigs import slack_blocks
from tests.rigs.base import Rig, Seen
from tests.rigs.slack_client import Client
from tests.rigs.slack_events import EVENT
from tests.rigs.slack_sim import APP_TOKEN, Slack


class _Crashes(logging.Handler):
    """Bolt and the core log what a listener raises, and carry on."""

    def __init__(self, breaches):
        super().__init__(logging.ERROR)
        self._breaches = breaches

    def emit(self, record):
        frames = record.exc_info and logging.Formatter().formatException(record.exc_info)
        if frames and (record.name.startswith("slack_bolt") or record.name == "bot.support.tasks"):
            self._breaches.append(frames)


def _is_pinging(coroutine):
    while hasattr(coroutine, "cr_code") and coroutine.cr_code is not SocketMode.ping.__code__:
        coroutine = coroutine.cr_await
    return hasattr(coroutine, "cr_code")


class SlackRig(Rig):
    """It uses Socket Mode, unless the settings have a signing secret."""

    def __init__(self, settings, seed):
        super().__init__(settings, seed)
        self.slack = Slack(self.clock)
        self.slack.on_show, self.slack.on_form = self._show, self._show_form
        self.team = self.slack.new_team()
        self.bot = self.task = None
        if not settings.slack.client_id:
            settings.slack.bot_token = self.team.token
        if not settings.slack.signing_secret:
            settings.slack.app_token = APP_TOKEN
        settings.slack.port = 0
        self._running, self._crashes = AsyncExitStack(), _Crashes(self.slack.breaches)
        self._seen, self._just_threaded = {}, {}
        self._begun = self._moderated = False

    async def start(self):
        if not self._begun:
            self._begun = True
            logging.getLogger().addHandler(self._crashes)
            await self.slack.start()
        opening = open_slack(self.settings, self.clock, self.slack.api_url, self.new_seed)
        self.bot = await self._running.enter_async_context(opening)
        self.parlor = self.bot.parlor
        self.task = asyncio.ensure_future(self.bot.run())
        if self.bot.port:
            self.slack.request_urls = [f"http://127.0.0.1:{self.bot.port}{EVENTS_PATH}"]
        else:
            await self.reconnected()

    async def reconnected(self):
        """Once an event has been acknowledged, the hello before it has been read."""
        await self.slack.connected.wait()
        await self.slack.deliver(
            EVENT, self.slack.wrapped(self.team, {"type": "app_home_opened", "tab": "messages"})
        )

    async def stop(self):
        if self.task and self.task.cancel():
            with suppress(asyncio.CancelledError):
                await self.task
        self.slack.request_urls = []
        await self._running.aclose()
        await self.slack.drop()
        self.parlor = None

    async def close(self):
        await self.stop()
        await self.slack.close()
        logging.getLogger().removeHandler(self._crashes)
        self._check()

    async def settle(self):
        while self.parlor:
            await self._settle_tasks()
            if not self.slack.busy:
                break
            await asyncio.wait(self.slack.busy)
        self._just_threaded.clear()
        self._check()

    async def _settle_tasks(self):
        """A ping down a silent socket waits for the clock, and so counts as settled."""
        if not self.slack.silent:
            return await self.parlor.tasks.settle()
        while [task for task in self.parlor.tasks._running if not _is_pinging(task.get_coro())]:  # noqa: ASYNC110
            await asyncio.sleep(0.001)
        return await asyncio.sleep(0.001)

    def client(self, name):
        user = self.team.user(name)
        if not self._moderated:
            self._moderated = user.admin = True
        return Client(self.slack, user)

    async def command(self, name, line):
        client = self.client(name)
        for as_role, named in re.findall(r"(role:\s*)?@(\w+)", line):
            if (
                named not in ("channel", "here", "everyone", "wordparlor", *self.team.groups)
                and named.islower()
            ):
                (self.team.new_group if as_role else self.team.user)(named)
        await client.command(line)

    async def dm(self, name, text):
        await self.client(name).dm(text)

    async def edit(self, name, text):
        await self.client(name).edit(text)

    async def delete(self, name, _text):
        await self.client(name).delete()

    async def press(self, name, label):
        await self.client(name).press(label)

    async def form(self, name, text):
        await self.client(name).submit(text)

    async def pick(self, name, values):
        await self.client(name).pick(values)

    def shut(self, name):
        if name == "channel":
            self.team.channel.refusal = "not_in_channel"
        else:
            self.team.user(name).dm.refusal = "user_disabled"

    def _show(self, shown, former_blocks):
        """Only a lasting new message notifies, and in a thread only those whom it mentions."""
        image = slack_blocks.image(shown.blocks)
        alt = image and image["alt_text"]
        labels = tuple(button["text"]["text"] for button, _ in slack_blocks.buttons(shown.blocks))
        to = shown.viewer.name if shown.viewer else "channel"
        place = len(self.log)
        if shown.viewer is None and shown.thread:
            self._just_threaded[shown.thread] = shown
        elif shown.viewer is None and shown.ts in self._just_threaded:
            place = self._place_of(self._just_threaded[shown.ts])  # A card is read before its thread.
        new = former_blocks is None and shown.channel is not None
        lasting = new and not shown.ephemeral
        pinged = tuple(slack_blocks.mentions(shown.blocks)) if lasting and not shown.viewer else ()
        self._seen[shown] = Seen(
            to, slack_blocks.text(shown.blocks), labels, alt,
            new=new,
            notified=lasting and (not shown.thread or bool(pinged)),
            in_dm=bool(shown.channel and shown.channel.owner),
            in_thread=bool(shown.thread),
            pinged=pinged,
            links=tuple(button["url"] for button, _ in slack_blocks.buttons(shown.blocks) if "url" in button),
            file=shown.file,
        )  # fmt: skip
        self.log.insert(place, self._seen[shown])

    def _place_of(self, shown):
        return next(at for at in reversed(range(len(self.log))) if self.log[at] is self._seen[shown])

    def _show_form(self, user):
        blocks = user.modal["blocks"]
        title = "" if blocks[0]["type"] == "header" else f"{user.modal['title']['text']}\n"
        self.log.append(Seen(user.name, title + slack_blocks.text(blocks)))

    def _check(self):
        breaches = self.slack.breaches[:]
        self.slack.breaches.clear()
        assert not breaches, "\n".join(breaches)
