"""`wordparlor setup` with piped answers, against both stand-ins."""

import asyncio
import io
import json
import re
import tomllib
from urllib.parse import parse_qs, urlsplit

import pytest

from adapters.cli.commands import app
from adapters.config import load_settings
from games.common import Refusal
from tests.rigs.discord_server import TOKEN
from tests.rigs.slack_sim import APP_TOKEN

FORMER = '# Mine\n[discord]\ntoken = "former"\n\n[words]\nallow = ["woker"]  # Ours\n'


@pytest.fixture
def config(tmp_path):
    (tmp_path / "bot").mkdir()
    return tmp_path / "bot" / "config.toml"


@pytest.fixture
def team(slack_server):
    return slack_server.new_team()


@pytest.fixture
def setup(config, monkeypatch, capsys, discord_server, team):
    async def setup(*answers, path=config):
        typed = "".join(f"{answer}\n" for answer in answers)
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(typed.encode())))
        try:
            await asyncio.to_thread(app, ["--config", str(path), "setup"], standalone_mode=False)
        finally:
            printed = "".join(capsys.readouterr())
            assert [token for token in (TOKEN, APP_TOKEN, team.token, "hunter2") if token in printed] == []
        return printed

    return setup


async def test_both_platforms_are_set_up_in_a_private_file(setup, config, team, cli, capsys):
    printed = await setup("Both", f'export DISCORD_TOKEN="Bot {TOKEN}" \r', team.token, f" “{APP_TOKEN}”")
    assert tomllib.loads(config.read_text()) == {
        "discord": {"token": TOKEN},
        "slack": {"bot_token": team.token, "app_token": APP_TOKEN},
    }
    assert load_settings(config).discord.token == TOKEN
    assert (config.stat().st_mode & 0o777, [*config.parent.iterdir()]) == (0o600, [config])
    assert "https://discord.com/oauth2/authorize?client_id=" in printed
    query = parse_qs(urlsplit(re.search(r"https://api\.slack\.com/apps\S+", printed)[0]).query)
    await cli("sqlite:///unused.db", "slack-manifest")
    assert (query["new_app"], json.loads(*query["manifest_json"])) == (
        ["1"],
        json.loads(capsys.readouterr().out),
    )


async def test_each_wrong_answer_is_asked_for_again(setup, config, team, slack_server):
    answers = ["", TOKEN, "slack", "", "hunter2", APP_TOKEN, "xoxb-hunter2", team.token]
    await setup(*answers, team.token, "xapp-hunter2", APP_TOKEN)
    assert tomllib.loads(config.read_text()) == {"slack": {"bot_token": team.token, "app_token": APP_TOKEN}}
    assert slack_server.calls == ["auth.test"] * 2 + ["apps.connections.open"] * 2


@pytest.mark.parametrize("answers", [[], ["discord", "hunter2", "é hunter2"], ["both", TOKEN]])
async def test_nothing_is_written_without_every_answer(setup, config, answers):
    with pytest.raises(Refusal, match="Nothing was written"):
        await setup(*answers)
    assert [*config.parent.iterdir()] == []


async def test_a_missing_scope_is_named_before_the_token_is_taken(setup, slack_server, team, config):
    slack_server.scopes.remove("im:history")
    with pytest.raises(Refusal):
        await setup("slack", team.token, APP_TOKEN)
    assert (slack_server.calls, config.exists()) == (["auth.test"], False)


async def test_a_token_that_cannot_be_checked_is_kept_only_if_asked(setup, config, discord_server):
    discord_server.refusals["/users/@me"] = [(503, {})] * 2
    await setup("discord", "first", "", "second", "y")
    assert load_settings(config).discord.token == "second"


@pytest.mark.parametrize("answers", [[], ["n"], ["discord", TOKEN]])
async def test_a_config_is_not_changed_unasked(setup, config, answers):
    config.write_text(FORMER)
    with pytest.raises(Refusal, match="Nothing was written"):
        await setup(*answers)
    assert config.read_text() == FORMER


async def test_a_config_keeps_its_other_settings_and_its_link(setup, config, tmp_path, monkeypatch):
    config.write_text(FORMER)
    (link := tmp_path / "link.toml").symlink_to(config)
    monkeypatch.setenv("DISCORD_TOKEN", "hunter2")
    assert "DISCORD_TOKEN is set" in await setup("y", "discord", TOKEN, path=link)
    assert config.read_text() == FORMER.replace("former", TOKEN)
    assert (link.is_symlink(), config.stat().st_mode & 0o777) == (True, 0o600)


async def test_what_cannot_work_is_refused_before_any_token_is_asked_for(setup, config):
    for path, reason in ((config.parent, "not a file"), (config.parent / "no" / "a.toml", "is missing")):
        with pytest.raises(Refusal, match=reason):
            await setup(path=path)
    for text, reason in (("[slack", "not valid TOML"), ('[slack]\nsigning_secret = "s"', "for HTTP")):
        config.write_text(text)
        with pytest.raises(Refusal, match=reason):
            await setup("y", "both")
        assert config.read_text() == text
