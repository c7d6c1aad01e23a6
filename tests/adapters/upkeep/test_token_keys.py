"""Slack workspaces' tokens are encrypted wherever they are stored."""

import gzip
import shutil
import sqlite3
from contextlib import closing

import aiohttp
import pytest

from adapters.slack.api import Unreachable
from adapters.slack.ids import server_id
from adapters.slack.settings import SlackSettings
from adapters.slack.token_keys import TokenKeys
from bot.storage import slack as stored
from games.common import Refusal
from tests.adapters.slack.test_slack_http import install
from tests.adapters.upkeep.test_erase import RELEASED, on_disk
from tests.rigs.slack_events import SIGNING_SECRET
from tests.rigs.slack_sim import CLIENT_ID, CLIENT_SECRET
from tests.rigs.storage import dump, mentioning

pytestmark = pytest.mark.filterwarnings("ignore:BasicAuth is deprecated")  # In the SDK.

OWN_KEY = "0123456789abcdef" * 2
PLAIN = "xoxb-1-left-by-the-release"


@pytest.fixture
def oauth(settings, monkeypatch):
    slack = settings.slack
    slack.signing_secret, slack.client_id, slack.client_secret = SIGNING_SECRET, CLIENT_ID, CLIENT_SECRET
    for name in ("signing_secret", "client_id", "client_secret"):
        monkeypatch.setenv(f"SLACK_{name.upper()}", getattr(slack, name))
    return slack


@pytest.fixture
async def installed(oauth, open_rig):
    rig = await open_rig("slack")
    async with aiohttp.ClientSession(cookie_jar=aiohttp.DummyCookieJar()) as browser:
        await install(rig, browser, rig.team)
    return rig


@pytest.fixture
def released(settings, tmp_path):
    file = tmp_path / "released.db"
    shutil.copy(RELEASED, file)
    with closing(sqlite3.connect(file)) as database, database:
        database.execute("INSERT INTO slack_installations VALUES (?, ?, 0)", [server_id("T9"), PLAIN])
    settings.database.url = f"sqlite:///{file}"
    return file


async def token_after_restart(rig, team=None, **changes):
    for name, value in changes.items():
        setattr(rig.settings.slack, name, value)
    await rig.restart()
    return await rig.parlor.services.platform._api.tokens.token(team or rig.team.id)


def unpacked(backup):
    return gzip.decompress(backup.read_bytes().partition(b"\n")[2])


async def test_a_new_token_is_in_no_row_or_backup(installed, cli, database_url, tmp_path):
    await cli(database_url, "backup", tmp_path / "a.backup")
    rows, token = await dump(installed.parlor), installed.team.token
    assert (len(rows["slack_installations"]), mentioning(rows, token)) == (1, [])
    assert token.encode() not in unpacked(tmp_path / "a.backup")
    assert await token_after_restart(installed) == token


async def test_a_released_token_migrates_and_leaves_no_copy(oauth, released, open_rig):
    rig = await open_rig("slack")
    assert PLAIN.encode() not in on_disk(released)
    assert await token_after_restart(rig, "T9") == PLAIN


async def test_a_released_token_is_encrypted_on_its_way_to_a_backup(oauth, released, cli, tmp_path):
    await cli(f"sqlite:///{released}", "backup", tmp_path / "a.backup")
    assert PLAIN.encode() not in unpacked(tmp_path / "a.backup")
    await cli(f"sqlite:///{tmp_path}/new.db", "restore", tmp_path / "a.backup")
    with closing(sqlite3.connect(tmp_path / "new.db")) as database:
        [saved] = database.execute("SELECT token FROM slack_installations").fetchone()
    assert TokenKeys(oauth).decrypt(saved) == PLAIN != saved


async def test_the_secrets_can_be_regenerated_one_after_the_other(installed):
    assert await token_after_restart(installed, client_secret="new") == installed.team.token
    assert await token_after_restart(installed, signing_secret="newer") == installed.team.token


async def test_a_key_of_its_own_replaces_the_secrets_and_can_be_changed(installed):
    token = installed.team.token
    assert await token_after_restart(installed, token_key=OWN_KEY) == token
    with pytest.raises(Refusal, match="The key has changed"):
        await token_after_restart(installed, token_key="")
    assert await token_after_restart(installed, token_key=OWN_KEY[::-1], old_token_key=OWN_KEY) == token
    assert await token_after_restart(installed, old_token_key="") == token


async def test_a_lost_key_is_named_and_has_a_way_out(installed, cli, database_url, monkeypatch, capsys):
    with pytest.raises(Refusal, match="token of 1 Slack workspace cannot be read"):
        await token_after_restart(installed, client_secret="new", signing_secret="newer")
    await cli(database_url, "erase", "--unreadable-tokens", "--yes")
    assert capsys.readouterr().out == "Erased 0 tokens.\n"
    monkeypatch.setattr("adapters.slack.api.SLACK_API", installed.slack.api_url)
    monkeypatch.setenv("SLACK_CLIENT_SECRET", "new")
    monkeypatch.setenv("SLACK_SIGNING_SECRET", "newer")
    assert await cli(database_url, "doctor") == 1
    assert "problem Slack: The key has changed" in capsys.readouterr().out
    await cli(database_url, "erase", "--unreadable-tokens", "--yes")
    assert await token_after_restart(installed) is None


async def test_another_workers_key_is_not_taken_for_an_uninstall(installed):
    saved = TokenKeys(SlackSettings(token_key=OWN_KEY)).encrypt(PLAIN)
    await installed.parlor.engine.run(lambda job: stored.install(job.connection, server_id("T9"), saved, 0))
    with pytest.raises(Unreachable):
        await installed.parlor.services.platform._api.tokens.token("T9")


def test_a_short_key_is_refused():
    with pytest.raises(Refusal, match="at least 32"):
        SlackSettings(token_key="hunter2")
