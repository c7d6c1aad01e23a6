"""`wordparlor doctor --live`: tries what the bot does in one real channel, and then removes all of it.

It opens no gateway or socket and writes to no database, so a running bot goes on undisturbed.
"""

import asyncio
import re
from collections.abc import Awaitable, Callable, Coroutine
from contextlib import suppress
from pathlib import Path
from typing import Any

from adapters.descriptor import Descriptor
from adapters.findings import Severity
from adapters.first_run import LiveChannel, NamedChannel, Skipped, Unanswered, slash_commands
from adapters.platform_list import PLATFORMS
from adapters.settings import Settings
from adapters.upkeep import samples
from adapters.upkeep.hosting import roles
from adapters.upkeep.scrubbing import scrubber
from adapters.web.address import page_address
from games.common import Refusal

Tell = Callable[[Severity, str], None]

_CALL_SECONDS = 60  # For each trial or removal, with its waits for rate limits.
_CLOCK_SECONDS = 2  # An offset under this is not worth a remark.
_BY_EYE = "On a phone, the test messages are easy to read, and the grid's two rows do not wrap."
_PAGE_BY_EYE = "The button Open the page works on a phone that is outside your network."


def find_channel(settings: Settings, typed: str) -> tuple[Descriptor[Any], NamedChannel]:
    """The platform and the channel that a link, an id or a name means."""
    typed = typed.strip(" \t\r\n\"'")
    ready = [platform for platform in PLATFORMS if platform.name in roles(settings)]
    for platform in PLATFORMS:
        if found := re.fullmatch(platform.channel_shape, typed):
            if platform not in ready:
                raise Refusal(
                    f"That channel is on {platform.name.title()}, which is not set up. Run: wordparlor setup"
                )
            return platform, NamedChannel(**found.groupdict())
    if not ready:
        raise Refusal("No chat platform is set up. Run: wordparlor setup")
    if len(ready) > 1 or not (named := re.fullmatch(r"#?([^\s/#]{1,100})", typed)):
        raise Refusal("Give the channel by its link or id. Right-click the channel, and copy its link.")
    return ready[0], NamedChannel(name=named[1])


def made_safe(settings: Settings) -> Callable[[str], str]:
    """Hides secrets, the home folder, and the names of servers and bots, which findings put in “quotes”."""
    scrub, home = scrubber(settings), re.escape(str(Path("~").expanduser()))
    return lambda text: re.sub(rf"{home}(?=[/\\]\S)", "~", re.sub("(?s)“.*”", "“…”", scrub(text)))


async def try_live(
    settings: Settings,
    platform: Descriptor[Any],
    named: NamedChannel,
    tell: Tell,
    look: Callable[[], Awaitable[object]] | None,
) -> None:
    """`look` returns once the operator has seen the messages. With None, they are deleted at once."""
    try:
        async with platform.open_live(settings, named) as channel:
            trials = _Trials(channel, tell)
            try:
                if await trials.run(settings):
                    _say_what_is_left(settings, channel, tell)
                    if look:
                        await look()
                    else:
                        tell(Severity.NOTE, "To have time to look at the messages, run this at a terminal.")
            finally:
                await _to_its_end(trials.clean_up())
    except Refusal as problem:
        tell(Severity.PROBLEM, str(problem))


async def _to_its_end[T](work: Coroutine[Any, Any, T]) -> T:
    """An interruption takes effect only once the work is done, so that it leaves nothing unknown behind."""
    task = asyncio.create_task(work)
    try:
        return await asyncio.shield(task)
    except asyncio.CancelledError:
        await asyncio.gather(task, return_exceptions=True)
        raise


def _say_what_is_left(settings: Settings, channel: LiveChannel, tell: Tell) -> None:
    for check in (_BY_EYE, *([_PAGE_BY_EYE] if _page(settings) else []), *channel.by_eye):
        tell(Severity.NOTE, f"Left to look at: {check}")


def _page(settings: Settings) -> str:
    with suppress(Refusal):  # The page's own check has said what is wrong with its address.
        return page_address(settings.web.public_url) if settings.web.public_url else ""
    return ""


class _Trials:
    def __init__(self, channel: LiveChannel, tell: Tell) -> None:
        self._channel = channel
        self._tell = tell
        self._unanswered = False  # The trials stop then, since each could leave something unknown behind.

    async def run(self, settings: Settings) -> bool:
        """Returns whether there is anything in the channel to look at."""
        channel = self._channel
        await self._try("the slash commands", channel.try_commands, slash_commands(settings))
        await self._try("a form", channel.try_form, samples.FORM)
        if first := await self._try("a message", channel.post, samples.FIRST):
            for what, screen in samples.screens(channel.clock.now(), _page(settings)).items():
                await self._try(what, channel.post, screen)
            await self._try("an edit", channel.edit, first, samples.EDITED)
            await self._try("a thread", channel.post, samples.IN_THREAD, first)
        self._compare_clocks()
        if not settings.web.public_url:
            self._tell(Severity.NOTE, "Not tried: the page's address. WORDPARLOR_PUBLIC_URL is not set.")
        return bool(first) and not self._unanswered

    async def clean_up(self) -> None:
        """Removes everything before it reports, since the output may be closed."""
        findings, removed = [], 0
        for what, remove in reversed(self._channel.made):
            try:
                await asyncio.wait_for(remove(), _CALL_SECONDS)
                removed += 1
            except Skipped as remark:
                findings.append((Severity.NOTE, str(remark)))
            except Exception as error:
                findings.append((Severity.PROBLEM, f"Left behind, to delete by hand: {what}. {_why(error)}"))
        if self._unanswered:
            findings.append((Severity.NOTE, "A call got no answer. Delete any test message that it left."))
        if removed:
            self._tell(Severity.OK, f"Cleaned up: {removed} of {len(self._channel.made)} test items deleted.")
        for finding in dict.fromkeys(findings):
            self._tell(*finding)

    async def _try[T, *Given](
        self, what: str, trial: Callable[[*Given], Awaitable[T]], *given: *Given
    ) -> T | None:
        if self._unanswered:
            return None
        try:
            made = await _to_its_end(asyncio.wait_for(trial(*given), _CALL_SECONDS))
        except Skipped as reason:
            self._tell(Severity.NOTE, f"Not tried: {what}. {reason}")
        except Exception as error:
            self._unanswered = isinstance(error, Unanswered | TimeoutError)
            self._tell(Severity.PROBLEM, f"Fails: {what}. {_why(error)}")
        else:
            self._tell(Severity.OK, f"Works: {what}.")
            return made
        return None

    def _compare_clocks(self) -> None:
        if abs(offset := self._channel.clock.offset) < _CLOCK_SECONDS:
            self._tell(Severity.OK, f"This machine's clock is right to within {_CLOCK_SECONDS} seconds.")
        else:
            self._tell(
                Severity.NOTE,
                f"This machine's clock is {abs(offset):,.0f} seconds {'slow' if offset > 0 else 'fast'}. "
                "Games go by the platform's clock, but turn on time synchronisation all the same.",
            )


def _why(error: Exception) -> str:
    """The text of an unforeseen error could hold anything, so only its kind is given."""
    if isinstance(error, Refusal):
        return str(error)
    if isinstance(error, TimeoutError):
        return f"There was no answer in {_CALL_SECONDS} seconds."
    return f"That raised {type(error).__name__}, which is a bug in wordparlor."
