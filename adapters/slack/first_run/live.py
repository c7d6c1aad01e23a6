"""A Slack channel for `wordparlor doctor --live`.

The app has no scope that reads a channel, so a message is read back from Slack's answer to the post or edit.
"""

import json
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import asynccontextmanager
from functools import partial

from adapters.for_platforms import (
    Form,
    Group,
    LiveChannel,
    NamedChannel,
    Refusal,
    Screen,
    Settings,
    Skipped,
    TryLater,
    Unanswered,
    page_address,
    sleep,
)
from adapters.slack import render, web
from adapters.slack.api import EDIT, POST, Api, Refused, Unreachable, open_api
from adapters.slack.doctor import saved_tokens
from adapters.slack.ids import Json
from adapters.slack.pictures import Links
from adapters.slack.platform import CHANNEL_REASONS
from adapters.slack.settings import SlackSettings, mode_of
from adapters.slack.token_keys import TokenKeys

_TEAM = ""  # Stands for the workspace in `Api`, which has only the one token here.
_TRIES = 4  # Of a call that gets a 429.
_GONE = ("message_not_found", "file_not_found", "file_deleted")


@asynccontextmanager
async def open_live(settings: Settings, named: NamedChannel) -> AsyncIterator[LiveChannel]:
    token = await _token(settings, named)
    async with open_api() as api:
        api.tokens = _OneToken(token)
        page = settings.web.public_url and page_address(settings.web.public_url)
        links = web.picture_links(settings, api.clock, page)
        yield _LiveSlack(api, named.id or f"#{named.name}".lower(), links)


async def _token(settings: Settings, named: NamedChannel) -> str:
    slack = settings.section(SlackSettings)
    if mode_of(slack) != "oauth":
        return slack.bot_token
    saved = await saved_tokens(settings.database.url)
    found = [token for team, token in saved.items() if named.server in (None, team)]
    if len(found) > 1:
        raise Refusal(
            "The app is in several workspaces. Open the channel in a browser, and give the address "
            "that starts with https://app.slack.com/client/."
        )
    if not (found and (token := TokenKeys(slack).decrypt(found[0]))):
        raise Refusal("There is no token for that workspace. Install the app there first.")
    return token


class _OneToken:
    def __init__(self, token: str) -> None:
        self._token = token

    async def token(self, team: str) -> str:
        return self._token

    async def refused(self, team: str, token: str, code: str) -> None:
        pass


class _LiveSlack(LiveChannel):
    by_eye = (
        "With the bot running, /wow help answers, and the app's Home tab shows the games.",
        "/wow start in a channel without the bot says how to invite it.",
        "In /woker start draw, My cards has a menu whose Confirm exchanges the cards that you picked.",
        "In a game, a short snippet of words sent by DM is read.",
    )

    def __init__(self, api: Api, channel: str, links: Links | None) -> None:
        super().__init__(api.clock)
        self._api = api
        self._channel = channel
        self._links = links

    async def try_commands(self, groups: Sequence[Group]) -> None:
        raise Skipped("They are in the app's manifest, which Slack does not let a bot read.")

    async def try_form(self, form: Form) -> None:
        await self._call("blocks.validate", view=json.dumps(render.modal(form, "test", self.clock.now())))

    async def post(self, screen: Screen, under: str | None = None) -> str:
        if file := screen.file:  # Shared to no channel, where deleting it would leave a notice.
            sent = await self._patiently(partial(self._api.upload, _TEAM, file.name, file.text.encode()))
            self.made.append(("the file test.txt", partial(self._call, "files.delete", file=sent)))
        content = render.message(screen, self.clock.now(), under)
        if picture := screen.picture:
            if not (link := self._links and self._links.to(picture)):
                raise Skipped("With no public address, games on Slack are played in text.")
            content = render.with_image(content, picture.alt, link)
        answer = await self._call(POST, channel=self._channel, thread_ts=under, **render.AS_TYPED, **content)
        self._channel, ts = answer["channel"], str(answer["ts"])  # Only a post takes a channel's name.
        self.made.append(("a test message", partial(self._call, "chat.delete", channel=self._channel, ts=ts)))
        _read_back(answer, content, under)
        return ts

    async def edit(self, message: str, screen: Screen) -> None:
        content = render.message(screen, self.clock.now())
        _read_back(await self._call(EDIT, channel=self._channel, ts=message, **content), content)

    async def _call(self, method: str, **arguments: object) -> Json:
        try:
            return await self._patiently(partial(self._api.call, _TEAM, method, **arguments))
        except _Rejected as refusal:
            if method.endswith(".delete") and refusal.code in _GONE:
                return {}
            if refusal.code == "invalid_blocks" and "image_url" in str(arguments):
                raise Refusal(
                    "Slack could not fetch it. Check that the bot is running, and that its public address "
                    "passes /slack/pictures/ on to it."
                ) from None
            raise

    async def _patiently[T](self, call: Callable[[], Awaitable[T]]) -> T:
        for _ in range(_TRIES):
            try:
                return await call()
            except TryLater as later:
                await sleep(self.clock, later.seconds)
            except Refused as refusal:
                raise _Rejected(refusal.code) from None
            except Unreachable as error:
                raise Unanswered("Slack", error) from None
        raise Refusal("Slack keeps answering that calls come too fast. Try again in a few minutes.")


class _Rejected(Refusal):
    def __init__(self, code: str) -> None:
        advice = CHANNEL_REASONS.get(code, "").format(bot="wordparlor")
        super().__init__(f"Slack answered {code}. {advice}".strip())
        self.code = code


def _read_back(answer: Json, content: Json, thread: str | None = None) -> None:
    """Slack rewrites the insides of blocks, so only their kinds are compared."""
    held = answer.get("message", {})
    if [block["type"] for block in held.get("blocks", ())] != [block["type"] for block in content["blocks"]]:
        raise Refusal("Slack holds other blocks than it was sent.")
    if thread and held.get("thread_ts") != thread:
        raise Refusal("Slack put the message outside the thread.")
