"""Slash commands, buttons, menus and forms: each becomes a request, and gets its reply within 3 seconds."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any, NamedTuple
from weakref import WeakValueDictionary

import discord
from cachetools import TLRUCache

from adapters.discord import commands, errors, ids, permissions, pictures, render, roles
from adapters.for_platforms import Clock, Form, MessageGone, Reply, Request, Screen, notice, pressed, within

Place = tuple[str, str | None]  # A person and a channel.

EPHEMERAL = "ephemeral:"  # Starts the id of a follow-up.
DEFER_AFTER_SECONDS = 1.5
LAST_CHANCE_SECONDS = 2.2  # A picture that is still uploading by then gives way to its text.
_TOKEN_SECONDS = 14 * 60  # An interaction's token lasts 15 minutes.
_REMEMBERED = 20_000
_TOO_SLOW = Reply(notice("I was too slow to open the form. Please press the button again."))


def request_of(interaction: discord.Interaction) -> Request:
    guild, channel = interaction.guild_id, interaction.channel_id
    thread = interaction.channel if isinstance(interaction.channel, discord.Thread) else None
    if thread and interaction.client.user and thread.owner_id == interaction.client.user.id:
        channel, thread = thread.parent_id, None  # A game's own thread counts as its channel.
    origin: dict[str, Any] = {
        "key": str(interaction.id),
        "at": interaction.created_at.timestamp(),
        "person": ids.person(interaction.user),
        "server": guild and ids.server_id(guild),
        "channel": guild and channel and ids.channel_id(channel),
        "parent_channel": thread and ids.channel_id(thread.parent_id),
        "role": roles.of_sender(interaction),
        "obstacle": permissions.obstacle(interaction),
    }
    data: Any = interaction.data
    match interaction.type:
        case discord.InteractionType.application_command:
            line, given = commands.line_and_options(data)
            return Request(line=line, given=given, **origin)
        case discord.InteractionType.modal_submit:
            text = data["components"][-1]["component"].get("value") or ""
        case _:
            text = " ".join(data["values"]) if "values" in data else None
    try:
        return pressed(render.action_of(data["custom_id"]), text, **origin)
    except ValueError:  # A button left by another program that used this app.
        return Request(line=commands.HELP, **origin)


async def respond(
    interaction: discord.Interaction, request: Request, coming: Awaitable[Reply | Form], clock: Clock
) -> bool:
    """Sends the core's answer, after a deferral if that is slow. True if it was a message and not a form."""
    response, began = interaction.response, clock.now()
    private = interaction.guild_id is not None  # A DM is private already, and there a reply should last.
    # A reply is for one person, so it never replaces a message that the channel can see.
    source = interaction.message
    replaces = request.in_place and source is not None and (source.flags.ephemeral or not private)

    answering = asyncio.ensure_future(coming)
    with suppress(TimeoutError):
        async with within(clock, DEFER_AFTER_SECONDS):
            await asyncio.shield(answering)
    if not answering.done():
        await response.defer(ephemeral=private, thinking=not replaces)
    answer, deferred = await answering, response.is_done()
    if isinstance(answer, Form):
        if not deferred:
            await response.send_modal(render.modal(answer))
            return False
        answer = _TOO_SLOW
    if answer.screen.is_empty:
        await _acknowledge(interaction, thinking=deferred and not replaces)
        return True
    view = render.components(answer.screen)
    # After a deferral the answer edits the "thinking" message, or the button's own if it is to replace it.
    fills_deferral = deferred and (answer.in_place or not replaces)
    replaces = replaces and answer.in_place

    def give(text: str, files: list[discord.File]) -> Awaitable[object]:
        if fills_deferral:
            return interaction.edit_original_response(content=text, view=view, attachments=files)
        if replaces:
            return response.edit_message(content=text, view=view, attachments=files)
        send = interaction.followup.send if deferred else response.send_message
        return send(text, view=view, files=files, ephemeral=private)

    deadline = None if deferred else began + LAST_CHANCE_SECONDS
    try:
        await pictures.send_with(answer.screen, give, clock, deadline)
    except discord.HTTPException as error:
        if error.code != errors.ANSWERED_ALREADY:  # A slow picture got there after all.
            raise
    return True


async def _acknowledge(interaction: discord.Interaction, *, thinking: bool) -> None:
    """Answers with no message. A command, unlike a press, has to have one, which is then deleted."""
    if not interaction.response.is_done():
        thinking = interaction.message is None
        await interaction.response.defer(ephemeral=True, thinking=thinking)
    if thinking:
        await interaction.delete_original_response()


class _Token(NamedTuple):
    """The right to follow up one interaction, and to edit those follow-ups."""

    webhook: discord.Webhook
    expires: float


class EphemeralReplies:
    """Posts in a channel for one person alone, which Discord allows only as follow-ups to a recent reply.

    These calls do not count towards the bot's rate limit.
    """

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._replying: WeakValueDictionary[Place, asyncio.Task[object]] = WeakValueDictionary()
        self._by_place = TLRUCache[Place, _Token](_REMEMBERED, _expiry, clock.now)
        self._by_message = TLRUCache[str, _Token](_REMEMBERED, _expiry, clock.now)

    def replying(self, place: Place) -> None:
        """Notes that the calling task is answering an interaction, so that `send` waits for that reply."""
        if task := asyncio.current_task():
            self._replying[place] = task

    def replied(self, place: Place, followup: discord.Webhook) -> None:
        self._by_place[place] = _Token(followup, self._clock.now() + _TOKEN_SECONDS)

    async def send(self, place: Place, screen: Screen) -> str | None:
        """The message's id. None if the person has had no reply there that can still be followed up."""
        if reply := self._replying.get(place):
            await asyncio.wait([reply])
        if (token := self._by_place.get(place)) is None:
            return None
        view = render.components(screen)
        sent = await self._with_token(
            screen,
            lambda text, files: token.webhook.send(text, view=view, files=files, ephemeral=True, wait=True),
        )
        if sent is None:
            return None
        self._by_message[message := f"{EPHEMERAL}{sent.id}"] = token
        return message

    async def edit(self, message: str, screen: Screen) -> None:
        token, view = self._by_message.get(message), render.components(screen)
        target = int(message.removeprefix(EPHEMERAL))
        if token is None or not await self._with_token(
            screen,
            lambda text, files: token.webhook.edit_message(
                target, content=text, view=view, attachments=files
            ),
        ):
            raise MessageGone

    async def _with_token(
        self, screen: Screen, call: Callable[[str, list[discord.File]], Awaitable[discord.WebhookMessage]]
    ) -> discord.WebhookMessage | None:
        """None if Discord refuses the call for good."""
        try:
            return await pictures.send_with(screen, call, self._clock)
        except discord.HTTPException as error:
            if error.status != 401 and errors.is_temporary(error):  # A 401 here means an expired token.
                raise
            return None


def _expiry(_key: object, token: _Token, _now: float) -> float:
    return token.expires
