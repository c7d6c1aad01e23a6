"""Turns Slack's events into the core's.

Bolt acknowledges an event when its listener returns, and each returns once the event's effect is saved.
So Slack sends again whatever a killed process had not saved.
"""

import asyncio
import logging
import re
from collections.abc import Awaitable, Callable, Coroutine
from contextlib import suppress
from functools import partial
from typing import Any

from msgspec import json
from msgspec.structs import replace
from slack_bolt import BoltResponse
from slack_bolt.async_app import AsyncAck, AsyncApp, AsyncBoltContext

from adapters.for_platforms import Parlor, Person, Reply, Request, at_most, home, is_plain, notice, pressed
from adapters.slack import ids, incoming, render
from adapters.slack.api import FAILURES
from adapters.slack.ids import Json
from adapters.slack.platform import SlackPlatform
from adapters.slack.replies import HOME, OpenForm, Origin, Replies
from adapters.slack.workspaces import Workspaces

log = logging.getLogger(__name__)

ACK_SECONDS = 2  # Slack never repeats a command or a press, and after 3 it shows the person an error.
_ANYTHING = re.compile("")
_Handler = Callable[[str, Json], Coroutine[Any, Any, None]]


class Listeners:
    def __init__(
        self, parlor: Parlor, platform: SlackPlatform, replies: Replies, workspaces: Workspaces
    ) -> None:
        self._parlor = parlor
        self._platform = platform
        self._people = platform.people
        self._replies = replies
        self._workspaces = workspaces

    def attach(self, app: AsyncApp) -> None:
        app.use(_notice_dropped_events)
        app.event(_ANYTHING)(self._listener(self._event))
        app.command(_ANYTHING)(self._listener(self._command))
        app.action(_ANYTHING)(self._listener(self._action))
        app.view(_ANYTHING)(self._listener(self._submission))

    def _listener(self, handle: _Handler) -> Callable[..., Coroutine[Any, Any, None]]:
        async def listen(ack: AsyncAck, body: Json, context: AsyncBoltContext) -> None:
            handling = self._parlor.tasks.spawn(handle(self._workspaces.team(context.team_id), body))
            if "event" in body:
                await asyncio.shield(handling)
            else:
                await at_most(self._parlor.clock, ACK_SECONDS, handling)
            await ack()

        return listen

    async def _event(self, team: str, body: Json) -> None:
        event = body["event"]
        match event:
            case {"type": "message", "channel_type": "im"}:
                await self._dm(team, event)
            case {"type": "app_home_opened", "tab": "home"}:
                self._parlor.tasks.spawn(self._home(Origin(team, event["user"])))
            case {"type": "app_home_opened", "tab": "messages", "user": user, "channel": channel}:
                self._parlor.tasks.spawn(self._greet(ids.person_id(team, user), channel))
            case {"type": "user_change", "user": user}:
                await self._user_changed(team, user)
            case {"type": "app_uninstalled"} | {"type": "tokens_revoked", "tokens": {"bot": [_, *_]}}:
                await self._workspaces.removed(team, body["event_time"])

    async def _dm(self, team: str, event: Json) -> None:
        changed_at: float | None
        match event:
            case {"subtype": "message_deleted"} | {"message": {"subtype": "tombstone"}}:
                dm, changed_at, deleted = event.get("previous_message", {}), float(event["event_ts"]), True
            case {"subtype": "message_changed", "message": dm}:
                if "edited" not in dm or dm.get("text") == event.get("previous_message", {}).get("text"):
                    return  # A link's preview, or a reply in its thread.
                changed_at, deleted = float(event["event_ts"]), False
            case _:
                dm, changed_at, deleted = event, None, False
        if incoming.is_players(dm):
            unnamed = Person(ids.person_id(team, dm["user"]), "")
            message = incoming.message(unnamed, event["channel"], dm, changed_at, deleted=deleted)
            # Only a command has a use for the name.
            profile = await self._people.profile(team, dm["user"], refresh=not is_plain(message))
            self._platform.dms.known[unnamed.id] = event["channel"]
            await self._parlor.message(replace(message, person=profile.person, timezone=profile.timezone))

    async def _command(self, team: str, body: Json) -> None:
        origin = Origin(team, body["user_id"], body["channel_id"], response_url=body["response_url"])
        at, text = self._parlor.clock.now(), incoming.typed(body.get("text", ""), team)
        line = f"{body['command']} {await self._people.with_names(text)}"
        await self._ask(origin, body, partial(Request, line=line), at)

    async def _action(self, team: str, body: Json) -> None:
        (pushed,), container = body["actions"], body["container"]
        channel = container.get("channel_id")
        private = container.get("is_ephemeral") or (channel and ids.is_dm(channel))
        own_message = container["message_ts"] if private else None
        thread = render.thread_of(pushed["block_id"])
        origin = Origin(team, body["user"]["id"], channel, thread, body.get("response_url"), own_message)
        kind, _, detail = pushed["action_id"].partition(" ")
        ask = partial(self._ask, origin, body, at=float(pushed["action_ts"]))
        if kind == render.MENU:
            await ask(partial(pressed, detail, pushed["selected_option"]["value"]))
        elif kind == render.CONFIRM and (ticked := _ticked(body)):
            await ask(partial(pressed, pushed["value"], ticked))
        elif kind == render.CONFIRM:
            self._parlor.tasks.spawn(
                self._replies.give(origin, Reply(notice("Pick from the menu first.")), None)
            )
        elif kind == render.BUTTON and pushed["value"] == HOME:
            self._parlor.tasks.spawn(self._home(origin))
        elif kind == render.BUTTON:
            await ask(partial(pressed, pushed["value"]))

    async def _submission(self, _team: str, body: Json) -> None:
        view = body["view"]
        form = json.decode(view["private_metadata"], type=OpenForm)
        text = view["state"]["values"][render.TEXT_BOX][render.TEXT_BOX].get("value") or ""
        await self._ask(form.origin, body, partial(pressed, form.action, text), self._parlor.clock.now())

    async def _ask(self, origin: Origin, body: Json, request: Callable[..., Request], at: float) -> None:
        team, parlor = origin.team, self._parlor
        channel = origin.channel if origin.channel and not ids.is_dm(origin.channel) else None
        username = body.get("user_name") or body.get("user", {}).get("username", "")
        # Pressing the bot's own message in a channel needs no check, and may have a form to open in time.
        unsure = "command" in body or origin.own_message
        profile, obstacle = await asyncio.gather(
            self._people.profile(team, origin.user, username),
            self._obstacle(team, channel if unsure else None),
        )
        answer = await parlor.request(
            request(
                key=body["view"]["id"] if body.get("type") == "view_submission" else body["trigger_id"],
                at=at,
                person=profile.person,
                server=ids.server_id(team),
                channel=channel and ids.channel_id(team, channel),
                role=profile.role,
                timezone=profile.timezone,
                obstacle=obstacle,
            )
        )
        parlor.tasks.spawn(self._replies.give(origin, answer, body.get("trigger_id")))

    async def _obstacle(self, team: str, channel: str | None) -> str | None:
        if channel is None:
            return None
        asking = self._parlor.tasks.spawn(self._platform.channels.obstacle(team, channel))
        await at_most(self._parlor.clock, 1, asking)
        return asking.result() if asking.done() else None

    async def _user_changed(self, team: str, user: Json) -> None:
        if profile := self._people.changed(team, user):
            await self._parlor.renamed(ids.server_id(team), profile.person)
            await self._parlor.role_changed(ids.server_id(team), profile.person.id, profile.role)

    async def _greet(self, person: str, channel: str) -> None:
        """Welcomes someone who opens an empty DM. Only OAuth tells the bot that it has been installed."""
        with suppress(*FAILURES):
            if await self._platform.dms.is_unused(person, channel):
                await self._parlor.greet(person)

    async def _home(self, origin: Origin) -> None:
        profile = await self._people.profile(origin.team, origin.user)
        server = ids.server_id(origin.team)
        view = partial(home, server=server, person=profile.person.id, role=profile.role)
        await self._replies.show_home(origin, await self._parlor.engine.run(view, about=server))


async def _notice_dropped_events(body: Json, next_: Callable[[], Awaitable[BoltResponse]]) -> BoltResponse:
    """Slack's `app_rate_limited` is not wrapped as other events are, so no listener can match it."""
    if body.get("type") != "app_rate_limited":
        return await next_()
    log.error("Slack is dropping DMs from %s, which is past 30,000 events an hour.", body.get("team_id"))
    return BoltResponse(status=200)


def _ticked(body: Json) -> str:
    blocks = (body.get("view") or body).get("state", {}).get("values", {}).values()
    menus = [block[render.TICKING] for block in blocks if render.TICKING in block]
    return " ".join(option["value"] for menu in menus for option in menu.get("selected_options") or ())
