"""The terminal table, with ways to fail as a chat platform does."""

from contextlib import AsyncExitStack

from adapters.terminal.render import as_text
from adapters.terminal.room import CHANNEL, Room
from adapters.wiring import open_parlor
from bot.chat.platform import Undeliverable
from bot.chat.screen import mentioned
from tests.rigs.base import Rig, Seen


class FallibleRoom(Room):
    def __init__(self, clock, show):
        super().__init__(clock, show)
        self.shut = set()
        self.dms = {}

    async def send(self, post, nonce, parent):
        if post.to in self.shut:
            raise Undeliverable("I cannot post in that channel.")
        return await super().send(post, nonce, parent)

    async def edit(self, post, message):
        if post.to in self.shut:
            raise Undeliverable("I cannot post in that channel.")
        await super().edit(post, message)

    async def history(self, person, since):
        kept = (dm for dm in self.dms.values() if dm.text is not None)
        return [dm for dm in kept if dm.person.id == person.id and dm.sent_at >= since]


class _Relay:
    """Stands between the room and the bot, so that a DM can be sent while the bot is down."""

    def __init__(self, rig):
        self._rig = rig

    async def message(self, message):
        self._rig.room.dms[message.id] = message
        if self._rig.parlor:
            await self._rig.parlor.message(message)

    def __getattr__(self, name):
        return getattr(self._rig.parlor, name)


class TerminalRig(Rig):
    def __init__(self, settings, seed):
        super().__init__(settings, seed)
        self.room = FallibleRoom(self.clock, self._show)
        self.room.parlor = _Relay(self)
        self._running = AsyncExitStack()

    def _show(self, shown):
        screen = shown.screen
        labels = tuple(button.label for row in screen.buttons for button in row)
        to = shown.viewer.name if shown.viewer else "channel"
        alt = screen.picture.alt if screen.picture else None
        notified = shown.came_as == "post" and not shown.silent and (shown.in_dm or not shown.viewer)
        mention = mentioned(screen) if notified and shown.id else None
        self.log.append(
            Seen(
                to, as_text(screen, self.clock.now()), labels, alt,
                new=shown.came_as in ("post", "reply") and bool(shown.id),
                notified=notified and bool(shown.id),
                in_dm=shown.in_dm,
                pinged=(mention.text,) if mention else (),
                links=tuple(button.url for row in screen.buttons for button in row if button.url),
                file=screen.file and (screen.file.name, screen.file.text),
            )
        )  # fmt: skip

    async def settle(self):
        if self.parlor:
            await self.parlor.tasks.settle()

    async def start(self):
        opening = open_parlor(self.settings, self.room, self.clock, self.new_seed)
        self.parlor = await self._running.enter_async_context(opening)
        await self.parlor.start()
        await self.parlor.connected()

    async def stop(self):
        await self._running.aclose()
        self.parlor = None

    async def command(self, name, line):
        await self.room.command(self.room.person(name), line)

    async def dm(self, name, text):
        await self.room.dm(self.room.person(name), text)

    async def edit(self, name, text):
        await self.room.change_dm(self.room.person(name), text)

    async def delete(self, name, _text):
        await self.room.change_dm(self.room.person(name), None)

    async def press(self, name, label):
        await self.room.press(self.room.person(name), label)

    async def form(self, name, text):
        await self.room.fill_in(self.room.person(name), text)

    async def pick(self, name, values):
        await self.room.pick(self.room.person(name), values)

    def shut(self, name):
        self.room.shut.add(CHANNEL if name == "channel" else self.room.person_named(name).id)
