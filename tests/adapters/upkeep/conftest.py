import asyncio

import discord
import pytest
import yarl

from adapters.cli.commands import app
from bot.support.clock import SystemClock
from tests.rigs.discord_server import StandIn
from tests.rigs.slack_sim import Slack


@pytest.fixture
def cli(monkeypatch, tmp_path):
    """Gives the exit status."""
    (config := tmp_path / "empty.toml").touch()

    async def cli(url, *arguments):
        monkeypatch.setenv("DATABASE_URL", url)
        line = [*map(str, ("--config", config, *arguments))]
        return await asyncio.to_thread(app, line, standalone_mode=False) or 0

    return cli


@pytest.fixture
async def discord_server(monkeypatch):
    async with StandIn(SystemClock()).serving() as server:
        monkeypatch.setattr(discord.http.Route, "BASE", f"{server.url}/api")
        monkeypatch.setattr(discord.gateway.DiscordWebSocket, "DEFAULT_GATEWAY", yarl.URL(server.url))
        yield server


@pytest.fixture
async def slack_server(monkeypatch):
    server = Slack(SystemClock())
    await server.start()
    monkeypatch.setattr("adapters.slack.api.SLACK_API", server.api_url)
    yield server
    await server.close()
