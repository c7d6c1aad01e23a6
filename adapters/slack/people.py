"""Each person's name, role and time zone, from users.info."""

import asyncio
import logging
import re
from collections.abc import Collection
from dataclasses import dataclass

from cachetools import LRUCache

from adapters.for_platforms import Clock, Person, Role, Tasks, at_most
from adapters.slack import ids, incoming
from adapters.slack.api import FAILURES, REMEMBERED, Api, Unreachable
from adapters.slack.ids import Json

log = logging.getLogger(__name__)

_FRESH_SECONDS = 300
_PATIENCE_SECONDS = 1  # A form has to open within 3.


@dataclass(frozen=True)
class Profile:
    person: Person
    role: Role
    timezone: str | None = None
    read_at: float = 0


class People:
    tasks: Tasks

    def __init__(self, api: Api, clock: Clock, moderators: Collection[str]) -> None:
        self._api = api
        self._clock = clock
        self._moderators = {named.strip("<@> ").upper() for named in moderators}
        self._known: LRUCache[str, Profile] = LRUCache(REMEMBERED)
        self._reading: dict[str, asyncio.Future[None]] = {}

    async def profile(self, team: str, user: str, username: str = "", *, refresh: bool = True) -> Profile:
        """If Slack is slow to answer, what was last known. One person's events leave here in their order."""
        person = ids.person_id(team, user)
        known = self._known.get(person)
        stale = known is None or (refresh and self._clock.now() - known.read_at > _FRESH_SECONDS)
        if stale and person not in self._reading:
            self._reading[person] = self.tasks.spawn(self._read(person))
            self._reading[person].add_done_callback(lambda _: self._reading.pop(person))
        if reading := self._reading.get(person):
            await at_most(self._clock, _PATIENCE_SECONDS, reading)
        unknown = Role.MODERATOR if user in self._moderators else Role.UNKNOWN
        return self._known.get(person) or Profile(Person(person, username), unknown)

    async def role_of(self, _server: str, person: str) -> Role:
        """A person's id holds their workspace, and the core sees them in no other."""
        if (role := (await self.profile(*ids.parts(person))).role) is Role.UNKNOWN:
            raise Unreachable("Slack did not say who that is")
        return role

    def changed(self, team: str, user: Json) -> Profile | None:
        """Takes Slack's news of a user. None if their name and role are as they were known to be."""
        new = self._profile_in(team, user)
        old = self._known.get(new.person.id)
        if old:  # The news is of everyone in the workspace, most of whom never play.
            self._known[new.person.id] = new
        return None if old and (old.person, old.role) == (new.person, new.role) else new

    async def with_names(self, line: str) -> str:
        """Gives a command's mention the name that people see. Slack sends a username, or nothing."""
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
        self._known[person] = self._profile_in(team, found)

    def _profile_in(self, team: str, user: Json) -> Profile:
        names = user.get("profile", {})
        name = names.get("display_name") or names.get("real_name") or user.get("name", "")
        person = Person(ids.person_id(team, user["id"]), name)
        return Profile(person, self._role_in(team, user), user.get("tz"), self._clock.now())

    def _role_in(self, team: str, user: Json) -> Role:
        if user.get("deleted"):
            return Role.GONE
        if user["id"] in self._moderators:
            return Role.MODERATOR
        theirs = user.get("team_id"), *user.get("enterprise_user", {}).get("teams", ())
        if user.get("is_stranger") or team not in theirs:
            return Role.OUTSIDER  # Whatever they are in their own workspace.
        if user.get("is_restricted") or user.get("is_ultra_restricted"):
            return Role.GUEST
        return Role.MODERATOR if user.get("is_admin") or user.get("is_owner") else Role.MEMBER
