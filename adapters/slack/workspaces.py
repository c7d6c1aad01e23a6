"""The workspaces that the app is installed in: one from the settings, or many from the database."""

import logging
import secrets

from cachetools import TTLCache
from slack_bolt.oauth.async_oauth_flow import AsyncOAuthFlow
from slack_bolt.oauth.async_oauth_settings import AsyncOAuthSettings
from slack_sdk.oauth.installation_store import Installation
from slack_sdk.oauth.installation_store.async_installation_store import AsyncInstallationStore
from slack_sdk.oauth.state_store.async_state_store import AsyncOAuthStateStore
from slack_sdk.web.async_slack_response import AsyncSlackResponse

from adapters.for_platforms import Parlor, Refusal, listed
from adapters.slack import ids
from adapters.slack.api import REMEMBERED, Api, Unreachable, testing_token
from adapters.slack.manifest import INSTALL_PATH, REDIRECT_PATH, SCOPES
from adapters.slack.settings import BOT_TOKEN, SlackSettings
from adapters.slack.token_keys import TokenKeys, changed_key
from bot.storage import slack as stored

log = logging.getLogger(__name__)

_TRUSTED_SECONDS = 60
_INSTALL_SECONDS = 600  # From opening the install page to coming back from Slack.


async def identify(api: Api, bot_token: str, called: str = "SLACK_BOT_TOKEN") -> AsyncSlackResponse:
    """Whose token it is. A token that is refused or lacks a scope raises a Refusal that names the fix."""
    with testing_token(called, BOT_TOKEN):
        answer = await api.with_token(bot_token, "auth.test", {})
    granted = answer.headers.get("x-oauth-scopes")
    if granted is not None and (missing := sorted({*SCOPES} - {*granted.replace(" ", "").split(",")})):
        raise Refusal(
            f"The Slack app lacks {listed(missing)}. Add that under Bot Token Scopes "
            "on its OAuth & Permissions page, and press Reinstall there."
        )
    return answer


class OneWorkspace:
    """The workspace of SLACK_BOT_TOKEN."""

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
    """The workspaces that have installed the app by OAuth."""

    def __init__(self, parlor: Parlor, keys: TokenKeys) -> None:
        self._parlor = parlor
        self._keys = keys
        self._tokens: TTLCache[str, str] = TTLCache(REMEMBERED, _TRUSTED_SECONDS, parlor.clock.now)

    def team(self, named: str | None) -> str:
        return named or ""

    async def token(self, team: str) -> str | None:
        if token := self._tokens.get(team):
            return token
        server = ids.server_id(team)
        saved = await self._parlor.engine.run(
            lambda job: stored.token_of(job.connection, server), shared_lock=True
        )
        if saved is None:
            return None
        if (token := self._keys.decrypt(saved)) is None:  # A worker with other keys has saved it.
            log.error("%s", changed_key(1))
            raise Unreachable("the workspace's token cannot be read")
        self._tokens[team] = token
        return token

    async def refused(self, team: str, token: str, code: str) -> None:
        """Slack refused the token. Another worker may have a newer one, or the app has been removed."""
        self._tokens.pop(team, None)
        if code in ("token_revoked", "account_inactive") and await self.token(team) == token:
            await self.removed(team, self._parlor.clock.now())

    async def install(self, team: str, token: str) -> None:
        server, saved = ids.server_id(team), self._keys.encrypt(token)
        await self._parlor.engine.run(lambda job: stored.install(job.connection, server, saved, job.now))
        self._tokens[team] = token

    async def removed(self, team: str, at: float) -> None:
        """News of a removal can come late, after the app has been installed again."""
        server = ids.server_id(team)
        await self._parlor.engine.run(lambda job: stored.uninstall(job.connection, server, at))
        self._tokens.pop(team, None)
        if await self.token(team) is None:
            await self._parlor.server_gone(server)


Workspaces = OneWorkspace | ManyWorkspaces


def install_flow(
    settings: SlackSettings, api: Api, parlor: Parlor, workspaces: ManyWorkspaces
) -> AsyncOAuthFlow:
    """OAuth, by which a workspace installs the app. Any worker can take either half of the exchange."""
    chosen = AsyncOAuthSettings(
        client_id=settings.client_id,
        client_secret=settings.client_secret,
        scopes=SCOPES,
        user_scopes=[],
        install_path=INSTALL_PATH,
        redirect_uri_path=REDIRECT_PATH,
        install_page_rendering_enabled=False,
        installation_store=_Installations(parlor, workspaces),
        state_store=_States(parlor),
        state_expiration_seconds=_INSTALL_SECONDS,
    )
    return AsyncOAuthFlow(client=api.client, logger=logging.getLogger("slack_bolt"), settings=chosen)


class _Installations(AsyncInstallationStore):
    """Of all that Slack says about an installation, only the bot's token is kept."""

    def __init__(self, parlor: Parlor, workspaces: ManyWorkspaces) -> None:
        self._parlor = parlor
        self._workspaces = workspaces

    async def async_save(self, installation: Installation) -> None:
        team = installation.team_id
        assert team and installation.bot_token  # The manifest allows no install across an organisation.
        await self._workspaces.install(team, installation.bot_token)
        await self._parlor.installed(ids.server_id(team), None)
        await self._parlor.greet(ids.person_id(team, installation.user_id))
        log.info("Installed in the Slack workspace %s.", team)


class _States(AsyncOAuthStateStore):
    """The one-time values that tie the end of an install to its start."""

    def __init__(self, parlor: Parlor) -> None:
        self._engine = parlor.engine

    async def async_issue(self, *_args: object, **_options: object) -> str:
        state = secrets.token_urlsafe(24)
        await self._engine.run(lambda job: stored.issue(job.connection, state, job.now, _INSTALL_SECONDS))
        return state

    async def async_consume(self, state: str) -> bool:
        return await self._engine.run(lambda job: stored.consume(job.connection, state, job.now))
