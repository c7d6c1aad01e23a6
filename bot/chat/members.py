"""Whether someone who asks in a DM for a server's game is still in that server.

A job may not call the platform. So one that needs to know stops, and is run again once the platform has said.
"""

import logging
from collections.abc import Awaitable, Callable
from typing import TypeVar

from cachetools import TTLCache

from bot.support.clock import Clock, within
from games.common import Refusal

log = logging.getLogger(__name__)

T = TypeVar("T")
IsMember = Callable[[str, str], Awaitable[bool]]  # Given a server and a person.

FRESH_SECONDS = 300
_PATIENCE_SECONDS = 1  # A button has to be answered within 3.
_REMEMBERED = 20_000


class _NotAsked(Exception):
    def __init__(self, ask: IsMember, server: str, person: str) -> None:
        self.ask, self.server, self.person = ask, server, person


class Members:
    def __init__(self, is_member: IsMember | None, clock: Clock) -> None:
        """`is_member` is None on a platform where only a server's members can DM its bot."""
        self._is_member = is_member
        self._clock = clock
        self._known = TTLCache[tuple[str, str], bool](_REMEMBERED, FRESH_SECONDS, clock.now)

    def has(self, server: str, person: str) -> bool:
        """For a job that is run through `answering`."""
        if self._is_member is None:
            return True
        known = self._known.get((server, person))
        if known is None:
            raise _NotAsked(self._is_member, server, person)
        return known

    def check(self, server: str, person: str) -> None:
        if not self.has(server, person):
            raise Refusal("That belongs to a server that you or I have left.")

    async def answering(self, run_job: Callable[[], Awaitable[T]]) -> T:
        while True:
            try:
                return await run_job()
            except _NotAsked as question:
                self._known[question.server, question.person] = await self._answer(question)

    async def _answer(self, question: _NotAsked) -> bool:
        """If the platform does not say, they have the benefit of the doubt."""
        try:
            async with within(self._clock, _PATIENCE_SECONDS):
                return await question.ask(question.server, question.person)
        except Exception as error:
            log.warning("Could not learn whether %s is in %s: %r", question.person, question.server, error)
            return True
