"""The real discord.py client and our adapter, under simcord."""

import asyncio
from contextlib import AsyncExitStack, asynccontextmanager
from functools import wraps
from pathlib import Path
from tempfile import TemporaryDirectory
from types import SimpleNamespace

import discord
from simcord.backend.models import Overwrite
from simcord.enums import OverwriteType
from simcord.results import ResponseMessage

from adapters.config import load_settings
from adapters.discord import permissions, render
from adapters.discord.client import DiscordBot
from adapters.wiring import open_parlor
from bot.chat.events import Person
from bot.commands.parsing import find_command, read_options
from games.common import Refusal
from tests.rigs import discord_reading as reading
from tests.rigs.base import START, Rig, Seen
from tests.rigs.discord_sim import OwnedClock, Sim, refusal

_PEOPLE = discord.Permissions(view_channel=True, read_message_history=True, use_application_commands=True)


@asynccontextmanager
async def opened(config="", seed=1):
    """A rig with a database of its own, for use outside pytest."""
    with TemporaryDirectory() as folder:
        path = Path(folder, "config.toml")
        await asyncio.to_thread(path.write_text, config)
        settings = load_settings(path)
        settings.database.url = f"sqlite:///{folder}/wordparlor.db"
        rig = DiscordRig(settings, seed)
        await rig.start()
        try:
            yield rig
        finally:
            await rig.close()


class _Bot(DiscordBot):
    async def login(self, token):
        self.sim.intercept()
        await super().login(token)


class DiscordRig(Rig):
    def __init__(self, settings, seed):
        super().__init__(settings, seed)
        self.clock = OwnedClock(START)
        self.sim = self.bot = None
        self.members = {}
        self.shown = {}  # The bot's messages by id, the latest to change last.
        self.unanswered = []
        self._forms = {}
        self._last_dm = {}
        self._moderated = False
        self._running = AsyncExitStack()

    async def start(self):
        self.bot = _Bot(self.clock)
        opening = open_parlor(self.settings, self.bot.platform, self.bot.clock, self.new_seed)
        self.parlor = self.bot.parlor = await self._running.enter_async_context(opening)
        self._running.push_async_callback(self.bot.close)
        first = self.sim is None
        if first:
            self._build_world()
        self.bot.sim = self.sim
        await (self.sim.start() if first else self.sim.restart_bot(self.bot))

    async def stop(self):
        await self._running.aclose()
        self.parlor = None

    async def close(self):
        await self.stop()
        await self.sim.shutdown()
        self._check()

    async def settle(self):
        await self.sim.settle()
        if self.parlor and not self.sim.hanging:  # For work that a test began by calling the core itself.
            await self.parlor.tasks.settle()
        self._check()

    def member(self, name):
        key = name.casefold()
        if key not in self.members:
            self.members[key] = self.guild.add_member(self.sim.create_user(name), roles=[self._people])
        return self.members[key]

    def role(self, name):
        """Roles exist once named, and anyone may mention them."""
        if name == "everyone":
            return self.guild.default_role
        return self.guild.roles.get(name) or self.guild.create_role(name, mentionable=True)

    def reactions(self, name):
        """The bot's reaction to each DM of theirs, or "" for none."""
        member = self.member(name)
        dms = self.sim.backend.messages[member.user.dm_channel.id].values()
        return ["".join(each.emoji for each in dm.reactions) for dm in dms if dm.author_id == member.id]

    def _named(self, named):
        return self.role(named.name.removeprefix("@")) if named.id == "role" else self.member(named.name)

    async def command(self, name, line):
        member = self._actor(name)
        try:
            group, command, rest = find_command(self.parlor.services.groups, line)
            given = read_options(command, rest, {}, lambda text: None, lambda text: Person("role", text))
        except Refusal as reason:
            raise AssertionError(f"Discord's client cannot send “{line}”: {reason}") from None
        options = {key: self._named(v) if isinstance(v, Person) else v for key, v in given.items()}
        self._answered(member, await member.slash(self.channel, f"{group.name} {command.name}", **options))

    async def dm(self, name, text):
        if len(text) > 2000:  # As Discord's client sends a long paste.
            await self.dm_files(name, {"message.txt": text.encode()})
        else:
            member = self._actor(name)
            self._last_dm[member.id] = await member.send_dm(text)

    async def dm_files(self, name, files, text="", **details):
        """`files` are their contents by name, and `details` are fields of each attachment."""
        member = self._actor(name)
        stored = self.sim.backend.store_attachments(member.user.dm_channel.id, list(files.items()))
        self._last_dm[member.id] = await member.send_dm(text, attachments=[each | details for each in stored])

    async def forward(self, name, text="", files=()):
        """Forwards to the bot something that they wrote in the channel."""
        member, backend = self._actor(name), self.sim.backend
        stored = backend.store_attachments(self.channel.id, list(dict(files).items()))
        source = backend.create_message(self.channel.id, member.id, text, attachments=stored)
        reference = {"type": 1, "channel_id": self.channel.id, "message_id": source.id}
        backend.create_message(member.user.dm_channel.id, member.id, reference=reference)

    async def edit(self, name, text):
        user, clock = self._actor(name).user, self.sim.backend.clock
        message = self.sim.backend.get_message(user.dm_channel.id, self._last_dm[user.id].id)
        # Two edits at one instant of a scripted clock must still differ.
        ahead = clock.ahead
        while message.edited_timestamp and clock.now().isoformat() <= message.edited_timestamp:
            clock.ahead += 1e-6
        self.sim.backend.edit_message(message.channel_id, message.id, {"content": text})
        clock.ahead = ahead

    async def delete(self, name, _text):
        user = self._actor(name).user
        await user.delete(self._last_dm[user.id])

    async def press(self, name, label):
        member, wanted = self._actor(name), label.casefold()
        found = [(button, message) for message in self.visible(name) for button in reading.buttons(message)]
        matches = [pair for pair in found if pair[0]["label"].casefold() == wanted] or [
            pair for pair in found if pair[0]["label"].casefold().startswith(wanted)
        ]
        if not (wanted and matches):
            raise Refusal(f"{name} can see no button called “{label}”.")
        button, message = matches[0]
        if "url" in button:  # It opens a browser, and the bot hears nothing.
            return
        actor = self._at(member, message)
        self._answered(
            actor, await actor.click(ResponseMessage(self.sim, message), custom_id=button["custom_id"])
        )

    async def form(self, name, text):
        member = self._actor(name)
        if not self.has_form(name):
            raise Refusal(f"{name} has no form open. Press its button first.")
        actor, opened = self._forms.pop(member.id)
        self._answered(actor, await actor.submit_modal(opened, {render.TEXT_BOX: text}))

    async def pick(self, name, values):
        member = self._actor(name)
        message = next((message for message in self.visible(name) if reading.menus(message)), None)
        if message is None:
            raise Refusal(f"{name} can see no menu.")
        actor = self._at(member, message)
        self._answered(actor, await actor.select(ResponseMessage(self.sim, message), values.split()))

    def shut(self, name):
        if name == "channel":
            self.sim.fail(f"* /channels/{self.channel.id}/messages*", refusal(403, 50013), times=float("inf"))
        else:
            dms = self.member(name).user.dm_channel.id
            self.sim.fail(f"P* /channels/{dms}/messages*", refusal(403, 50007), times=float("inf"))

    def has_form(self, name):
        return self.member(name).id in self._forms

    def deny(self, *names):
        """Takes these permissions from the bot in the channel."""
        denied = discord.Permissions(**dict.fromkeys(names, True)).value
        bot = self.sim.backend.bot_user.id
        self.sim.backend.set_overwrite(self.channel.id, Overwrite(bot, OverwriteType.MEMBER, deny=denied))

    def visible(self, name):
        """Newest first."""
        member, there = self.member(name), self.sim.backend.messages
        kept = (m for m in reversed(self.shown.values()) if m.id in there.get(m.channel_id, ()))
        return [
            m
            for m in kept
            if self._viewer(m) == member.name or (self._viewer(m) == "channel" and self._is_here(m))
        ]

    def _build_world(self):
        self.sim = Sim(self.bot, self.clock)
        self.guild = self.sim.create_guild("Parlor")
        self.channel = self.guild.create_text_channel("games")
        self._people = self.guild.create_role("people", permissions=_PEOPLE)
        self._moderators = self.guild.create_role("mods", permissions=discord.Permissions(manage_guild=True))
        backend = self.sim.backend
        # The bot holds what its invite link asks for, and no more.
        roles = backend.guilds[self.guild.id].roles
        roles[self.guild.id].permissions = 0
        roles[self.guild.roles[backend.bot_user.name].id].permissions = permissions.ASKED_FOR.value
        backend.commit_message = self._watched(backend.commit_message)
        backend.edit_message = self._watched(backend.edit_message)

    def _watched(self, change):
        @wraps(change)
        def watched(*args, **kwargs):
            message = change(*args, **kwargs)
            loading = discord.MessageFlags._from_value(message.flags).loading
            by_discord = message.type == discord.MessageType.thread_created.value
            if message.author_id == self.sim.backend.bot_user.id and not (loading or by_discord):
                new = self.shown.pop(message.id, None) is None
                self.shown[message.id] = message
                self.sim.flaws += reading.flaws(message)
                self.log.append(self._seen(message, new=new))
            return message

        return watched

    def _seen(self, message, *, new):
        """Neither an edit nor the answer to an interaction notifies anyone."""
        backend, buttons = self.sim.backend, reading.buttons(message)
        silent = discord.MessageFlags._from_value(message.flags).suppress_notifications
        notified = new and not (silent or message.interaction_metadata)
        download = next((each for each in message.attachments if not each["filename"].endswith(".png")), None)
        return Seen(
            self._viewer(message),
            reading.text(message, self.clock.now(), self._name_of),
            tuple(button["label"] for button in buttons),
            next((each["description"] for each in message.attachments if each is not download), None),
            new=new,
            notified=notified,
            in_dm=backend.channels[message.channel_id].guild_id is None,
            in_thread=backend.channels[message.channel_id].is_thread,
            pinged=tuple(map(self._name_of, message.ping_user_ids + message.ping_role_ids)) if new else (),
            links=tuple(button["url"] for button in buttons if "url" in button),
            file=download and (download["filename"], backend.cdn.get(download["url"]).decode()),
        )

    def _name_of(self, snowflake):
        backend = self.sim.backend
        named = backend.users.get(snowflake) or backend.guilds[self.guild.id].roles.get(snowflake)
        return named.name if named else "unknown-user"

    def _is_here(self, message):
        """Whether it is in the channel, or in a thread that the bot has started there."""
        channel = self.sim.backend.channels[message.channel_id]
        own_thread = channel.is_thread and channel.owner_id == self.sim.backend.bot_user.id
        return self.channel.id == (channel.parent_id if own_thread else channel.id)

    def _viewer(self, message):
        backend = self.sim.backend
        if message.is_ephemeral:
            return backend.users[int(message.interaction_metadata["user"]["id"])].name
        recipients = backend.channels[message.channel_id].recipient_ids
        return backend.users[recipients[0]].name if recipients else "channel"

    def _actor(self, name):
        member = self.member(name)
        if not self._moderated:
            self._moderated = True
            self.sim.backend.add_member_role(self.guild.id, member.id, self._moderators.id)
        return member

    def _at(self, member, message):
        return member if self.sim.backend.channels[message.channel_id].guild_id else member.user

    def _answered(self, actor, result):
        self.unanswered.append(result)
        if modal := result.modal:
            self._forms[actor.id] = actor, result
            *above, field = modal["components"]
            typed = field["component"].get("value") or ""
            body = [
                reading.text(
                    SimpleNamespace(content=each["content"], components=[]), self.clock.now(), self._name_of
                )
                for each in above
            ]
            self.log.append(
                Seen(actor.name, "\n".join([modal["title"], *body, f"{field['label']}: {typed}"]))
            )

    def _check(self):
        if self.sim.errors_since(self.sim._errors_acknowledged):
            self.sim.raise_errors()
        if not self.sim.hanging:
            self.sim.flaws += [
                "an interaction got no answer" for result in self.unanswered if not result.acknowledged
            ]
            self.unanswered.clear()
        flaws, self.sim.flaws = self.sim.flaws, []
        assert not flaws, flaws
