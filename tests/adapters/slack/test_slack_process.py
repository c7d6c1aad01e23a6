import asyncio
import os
import sys
from pathlib import Path

from bot.clock import SystemClock
from tests.rigs import slack_blocks
from tests.rigs.slack_client import Client
from tests.rigs.slack_sim import APP_TOKEN, Slack

BOT = """
import asyncio, sys
from functools import partial
from adapters import serving
from adapters.config import load_settings
from adapters.slack.serve import serve
asyncio.run(serving.serve(load_settings(None), [partial(serve, api_url=sys.argv[1])]))
"""


async def test_a_bot_in_another_process_plays_and_stops_cleanly(database_url, tmp_path):
    slack, shown = Slack(SystemClock()), asyncio.Queue()
    slack.on_show = lambda message, _: shown.put_nowait(slack_blocks.text(message.blocks))
    await slack.start()
    team = slack.new_team()
    environment = os.environ | {
        "PYTHONPATH": str(Path(__file__).parents[3]),
        "DATABASE_URL": database_url,
        "SLACK_BOT_TOKEN": team.token,
        "SLACK_APP_TOKEN": APP_TOKEN,
        "SLACK_CLIENT_ID": "",  # Left blank, as in a template of settings.
        "SLACK_CLIENT_SECRET": "",
    }
    bot = await asyncio.create_subprocess_exec(
        sys.executable,
        "-c",
        BOT,
        slack.api_url,
        cwd=tmp_path,
        env=environment,
        stderr=asyncio.subprocess.PIPE,
    )
    try:
        async with asyncio.timeout(60):
            await slack.connected.wait()
            ann = Client(slack, team.user("ann"))
            assert [await ann.command("/wow start"), await ann.command("/wow go")] == [True, True]
            while "Type your words here" not in await shown.get():
                pass
    finally:
        bot.terminate()
        _, logged = await bot.communicate()
        await slack.close()
    assert (bot.returncode, logged.decode(), slack.breaches) == (0, "", [])
