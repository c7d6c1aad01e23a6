"""The role in a server of someone who acts from outside it, by DM or by a button in a DM.

A job may not call the platform. So a job that needs a role which is not known raises RoleUnknown, and is run
again once the platform has answered.
"""

import logging
from collections.abc import Awaitable, Callable
from typing import NamedTuple

from cachetools import TLRUCache, TTLCache

from bot.chat.events import Role
from bot.support.clock import Clock, within

log = logging.getLogger(__name__)

RoleOf = Callable[[str, str], Awaitable[Role]]  # Given a server and a person.

FRESH_SECONDS = 300
_DOUBT_SECONDS = 10  # How long an answer that shuts someone out is kept. A time-out may end at any moment.
_PATIENCE_SECONDS = 1  # A button has to be answered within 3.
_FALLBACK_SECONDS = 3600  # While the platform fails to answer, its last answer is used for this long.
_REMEMBERED = 20_000


class RoleUnknown(Exception):
    """Not a fault: the job is to be run again, after `Members.learn`."""

    def __init__(self, server: str, person: str, event: str | None) -> None:
        self.server, self.person, self.event = server, person, event


class _Answer(NamedTuple):
    role: Role
    event: str | None  # The key of the event for which the platform was asked.


class Members:
    """Remembers what the platform has lately said of people's roles."""

    def __init__(self, role_of: RoleOf | None, clock: Clock) -> None:
        """`role_of` is None on a platform where everyone is a member."""
        self._role_of = role_of
        self._clock = clock
        self._answers = TLRUCache[tuple[str, str], _Answer](_REMEMBERED, _expiry, clock.now)
        self._last_said = TTLCache[tuple[str, str], Role](_REMEMBERED, _FALLBACK_SECONDS, clock.now)

    def role(self, server: str, person: str, *, for_event: str | None = None) -> Role:
        """With `for_event`, an event's key, only an answer that was fetched for that event will do."""
        if self._role_of is None:
            return Role.MEMBER
        answer = self._answers.get((server, person))
        if answer is None or for_event not in (None, answer.event):
            raise RoleUnknown(server, person, for_event)
        return answer.role

    def last_known(self, server: str, person: str) -> Role:
        """Never asks the platform, so it costs a plain DM nothing."""
        answer = self._answers.get((server, person))
        return answer.role if answer else Role.UNKNOWN

    def note(self, server: str, person: str, role: Role) -> None:
        """Takes a role that the platform has told of unasked.

        Only a role that shuts the person out is kept. Any other just cancels such an answer, so that their
        first command by DM is still checked.
        """
        self._last_said[server, person] = role
        if role < Role.GUEST:
            self._answers[server, person] = _Answer(role, None)
        elif self.last_known(server, person) < Role.GUEST:
            self._answers.pop((server, person), None)

    async def learn(self, question: RoleUnknown) -> None:
        """If the platform does not answer, its last answer stands, though never as a moderator's."""
        assert self._role_of
        server, person = question.server, question.person
        try:
            async with within(self._clock, _PATIENCE_SECONDS):
                role = self._last_said[server, person] = await self._role_of(server, person)
        except Exception as error:
            log.warning("Could not learn whether %s is in %s: %r", person, server, error)
            role = min(self._last_said.get((server, person), Role.UNKNOWN), Role.MEMBER)
        self._answers[server, person] = _Answer(role, question.event)


def _expiry(_key: tuple[str, str], answer: _Answer, now: float) -> float:
    return now + (_DOUBT_SECONDS if answer.role in (Role.TIMED_OUT, Role.UNKNOWN) else FRESH_SECONDS)
