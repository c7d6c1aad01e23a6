"""Who people are, from users.info."""

import asyncio
import logging
import re
from collections.abc import Collection
from dataclasses import dataclass

from cachetools import LRUCache

from adapters.slack import ids, incoming
from adapters.slack.api import FAILURES, REMEMBERED, Api
from adapters.slack.waiting import at_most, begun
from bot.chat.events import Person
from bot.support.clock import Clock
from bot.support.tasks import Tasks

log = logging.getLogger(__name__)

FRESH_SECONDS = 300
_PATIENCE_SECONDS = 1  # A form has to open within 3.


@dataclass(frozen=True)
class Profile:
    person: Person
    moderator: bool
    timezone: str | None = None
    read_at: float = 0


class People:
    def __init__(self, api: Api, clock: Clock, tasks: Tasks, moderators: Collection[str]) -> None:
        self._api = api
        self._clock = clock
        self._tasks = tasks
        self._moderators = {named.strip("<@> ").upper() for named in moderators}
        self._known: LRUCache[str, Profile] = LRUCache(REMEMBERED)
        self._reading: dict[str, asyncio.Future[None]] = {}

    async def profile(self, team: str, user: str, username: str = "", *, refresh: bool = True) -> Profile:
        """If Slack is slow to say, what was last known. Those who ask first are answered first."""
        person = ids.person_id(team, user)
        known = self._known.get(person)
        stale = known is None or (refresh and self._clock.now() - known.read_at > FRESH_SECONDS)
        if stale and person not in self._reading:
            self._reading[person] = begun(self._tasks, self._read(person))
            self._reading[person].add_done_callback(lambda _: self._reading.pop(person))
        if reading := self._reading.get(person):
            await at_most(self._clock, _PATIENCE_SECONDS, reading)
        return self._known.get(person) or Profile(Person(person, username), user in self._moderators)

    async def with_names(self, line: str) -> str:
        """A mention comes with a username or nothing, in place of the name that people see."""
        if mention := incoming.MENTION.search(line):  # No command names more than one person.
            team, user, username = mention.groups()
            name = (await self.profile(team, user, username)).person.name
            return line.replace(mention[0], f"<@{team}:{user}|{re.sub('[<>]', '', name)}>")
        return line

    async def _read(self, person: str) -> None:
        team, user = ids.parts(person)
        try:
            found = (await self._api.call(team, "users.info", user=user))["user"]
        except FAILURES as error:
            log.warning("Could not look up %s: %s", person, error)
            return
        names = found.get("profile", {})
        name = names.get("display_name") or names.get("real_name") or found.get("name", "")
        # In a shared channel, another organisation's admin is a guest like any other.
        at_home = team in (found.get("team_id"), *found.get("enterprise_user", {}).get("teams", ()))
        in_charge = at_home and bool(found.get("is_admin") or found.get("is_owner"))
        self._known[person] = Profile(
            Person(person, name), in_charge or user in self._moderators, found.get("tz"), self._clock.now()
        )
