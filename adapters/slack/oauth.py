"""Installing the app in a workspace. Any worker can take either half of the exchange."""

import logging
import secrets

from slack_bolt.oauth.async_oauth_flow import AsyncOAuthFlow
from slack_bolt.oauth.async_oauth_settings import AsyncOAuthSettings
from slack_sdk.oauth.installation_store import Installation
from slack_sdk.oauth.installation_store.async_installation_store import AsyncInstallationStore
from slack_sdk.oauth.state_store.async_state_store import AsyncOAuthStateStore

from adapters.config import SlackSettings
from adapters.slack import ids
from adapters.slack.api import Api
from adapters.slack.manifest import INSTALL_PATH, REDIRECT_PATH, SCOPES
from adapters.slack.workspaces import ManyWorkspaces
from bot.parlor import Parlor
from bot.storage import slack as stored

log = logging.getLogger(__name__)

STATE_SECONDS = 600


def install_flow(
    settings: SlackSettings, api: Api, parlor: Parlor, workspaces: ManyWorkspaces
) -> AsyncOAuthFlow:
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
        state_expiration_seconds=STATE_SECONDS,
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
    def __init__(self, parlor: Parlor) -> None:
        self._engine = parlor.engine

    async def async_issue(self, *_args: object, **_options: object) -> str:
        state = secrets.token_urlsafe(24)
        await self._engine.run(lambda job: stored.issue(job.connection, state, job.now, STATE_SECONDS))
        return state

    async def async_consume(self, state: str) -> bool:
        return await self._engine.run(lambda job: stored.consume(job.connection, state, job.now))
