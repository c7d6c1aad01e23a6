"""Gives the answer to a command, a button or a form, where the person is looking."""

import logging
from collections.abc import Awaitable, Callable
from functools import partial

from msgspec import Struct, field, json
from msgspec.structs import replace

from adapters.for_platforms import Button, Clock, Form, Post, Reply, Screen, notice
from adapters.slack import ids, render
from adapters.slack.api import FAILURES, Api
from adapters.slack.ids import Json
from adapters.slack.platform import SlackPlatform

log = logging.getLogger(__name__)

HOME = "home"  # The action of the button that brings the Home tab back.
_TOO_SLOW = notice("I was too slow to open the form. Please press the button again.")


class Origin(Struct, frozen=True):
    """Where something was typed or pressed."""

    team: str
    user: str
    channel: str | None = None  # None on the Home tab.
    thread: str | None = None
    response_url: str | None = None
    own_message: str | None = None  # The `ts` of the pressed message, if that is theirs alone.

    @property
    def person(self) -> str:
        return ids.person_id(self.team, self.user)


class OpenForm(Struct, frozen=True):
    """A form carries this, since its submission says neither what it was for nor where it was opened."""

    action: str
    origin: Origin = field(name="spot")


class Replies:
    def __init__(self, api: Api, platform: SlackPlatform, clock: Clock) -> None:
        self._api = api
        self._platform = platform
        self._pictures = platform.pictures
        self._clock = clock

    async def give(self, origin: Origin, answer: Reply | Form, trigger: str | None) -> None:
        if isinstance(answer, Form):
            view = render.modal(
                answer, json.encode(OpenForm(answer.action, origin)).decode(), self._clock.now()
            )
            open_form = partial(self._api.call, origin.team, "views.open", trigger_id=trigger, view=view)
            if await _first_that_works(open_form):
                return
            answer = Reply(_TOO_SLOW)
        if answer.screen.is_empty:
            return
        screen = await self._with_file_sent(origin, answer.screen)
        if origin.channel is None:
            await self.show_home(origin, replace(screen, buttons=[*screen.buttons, [Button("Home", HOME)]]))
            return
        # A response URL draws on none of the workspace's rates, and works where the bot is not a member.
        respond, dm = partial(self._respond, origin, screen), partial(self._dm, origin, screen)
        if answer.in_place and origin.own_message:
            await _first_that_works(partial(respond, in_place=True), dm)
        elif origin.thread:
            await _first_that_works(partial(self._in_thread, origin, screen), respond, dm)
        elif await self._in_own_dm(origin):
            await _first_that_works(dm, respond)  # A DM is private already, and there a reply should last.
        else:
            await _first_that_works(respond, dm)

    async def show_home(self, origin: Origin, screen: Screen) -> None:
        def view(screen: Screen) -> Json:
            return {"type": "home", "blocks": render.blocks(screen, self._clock.now())}

        def publish(shown: Json) -> Awaitable[Json]:
            return self._api.call(origin.team, "views.publish", user_id=origin.user, view=shown)

        await _first_that_works(partial(self._pictures.show, screen, view, publish))

    async def _with_file_sent(self, origin: Origin, screen: Screen) -> Screen:
        """Slack has no file that only one person in a channel can see, so it goes to their DM."""
        if screen.file is None:
            return screen
        sent = await _first_that_works(partial(self._platform.send_file, origin.person, screen.file))
        outcome = (
            "The file is in your DM with me." if sent else "I could not send you the file. Please try again."
        )
        return replace(screen, body=[*screen.body, (outcome,)], file=None)

    async def _respond(self, origin: Origin, screen: Screen, *, in_place: bool = False) -> None:
        url = origin.response_url
        assert url
        now, thread = self._clock.now(), origin.thread if in_place else None
        manner = {"replace_original": in_place} | ({} if in_place else {"response_type": "ephemeral"})
        await self._pictures.show(
            screen,
            lambda shown: render.message(shown, now, thread) | manner,
            lambda shown: self._api.post(url, json=shown),
        )

    async def _in_thread(self, origin: Origin, screen: Screen) -> None:
        assert origin.channel
        post = Post(ids.channel_id(origin.team, origin.channel), screen, only=origin.person)
        await self._platform.post_ephemeral(post, origin.thread)

    async def _dm(self, origin: Origin, screen: Screen) -> None:
        await self._platform.post(Post(origin.person, screen), None)

    async def _in_own_dm(self, origin: Origin) -> bool:
        """A command can also be typed in a DM with somebody else."""
        if not (origin.channel and ids.is_dm(origin.channel)):
            return False
        try:
            return origin.channel == await self._platform.dms.channel(origin.person)
        except FAILURES:
            return False


async def _first_that_works(*ways: Callable[[], Awaitable[object]]) -> bool:
    """Tries each way of replying in turn, and says whether any worked."""
    failure = None
    for way in ways:
        try:
            await way()
        except FAILURES as error:
            failure = error
        else:
            return True
    log.warning("A reply was lost, though its move was not: %s", failure)
    return False
