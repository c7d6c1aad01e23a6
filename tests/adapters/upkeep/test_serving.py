import asyncio
import json
import os
import re
import sys
from contextlib import suppress

import aiohttp
import pytest

from adapters.config import AllSettings
from adapters.serving import RETRY_SECONDS, run_all
from adapters.status import WATCHED, Status
from bot.storage.sql.lease import LeaseLost
from bot.support.clock import ManualClock
from games.common import Refusal
from tests.rigs.discord_server import TOKEN
from tests.rigs.slack_sim import APP_TOKEN

POINTED_AT_STAND_INS = """
import sys, discord, yarl, adapters.slack.api, adapters.serving
discord_url, adapters.slack.api.SLACK_API = sys.argv.pop(1), sys.argv.pop(1)
discord.http.Route.BASE = f"{discord_url}/api"
discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(discord_url)
%s
from adapters.cli import main
main()
"""
NEVER_CLOSES = """
import asyncio, time
from bot.parlor import Parlor
Parlor.close = lambda self: asyncio.to_thread(time.sleep, 3600)
adapters.serving.STOP_SECONDS = 0.2
"""


class Bot:
    """A real `wordparlor run`, and its log."""

    def __init__(self, process):
        self.process = process
        self.entries = []

    async def until(self, *starts):
        async with asyncio.timeout(60):
            while not all(
                any(entry["event"].startswith(start) for entry in self.entries) for start in starts
            ):
                self.entries.append(json.loads(await self.process.stderr.readline()))

    async def health(self):
        port = re.search(r"metrics on 127.0.0.1 port (\d+)", str(self.entries))[1]
        async with aiohttp.request("GET", f"http://127.0.0.1:{port}/health") as response:
            return response.status, await response.json()

    async def ended(self):
        rest = await asyncio.wait_for(self.process.communicate(), 60)
        self.entries += map(json.loads, rest[1].splitlines())
        assert not re.search(f"{TOKEN}|xoxb-[^…]|{APP_TOKEN}", str(self.entries))
        return self.process.returncode

    def logged(self, level):
        return [
            (entry.get("platform"), entry["event"][:26]) for entry in self.entries if entry["level"] == level
        ]


@pytest.fixture
async def launch(discord_server, slack_server, database_url, tmp_path):
    (config := tmp_path / "monitored.toml").write_text("[monitor]\nport = 0")
    tokens = {"DISCORD_TOKEN": TOKEN, "SLACK_BOT_TOKEN": slack_server.new_team().token}
    processes = []

    async def launch(prelude="", **variables):
        command = POINTED_AT_STAND_INS % prelude, discord_server.url, slack_server.api_url, "--config", config
        env = os.environ | tokens | {"SLACK_APP_TOKEN": APP_TOKEN, "DATABASE_URL": database_url} | variables
        start = asyncio.create_subprocess_exec(sys.executable, "-c", *command, "run", env=env, stderr=-1)
        processes.append(await start)
        return Bot(processes[-1])

    yield launch
    for process in processes:
        with suppress(ProcessLookupError):
            process.kill()
        await process.wait()


async def test_one_process_serves_both_and_stops_cleanly_while_slack_hangs(launch, slack_server):
    bot = await launch()
    await bot.until("Ready on Discord", "Ready on Slack")
    assert await bot.health() == (200, {"discord": "ok", "slack": "ok"})
    assert (None, "This is a new, empty datab") in bot.logged("warning")
    slack_server.fail("apps.connections.open", asyncio.Event())
    await slack_server.drop()
    await slack_server.hanging.wait()
    assert await bot.health() == (503, {"discord": "ok", "slack": "connecting"})
    bot.process.terminate()
    bot.process.terminate()
    assert await bot.ended() == 0
    assert (bot.logged("error"), bot.entries[-1]["event"]) == ([], "Stopping.")


async def test_a_refused_token_on_one_side_leaves_the_other_playing(launch, discord_server):
    bot = await launch(SLACK_BOT_TOKEN="xoxb-wrong")
    await bot.until("Ready on Discord", "Slack refused")
    assert "WOW" in str(await discord_server.slash(discord_server.member("ann"), "wow help"))
    assert await bot.health() == (503, {"discord": "ok", "slack": "failed"})
    assert bot.logged("error") == [("slack", "Slack refused SLACK_BOT_TO")]


async def test_refused_tokens_on_both_sides_tell_the_supervisor_not_to_restart(launch, slack_server):
    bot = await launch(SLACK_BOT_TOKEN="xoxb-wrong", DISCORD_TOKEN=f"{TOKEN}x")
    assert await bot.ended() == 78
    assert sorted(platform for platform, _ in bot.logged("error")) == ["discord", "slack"]
    assert slack_server.calls == ["auth.test"]


async def test_a_connection_that_will_not_close_does_not_hold_up_the_exit(launch):
    bot = await launch(NEVER_CLOSES)
    await bot.until("Ready on Discord", "Ready on Slack")
    bot.process.terminate()
    assert await bot.ended() == 0
    assert bot.entries[-1]["event"].startswith("A connection did not close")


def database_down():
    refusal = Refusal("Cannot use the database.")
    refusal.__cause__ = ConnectionRefusedError(111, "Connection refused")
    return refusal


async def supervised(**failures):
    """Each platform fails as listed, and then runs. Gives the exit status, and how often each started."""
    clock, starts = ManualClock(0), dict.fromkeys(failures, 0)

    async def connect(_settings, _clock):
        name = WATCHED.get().platform
        starts[name] += 1
        if failures[name]:
            raise failures[name].pop(0)
        await asyncio.Event().wait()

    async def settle():
        for _ in range(10):
            await asyncio.sleep(0)

    connections = dict.fromkeys(failures, connect)
    running = asyncio.create_task(run_all(AllSettings(), connections, [*map(Status, failures)], clock))
    await clock.advance(5 * RETRY_SECONDS, settle)
    return None if running.cancel() else running.result(), *starts.values()


async def test_what_may_pass_is_tried_again_and_a_refused_login_never_is():
    assert await supervised(discord=[], slack=[KeyError(), database_down()]) == (None, 1, 3)
    assert await supervised(discord=[Refusal()], slack=[database_down()]) == (None, 1, 2)
    assert await supervised(discord=[LeaseLost(), LeaseLost()]) == (None, 3)
    assert await supervised(discord=[database_down()], slack=[database_down()]) == (1, 1, 1)
    assert await supervised(discord=[KeyError()]) == (1, 1)
    assert await supervised(discord=[Refusal()]) == (78, 1)


async def test_a_second_worker_is_healthy_while_it_stands_by_and_then_takes_over(launch, postgres_url):
    first = await launch(DATABASE_URL=postgres_url)
    await first.until("Ready on Discord", "Ready on Slack")
    second = await launch(DATABASE_URL=postgres_url)
    await second.until("Another worker is serving discord", "Another worker is serving slack")
    assert "new, empty" not in str(second.entries)
    assert await second.health() == (200, {"discord": "standing by", "slack": "standing by"})
    first.process.terminate()
    assert await first.ended() == 0
    await second.until("Ready on Discord", "Ready on Slack")
