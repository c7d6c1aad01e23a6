"""The workspaces that the app is installed in: one from the settings, or many from the database."""

import logging
from typing import Protocol

from cachetools import TTLCache

from adapters.slack import ids
from adapters.slack.api import REMEMBERED, Tokens
from bot.parlor import Parlor
from bot.storage import slack as stored

log = logging.getLogger(__name__)

_TRUSTED_SECONDS = 60


class Workspaces(Tokens, Protocol):
    def team(self, named: str | None) -> str:
        """The workspace that an event is for, given the one that it names."""

    async def removed(self, team: str, at: float) -> None: ...


class OneWorkspace:
    def __init__(self, parlor: Parlor, team: str, token: str) -> None:
        self._parlor = parlor
        self._team = team
        self._token = token
        self._worked_at = parlor.clock.now()

    def team(self, named: str | None) -> str:
        return self._team  # From a shared channel, an event may name its other workspace.

    async def token(self, team: str) -> str | None:
        return self._token if team == self._team else None

    async def refused(self, team: str, token: str, code: str) -> None:
        pass

    async def removed(self, team: str, at: float) -> None:
        if at + 1 <= self._worked_at:  # Late news, about the token before this one.
            return
        log.error("The app was removed from Slack. Install it again, and put its token in SLACK_BOT_TOKEN.")
        await self._parlor.server_gone(ids.server_id(team))


class ManyWorkspaces:
    def __init__(self, parlor: Parlor) -> None:
        self._parlor = parlor
        self._tokens: TTLCache[str, str] = TTLCache(REMEMBERED, _TRUSTED_SECONDS, parlor.clock.now)

    def team(self, named: str | None) -> str:
        return named or ""

    async def token(self, team: str) -> str | None:
        if token := self._tokens.get(team):
            return token
        server = ids.server_id(team)
        if token := await self._parlor.engine.run(
            lambda job: stored.token_of(job.connection, server), shared_lock=True
        ):
            self._tokens[team] = token
        return token

    async def refused(self, team: str, token: str, code: str) -> None:
        """Another worker may have a newer one, or the app was removed while the bot was down."""
        self._tokens.pop(team, None)
        if code in ("token_revoked", "account_inactive") and await self.token(team) == token:
            await self.removed(team, self._parlor.clock.now())

    async def install(self, team: str, token: str) -> None:
        server = ids.server_id(team)
        await self._parlor.engine.run(lambda job: stored.install(job.connection, server, token, job.now))
        self._tokens[team] = token

    async def removed(self, team: str, at: float) -> None:
        """News of a removal can come late, after the app has been installed again."""
        server = ids.server_id(team)
        await self._parlor.engine.run(lambda job: stored.uninstall(job.connection, server, at))
        self._tokens.pop(team, None)
        if await self.token(team) is None:
            await self._parlor.server_gone(server)
