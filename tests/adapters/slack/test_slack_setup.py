import asyncio
import json

import pytest
from typer.testing import CliRunner

from adapters.cli.commands import app
from adapters.slack.manifest import public_address
from adapters.slack.serve import serve
from adapters.slack.settings import SlackSettings, mode_of
from bot.support.clock import ManualClock
from games.common import Refusal
from tests.rigs.slack_sim import APP_TOKEN, Slack

BOT, APP = "xoxb-hush", "xapp-hush"


@pytest.fixture
async def slack(settings):
    slack = Slack(ManualClock(0))
    await slack.start()
    settings.slack.bot_token, settings.slack.app_token = slack.new_team().token, APP_TOKEN
    yield slack
    await slack.close()


@pytest.mark.parametrize(
    ("given", "mode"),
    [
        ({"bot_token": BOT, "app_token": APP}, "socket"),
        ({"bot_token": BOT, "app_token": APP, "signing_secret": "s"}, "socket"),
        ({"bot_token": BOT, "signing_secret": "s"}, "http"),
        ({"client_id": "1", "client_secret": "c", "signing_secret": "s"}, "oauth"),
    ],
)
def test_the_settings_choose_the_mode(given, mode):
    assert mode_of(SlackSettings(**given)) == mode


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ({"bot_token": BOT}, "SLACK_APP_TOKEN is missing"),
        ({"app_token": APP}, "SLACK_BOT_TOKEN is missing"),
        ({"signing_secret": "hush"}, "SLACK_BOT_TOKEN is missing"),
        ({"bot_token": APP, "app_token": BOT}, "the wrong way round"),
        ({"bot_token": "xoxp-hush", "app_token": APP}, "SLACK_BOT_TOKEN is not a bot token"),
        ({"bot_token": "xoxb-hush\nhush", "app_token": APP}, "SLACK_BOT_TOKEN is not a bot token"),
        ({"bot_token": BOT, "app_token": BOT}, "SLACK_APP_TOKEN is not an app-level token"),
        ({"client_secret": "hush"}, "needs SLACK_CLIENT_ID and SLACK_SIGNING_SECRET"),
    ],
)
def test_tokens_that_cannot_work_get_one_line(given, cause):
    with pytest.raises(Refusal, match=cause) as refusal:
        mode_of(SlackSettings(**given))
    assert "hush" not in str(refusal.value)


@pytest.mark.parametrize(("setting", "token"), [("bot_token", BOT), ("app_token", APP)])
async def test_a_wrong_token_is_named_and_tried_once(slack, settings, caplog, setting, token):
    setattr(settings.slack, setting, token)
    with pytest.raises(
        Refusal, match=rf"Slack refused SLACK_{setting.upper()} \(invalid_auth\). Set it"
    ) as no:
        await serve(settings, slack.clock, slack.api_url)
    assert "hush" not in f"{no.value}{caplog.text}"
    assert len(slack.calls) == len(set(slack.calls))


async def test_a_missing_scope_is_named(slack, settings):
    slack.scopes.remove("im:history")
    with pytest.raises(Refusal, match=r"The Slack app lacks im:history\. Add that under Bot Token Scopes"):
        await serve(settings, slack.clock, slack.api_url)


@pytest.mark.parametrize("method", ["auth.test", "apps.connections.open"])
async def test_slack_out_of_reach_is_waited_for(slack, settings, monkeypatch, method):
    waits = []

    async def sleep(_clock, seconds):
        waits.append(seconds)

    for module in ("serve", "socket_mode"):
        monkeypatch.setattr(f"adapters.slack.{module}.sleep", sleep)
    slack.fail(method, 503, times=2)
    slack.fail(method, "team_added_to_org")
    slack.fail(method, 429, retry_after=0)
    serving = asyncio.ensure_future(serve(settings, slack.clock, slack.api_url))
    await slack.connected.wait()
    serving.cancel()
    await asyncio.wait([serving])
    assert waits == [1, 2, 4, 8]


def printed(*arguments):
    return json.loads(CliRunner().invoke(app, ["slack-manifest", *arguments]).output)


async def test_the_manifest_has_every_command_and_the_least_scopes(rig):
    manifest = printed()
    commands = manifest["features"]["slash_commands"]
    assert [c["command"] for c in commands] == [f"/{g.name}" for g in rig.parlor.services.slash_commands]
    assert {c["command"] for c in commands} >= {"/wow", "/woker", "/wrummy", "/parlor"}
    assert all(c["should_escape"] and len(c["description"]) <= 100 for c in commands)
    assert manifest["oauth_config"] == {
        "scopes": {"bot": ["chat:write", "commands", "files:write", "im:history", "im:write", "users:read"]}
    }
    assert manifest["settings"]["socket_mode_enabled"]
    assert not manifest["features"]["app_home"]["messages_tab_read_only_enabled"]


@pytest.mark.parametrize(
    "typed",
    ["parlor.example.com", "https://parlor.example.com/slack/events/", "parlor.example.com/slack/install"],
)
def test_the_manifest_for_http_points_everything_at_the_bot(typed):
    manifest = printed("--url", typed)
    settings = manifest["settings"]
    urls = {settings[part]["request_url"] for part in ("event_subscriptions", "interactivity")}
    urls |= {command["url"] for command in manifest["features"]["slash_commands"]}
    assert urls == {"https://parlor.example.com/slack/events"}
    assert manifest["oauth_config"]["redirect_urls"] == ["https://parlor.example.com/slack/oauth_redirect"]
    assert not settings["socket_mode_enabled"]


def test_the_manifest_takes_the_public_address_of_the_settings(monkeypatch):
    monkeypatch.setenv("SLACK_PUBLIC_URL", "https://parlor.example.com")
    assert printed() == printed("--url", "parlor.example.com")
    assert not printed()["settings"]["socket_mode_enabled"]


@pytest.mark.parametrize("typed", ["http://parlor.example.com", "localhost:3000", ""])
def test_an_address_that_slack_cannot_use_is_refused(typed):
    with pytest.raises(Refusal, match="public https address"):
        public_address(typed)
