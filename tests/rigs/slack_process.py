"""A real `wordparlor run`, connected to the stand-in for Slack and to nothing else."""

import asyncio
import os
import sys
from contextlib import asynccontextmanager
from pathlib import Path

from adapters.config import ENVIRONMENT
from bot.support.clock import SystemClock
from tests.rigs import slack_blocks
from tests.rigs.slack_sim import APP_TOKEN, Slack

_POINTED_HERE = """
import sys
from functools import partial
from adapters.cli import main
from adapters.slack import serve
serve.serve = partial(serve.serve, api_url=sys.argv.pop(1))
main()
"""


async def launch(slack, config, database_url, **variables):
    """`variables` are its settings, such as SLACK_BOT_TOKEN. Its log is on `stderr`."""
    inherited = {name: value for name, value in os.environ.items() if name not in ENVIRONMENT}
    return await asyncio.create_subprocess_exec(
        *(sys.executable, "-c", _POINTED_HERE, slack.api_url, "--config", str(config), "run"),
        cwd=Path(__file__).parents[2],
        env=inherited | {"DATABASE_URL": database_url} | variables,
        stderr=asyncio.subprocess.PIPE,
    )


@asynccontextmanager
async def running(config, database_url, **variables):
    """Gives the stand-in, a bot that is ready on Socket Mode, and a way to wait for a text of the bot's."""
    slack, texts = Slack(SystemClock()), asyncio.Queue()
    slack.on_show = lambda shown, _: texts.put_nowait(slack_blocks.text(shown.blocks))
    await slack.start()
    tokens = {"SLACK_BOT_TOKEN": slack.new_team().token, "SLACK_APP_TOKEN": APP_TOKEN}
    bot = await launch(slack, config, database_url, **tokens, **variables)

    async def until_shown(text):
        async with asyncio.timeout(30):
            while text not in await texts.get():
                pass

    try:
        while b"Ready on Slack" not in (line := await bot.stderr.readline()):
            assert line, "The bot did not start."
        yield slack, bot, until_shown
    finally:
        if bot.returncode is None:
            bot.terminate()
        await bot.wait()
        await slack.close()
