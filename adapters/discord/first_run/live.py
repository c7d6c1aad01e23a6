"""A Discord channel for `wordparlor doctor --live`."""

import asyncio
import secrets
from collections.abc import AsyncIterator, Iterator, Sequence
from contextlib import asynccontextmanager, contextmanager, suppress
from functools import partial
from typing import Any

import aiohttp
import discord

from adapters.discord import commands, errors, internals, permissions, pictures, render
from adapters.discord.doctor import logged_in
from adapters.discord.serve import token_of
from adapters.for_platforms import (
    PATIENCE_SECONDS,
    Form,
    Group,
    LiveChannel,
    NamedChannel,
    PlatformClock,
    Refusal,
    Screen,
    Settings,
    Skipped,
    SystemClock,
    Unanswered,
    art,
    beside_picture,
    follow_date_header,
)

_MOST_SERVERS_SEARCHED = 10
_THREAD_NAME = "wordparlor test"
_BY_LINK = "Right-click the channel, choose Copy Link, and give that."
_ADVICE = {
    errors.UNKNOWN_CHANNEL: _BY_LINK,
    permissions.MISSING_ACCESS: "Invite the bot to that server, and let it view the channel.",
    errors.MISSING_PERMISSIONS: "The bot needs Send Messages and Send Messages in Threads there.",
}

type _Channel = discord.TextChannel | discord.VoiceChannel | discord.Thread


@asynccontextmanager
async def open_live(settings: Settings, named: NamedChannel) -> AsyncIterator[LiveChannel]:
    clock, trace = PlatformClock(SystemClock()), aiohttp.TraceConfig()
    follow_date_header(trace, clock)
    pictures.time_uploads(trace)
    async with logged_in(token_of(settings), trace=trace) as client:
        internals.adjust_http(client)
        with _explained():
            async with asyncio.timeout(3 * PATIENCE_SECONDS):
                channel = await client.fetch_channel(int(named.id or await _id_of(client, named.name or "")))
        if not isinstance(channel, discord.TextChannel | discord.VoiceChannel | discord.Thread):
            raise Refusal("That is not a channel in which games can be played. Name a text channel.")
        yield _LiveDiscord(client, channel, clock)


async def _id_of(client: discord.Client, name: str) -> int:
    servers = [
        each async for each in client.fetch_guilds(limit=_MOST_SERVERS_SEARCHED + 1, with_counts=False)
    ]
    if len(servers) > _MOST_SERVERS_SEARCHED:
        raise Refusal(f"The bot is in too many servers to find a channel by its name. {_BY_LINK}")
    found = [
        channel.id
        for server in servers
        for channel in await server.fetch_channels()
        if isinstance(channel, discord.TextChannel) and channel.name.casefold() == name.casefold()
    ]
    if not found:
        raise Refusal(f"The bot's servers have no text channel of that name. {_BY_LINK}")
    if len(found) > 1:
        raise Refusal(f"Several channels have that name. {_BY_LINK}")
    return found[0]


class _LiveDiscord(LiveChannel):
    by_eye = (
        "The countdown in the test of text runs by itself.",
        "With the bot running, /wow start is offered, Enter words opens a form, and DMs are answered.",
    )

    def __init__(self, client: discord.Client, channel: _Channel, clock: PlatformClock) -> None:
        super().__init__(clock)
        self._client = client
        self._channel = channel

    async def try_commands(self, groups: Sequence[Group]) -> None:
        """A command that Discord does not hold in this form is added under another name, and deleted."""
        with _explained():
            held = [*map(_outline, await internals.declared_commands(self._client))]
            for command in commands.declarations(groups):
                if _outline(command) in held:
                    continue
                renamed = command | {"name": f"{command['name']}-doctor-test"}
                taken = await internals.add_command(self._client, renamed)
                delete = partial(self._delete_command, taken["id"])
                self.made.append(("a test command, which also goes when the bot next starts", delete))
                await delete()  # At once, since every server can see it.
                self.made.pop()
                if _outline(taken) != _outline(renamed):
                    raise Refusal(f"Discord kept other options for /{command['name']} than it was sent.")

    async def try_form(self, form: Form) -> None:
        raise Skipped("Discord takes a form only as the answer to a person's press.")

    async def post(self, screen: Screen, under: str | None = None) -> str:
        if screen.picture and not art.png(screen.picture):
            raise Refusal("This machine could not draw the picture. Install wordparlor again.")
        with _explained():
            place = await self._start_thread(int(under)) if under else self._channel
            view, nonce = render.components(screen), secrets.token_hex(8)
            sent = await pictures.send_with(
                screen,
                lambda text, files: place.send(
                    text, view=view, files=files or discord.utils.MISSING, nonce=nonce, silent=True
                ),
                self.clock,
            )
            self.made.append(("a test message", partial(_delete, sent)))
            await _read_back(sent, screen)
        return str(sent.id)

    async def edit(self, message: str, screen: Screen) -> None:
        target = self._channel.get_partial_message(int(message))
        with _explained():
            edited = await target.edit(content=render.content(screen), view=render.components(screen))
            await _read_back(edited, screen)

    async def _start_thread(self, message: int) -> discord.PartialMessageable:
        if not isinstance(self._channel, discord.TextChannel):
            raise Skipped("No thread can be started in this kind of channel.")
        try:
            await internals.start_thread(
                self._client.get_partial_messageable(self._channel.id), message, _THREAD_NAME
            )
        except discord.Forbidden as error:
            if errors.is_temporary(error):
                raise
            raise Skipped(
                "The bot lacks Create Public Threads or Read Message History, so games stay in the channel."
            ) from None
        self.made.append(("the test thread", partial(self._remove_thread, message)))
        return self._client.get_partial_messageable(message)

    async def _remove_thread(self, thread_id: int) -> None:
        """Discord may have announced the thread in the channel, with a message in the bot's name."""
        with _explained(), suppress(discord.Forbidden):
            async for later in self._channel.history(after=discord.Object(thread_id)):
                if later.type is discord.MessageType.thread_created and later.content == _THREAD_NAME:
                    await _delete(later)
        with _explained(), suppress(discord.NotFound):
            thread = await self._client.fetch_channel(thread_id)
            assert isinstance(thread, discord.Thread)
            try:
                await thread.delete()
            except discord.Forbidden:
                await thread.edit(archived=True)  # Whoever started a thread may do that much.
                raise Skipped(
                    "The empty test thread is closed. To delete it takes Manage Threads, which the bot lacks."
                ) from None

    async def _delete_command(self, command: str) -> None:
        with _explained(), suppress(discord.NotFound):
            await internals.delete_command(self._client, command)


async def _delete(message: discord.Message) -> None:
    with _explained(), suppress(discord.NotFound):
        await message.delete()


async def _read_back(message: discord.Message, screen: Screen) -> None:
    try:
        message = await message.fetch()
    except discord.NotFound:
        raise Refusal("The message was deleted at once, perhaps by a moderation bot.") from None
    except discord.Forbidden:
        pass  # Without Read Message History, Discord's answer to the post or edit is all there is.
    if len(message.attachments) < bool(screen.picture) + bool(screen.file):
        raise Refusal(
            f"The text went alone. The bot needs Attach Files there, and an upload may take "
            f"{pictures.UPLOAD_SECONDS} seconds at most."
        )
    if message.content.split() != render.content(beside_picture(screen)).split():
        raise Refusal("Discord holds another text than it was sent.")
    held = sum(len(row.children) for row in message.components if isinstance(row, discord.ActionRow))
    if held != len(render.components(screen).children):
        raise Refusal("Discord holds other buttons or menus than it was sent.")


def _outline(command: dict[str, Any]) -> tuple[object, ...]:
    """A command or option, without the fields that Discord adds and the defaults that it leaves out."""
    return (
        *(command.get(field) for field in ("type", "name", "description", "min_value", "max_value")),
        bool(command.get("required")),
        [choice["value"] for choice in command.get("choices") or ()],
        [*map(_outline, command.get("options") or ())],
    )


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except errors.FAILED_CALL as error:
        if not isinstance(error, discord.HTTPException) or errors.is_temporary(error):
            raise Unanswered("Discord", error) from None
        said = " ".join(error.text.split())[:300].rstrip(".")
        raise Refusal(
            f"Discord answered {error.code}: {said}. {_ADVICE.get(error.code, '')}".strip()
        ) from None
